//! How a chain is spelt in JSON.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::Form;
use super::chain::Chain;
use super::layer::{Image, Layer, Operation, Pool, PoolKind, Sweep};
use super::weights::Weights;

pub(super) const DTYPE: &str = "float32";

/// The input or one layer of the file.
#[derive(Serialize)]
struct Entry<'a> {
    #[serde(skip)]
    operator: &'static str,
    #[serde(flatten)]
    keys: BTreeMap<&'static str, Value>,
    #[serde(flatten)]
    data: Option<Data<'a>>,
}

/// The fields of a layer that only the compilable form has.
#[derive(Serialize)]
#[serde(untagged)]
enum Data<'a> {
    Weights {
        weight_shape: Vec<i64>,
        #[serde(serialize_with = "stream")]
        weights: &'a Weights,
    },
    Bias {
        bias_shape: [usize; 1],
        bias: Vec<f32>,
    },
}

fn stream<S: Serializer>(weights: &&Weights, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(weights.values())
}

impl Entry<'_> {
    fn new(operator: &'static str, shape: &[i64]) -> Self {
        let keys = BTreeMap::from([("dtype", json!([[DTYPE]])), ("shape", json!([[shape]]))]);
        Self { operator, keys, data: None }
    }

    /// Weights and biases count among the inputs.
    fn layer(operator: &'static str, inputs: usize, shape: &[i64]) -> Self {
        let mut entry = Self::new(operator, shape);
        entry.keys.extend([("num_inputs", json!(inputs.to_string())), ("num_outputs", json!("1"))]);
        entry
    }

    /// An attribute is a list of strings inside a list, whatever its type.
    fn with(mut self, key: &'static str, items: impl IntoIterator<Item = impl ToString>) -> Self {
        let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
        self.keys.insert(key, json!([items]));
        self
    }

    fn with_sweeps(self, kernel_key: &'static str, [rows, columns]: [Sweep; 2]) -> Self {
        self.with(kernel_key, [rows.kernel, columns.kernel])
            .with("strides", [rows.stride, columns.stride])
            .with("padding", [rows.pad_before, columns.pad_before, rows.pad_after, columns.pad_after])
    }
}

pub(super) fn write(chain: &Chain, form: Form, out: &mut dyn Write) -> io::Result<()> {
    let mut entries = entries(chain, form);
    let names = names(&entries);
    if form == Form::Described {
        let file: serde_json::Map<_, _> =
            names.into_iter().zip(entries.iter().map(|entry| json!(entry.keys))).collect();
        return writeln!(out, "{:#}", Value::Object(file));
    }
    link(&mut entries);
    // One line for each layer: indenting the weights would double the file.
    for (position, (name, entry)) in names.iter().zip(&entries).enumerate() {
        write!(out, "{}\n  {}: ", if position == 0 { "{" } else { "," }, json!(name))?;
        serde_json::to_writer(&mut *out, entry)?;
    }
    writeln!(out, "\n}}")
}

/// Names such as `dense_0`, `relu_0`, `dense_1`: all operators share one counter, which goes up only
/// when a name would repeat.
fn names(entries: &[Entry]) -> Vec<String> {
    let (mut counter, mut taken) = (0, HashSet::new());
    let layers = entries.iter().skip(1).map(|entry| {
        if !taken.insert(entry.operator) {
            counter += 1;
            taken = HashSet::from([entry.operator]);
        }
        format!("{}_{counter}", entry.operator)
    });
    std::iter::once("input".to_owned()).chain(layers).collect()
}

fn link(entries: &mut [Entry]) {
    let (count, id) = (entries.len(), |position: usize| format!("node_{position}"));
    for (position, entry) in entries.iter_mut().enumerate() {
        let source = Vec::from_iter(position.checked_sub(1).map(id));
        let dest = Vec::from_iter((position + 1 < count).then(|| id(position + 1)));
        entry.keys.extend([("id", json!(id(position))), ("source", json!(source)), ("dest", json!(dest))]);
    }
}

