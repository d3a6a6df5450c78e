//! Rewrites a chain to ops with which the CPU computes what `nv_full` would.
//!
//! The weights are those of the sidecar, so all is folded into them before they are rounded. The hardware sums in
//! more bits than it stores, so only the input and each layer's output are rounded. It saturates, and never
//! gives an infinity.

use half::f16;

use super::chain::Chain;
use super::layer::{Layer, Operation, Pool, PoolKind, Sweep};
use super::weights::{LARGEST_FP16, Weights};
use crate::ffi::{Attribute, Op, Signedness, Type, Value};
use crate::ir::{Builder, Constant, Element};
use crate::ops::NODE_NAME;

impl Chain {
    /// Erases the chain's nodes, and the constants that only they used.
    pub fn write_stand_in(&self) {
        let last = *self.ops.last().expect("a chain has a node");
        let mut writer = Writer { b: Builder::before(last), shape: &self.input.shape, node: &self.nodes[0] };
        let mut value = writer.rounded(self.input.value);
        for layer in &self.layers {
            let input = std::mem::replace(&mut writer.shape, &layer.shape);
            (writer.b, writer.node) =
                (writer.b.located(self.ops[layer.op].location()), &self.nodes[layer.op]);
            value = writer.layer(layer, value, input);
        }
        if value.ty() != self.output.value.ty() {
            value = writer.b.value("onnx.Identity", &[value], self.output.value.ty(), &[]);
        }
        self.output.value.replace_uses_with(value);
        self.ops.iter().rev().for_each(|op| op.erase());
        let is_unused = |op: &Op| op.name() == "onnx.Constant" && !op.is_used();
        writer.b.block().ops().into_iter().filter(is_unused).for_each(Op::erase);
    }
}

struct Writer<'a> {
    b: Builder,
    /// Of the ops that it writes.
    shape: &'a [i64],
    node: &'a str,
}

type Attributes = Vec<(&'static str, Attribute)>;

impl Writer<'_> {
    fn layer(&self, layer: &Layer, x: Value, input: &[i64]) -> Value {
        let channels = layer.shape[1];
        let unrounded = match &layer.operation {
            // These only move or choose values.
            Operation::Flatten => return self.op("Flatten", &[x], Vec::new()),
            Operation::Relu => return self.op("Relu", &[x], Vec::new()),
            Operation::Pool(pool @ Pool { kind: PoolKind::Max, .. }) => {
                return self.op("MaxPoolSingleOut", &[x], self.pooling(pool));
            }
            Operation::Pool(pool @ Pool { kind: PoolKind::Average { counts_padding }, .. }) => {
                let counts = vec![("count_include_pad", self.int(i64::from(*counts_padding)))];
                self.op("AveragePool", &[x], [self.pooling(pool), counts].concat())
            }
            Operation::Convolution(sweeps, weights) => {
                let shape = [channels, input[1], sweeps[0].kernel, sweeps[1].kernel];
                let dilations = vec![("dilations", self.ints(&sweeps.map(|sweep| sweep.dilation)))];
                self.op("Conv", &self.weighted(x, weights, &shape), [self.window(sweeps), dilations].concat())
            }
            Operation::Dense(weights) => self.op(
                "Gemm",
                &self.weighted(x, weights, &[channels, input[1]]),
                vec![("transB", self.int(1))],
            ),
            Operation::Sigmoid => self.op("Sigmoid", &[x], Vec::new()),
            Operation::Softmax => self.op("Softmax", &[x], vec![("axis", self.int(-1))]),
            Operation::Tanh => self.op("Tanh", &[x], Vec::new()),
        };
        self.rounded(unrounded)
    }

    fn rounded(&self, x: Value) -> Value {
        let [least, most] =
            [-LARGEST_FP16, LARGEST_FP16].map(|bound| self.fp16_constant(&[], [bound as f32]));
        let cast = |x, to: Element| {
            let attributes = [("to", self.b.ty(to).attribute()), (NODE_NAME, self.b.context.text(self.node))];
            self.b.value("onnx.Cast", &[x], self.tensor(to, self.shape), &attributes)
        };
        cast(cast(self.op("Clip", &[x, least, most], Vec::new()), Element::F16), Element::F32)
    }

    /// The operands of a Conv or Gemm.
    fn weighted(&self, x: Value, weights: &Weights, shape: &[i64]) -> [Value; 3] {
        let bias = weights.bias().unwrap_or(&[0.0]).iter().map(|&bias| bias as f32);
        [x, self.fp16_constant(shape, weights.values()), self.fp16_constant(&shape[..1], bias)]
    }

    /// Rounded values, held in f32.
    fn fp16_constant(&self, shape: &[i64], values: impl IntoIterator<Item = f32>) -> Value {
        let rounded = values.into_iter().map(|value| f16::from_f32(value).to_f64());
        let value = Constant::new(Element::F32, shape, rounded).attribute(self.b.context);
        self.b.value("onnx.Constant", &[], self.tensor(Element::F32, shape), &[("value", value)])
    }

    fn pooling(&self, pool: &Pool) -> Attributes {
        [self.window(&pool.sweeps), vec![("ceil_mode", self.int(i64::from(pool.rounds_up)))]].concat()
    }

    fn window(&self, [rows, columns]: &[Sweep; 2]) -> Attributes {
        vec![
            ("kernel_shape", self.ints(&[rows.kernel, columns.kernel])),
            ("strides", self.ints(&[rows.stride, columns.stride])),
            ("pads", self.ints(&[rows.pad_before, columns.pad_before, rows.pad_after, columns.pad_after])),
        ]
    }

    fn op(&self, name: &str, operands: &[Value], mut attributes: Attributes) -> Value {
        attributes.push((NODE_NAME, self.b.context.text(self.node)));
        self.b.value(&format!("onnx.{name}"), operands, self.tensor(Element::F32, self.shape), &attributes)
    }

    fn tensor(&self, element: Element, shape: &[i64]) -> Type {
        self.b.ty(element).tensor(shape.iter().copied().map(Some))
    }

    fn int(&self, value: i64) -> Attribute {
        self.b.context.integer_type(64, Signedness::Signed).integer(value)
    }

    fn ints(&self, values: &[i64]) -> Attribute {
        let items: Vec<_> = values.iter().map(|&value| self.b.ty(Element::I64).integer(value)).collect();
        self.b.context.array(&items)
    }
}