fn entries(chain: &Chain, form: Form) -> Vec<Entry<'_>> {
    let is_compilable = form == Form::Compilable;
    let mut shape = chain.input.shape.clone();
    if is_compilable {
        shape.resize(4, 1);
    }
    let mut entries = vec![Entry::new("input", &shape)];
    // The shape of the previous entry, without the axes that the compilable form adds to the input.
    let mut previous = &chain.input.shape;
    for Layer { operation, shape, .. } in &chain.layers {
        let plain = |operator| Entry::layer(operator, 1, shape);
        let follows_bias = entries.last().is_some_and(|entry| entry.operator == "bias_add");
        match operation {
            Operation::Convolution(sweeps, weights) => {
                let entry = convolution(shape, *sweeps, Image::of(previous), weights);
                entries.push(entry);
                entries.extend(weights.bias().map(|bias| bias_add(shape, 1, bias)));
            }
            Operation::Dense(weights) => {
                entries.push(dense(shape, previous, weights));
                // NVDLA's compiler reports an error for a dense layer without a bias.
                let zeros = is_compilable.then(|| vec![0.0; weights.channels()]);
                entries.extend(weights.bias().or(zeros.as_deref()).map(|bias| bias_add(shape, -1, bias)));
            }
            Operation::Pool(parameters) => entries.push(pool(shape, parameters)),
            // This order crashes NVDLA's compiler. The dense layer takes the image as it is instead.
            Operation::Flatten if is_compilable && follows_bias => continue,
            Operation::Flatten => entries.push(plain("batch_flatten")),
            Operation::Relu => entries.push(plain("relu")),
            Operation::Sigmoid => entries.push(plain("sigmoid")),
            Operation::Softmax => entries.push(plain("softmax").with("axis", [-1])),
            Operation::Tanh => entries.push(plain("tanh")),
        }
        previous = shape;
    }
    entries
}

fn convolution<'a>(shape: &[i64], sweeps: [Sweep; 2], input: Image, weights: &'a Weights) -> Entry<'a> {
    let weight_shape = vec![shape[1], input.channels, sweeps[0].kernel, sweeps[1].kernel];
    Entry { data: Some(Data::Weights { weight_shape, weights }), ..Entry::layer("conv2d", 2, shape) }
        .with_sweeps("kernel_size", sweeps)
        .with("dilation", sweeps.map(|sweep| sweep.dilation))
        .with("groups", [1])
        .with("channels", [shape[1]])
        .with("data_layout", ["NCHW"])
        .with("kernel_layout", ["OIHW"])
        .with("out_layout", [""])
        .with("out_dtype", [""])
}

fn dense<'a>(shape: &[i64], input: &[i64], weights: &'a Weights) -> Entry<'a> {
    let weight_shape = [&shape[1..], &input[1..]].concat();
    Entry { data: Some(Data::Weights { weight_shape, weights }), ..Entry::layer("dense", 2, shape) }
        .with("units", [shape[1]])
        .with("out_dtype", [""])
}

fn bias_add(shape: &[i64], axis: i64, bias: &[f64]) -> Entry<'static> {
    let data =
        Data::Bias { bias_shape: [bias.len()], bias: bias.iter().map(|&value| value as f32).collect() };
    Entry { data: Some(data), ..Entry::layer("bias_add", 2, shape) }.with("axis", [axis])
}

fn pool(shape: &[i64], pool: &Pool) -> Entry<'static> {
    let entry = match pool.kind {
        PoolKind::Max => Entry::layer("max_pool2d", 1, shape),
        PoolKind::Average { counts_padding } => {
            Entry::layer("avg_pool2d", 1, shape).with("count_include_pad", [u8::from(counts_padding)])
        }
    };
    entry
        .with_sweeps("pool_size", pool.sweeps)
        .with("layout", [if pool.is_channels_last { "NHWC" } else { "NCHW" }])
        .with("ceil_mode", [u8::from(pool.rounds_up)])
}
