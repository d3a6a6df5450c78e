//! Runs the samples of `--nnpa-quant-samples` in f32 on this machine, to find the range of each product's data.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::{Event, Job, Options};
use crate::error::{Result, bug, ensure};
use crate::ffi::{Op, Value};
use crate::ir::{Builder, Element, Function, TensorType};
use crate::nnpa::Level;
use crate::ops::NODE_NAME;
use crate::ops::random::SAMPLE_SEED;
use crate::passes::smoothing::{Ranges, WeightProduct};
use crate::{npy, samples};

impl Job {
    /// `None` if no flag gives samples, or nothing can be quantized. Clones of a job measure only once.
    pub fn data_ranges(&self) -> Result<Option<Ranges>> {
        let Some(path) =
            self.options.quant_samples.as_ref().filter(|_| self.target.level >= Some(Level::Z17))
        else {
            return Ok(None);
        };
        if self.ranges.get().is_none() {
            ensure!(
                !self.model.as_os_str().is_empty(),
                "--nnpa-quant-samples needs a model that is in a file"
            );
            let ranges = self.step("running the samples", || self.on_cpu_alone()?.measure(path));
            let ranges = ranges.map_err(|error| error.about("--nnpa-quant-samples"))?;
            if ranges.is_empty() {
                self.warn(
                    "--nnpa-quant-samples has no effect: the main graph has no product with constant weights",
                );
            }
            self.ranges.get_or_init(|| ranges);
        }
        Ok(self.ranges.get().cloned())
    }

    /// A job that reads the model alike, and says nothing.
    fn on_cpu_alone(&self) -> Result<Self> {
        let Options { naming, shape_information, dim_params, never_count_padding, jobs, .. } =
            self.options.clone();
        let mut job = Self::with_config(&self.model, &[], Arc::default(), Arc::new(|_: Event<'_>| ()))?;
        job.options =
            Options { naming, shape_information, dim_params, never_count_padding, jobs, ..job.options };
        job.options.skips_profile = true;
        Ok(job)
    }

    fn measure(&self, path: &Path) -> Result<Ranges> {
        let prepared = self.with_module(|session, module| {
            let (samples, products) = module.with_op(|module| -> Result<_> {
                let entry = Function::entry(module).map_err(|error| error.at(module.location()))?;
                let samples = samples::read_for(&[path.into()], entry)?;
                self.simplify_to_compile(module)?;
                Ok((samples, return_ranges(entry)?))
            })?;
            if products.is_empty() {
                return Ok(None);
            }
            self.lower_partitioned(session, module)?;
            Ok(Some((self.generate(session, module)?, samples, products)))
        })?;
        let Some((code, samples, products)) = prepared else { return Ok(Ranges::new()) };
        let (model, mut ranges) = (self.load(&code)?, Ranges::new());
        for sample in samples {
            model.seed_next_run(SAMPLE_SEED);
            let outputs = model.run(&sample.inputs).map_err(|error| error.about(&sample.name))?.to_arrays();
            for (names, output) in products.iter().zip(outputs) {
                let found = npy::numbers(&output).map(|number| number.as_f64() as f32).collect_vec();
                for name in names {
                    let known = ranges.entry(name.clone()).or_insert_with(|| vec![0.0; found.len()]);
                    known.iter_mut().zip(&found).for_each(|(known, found)| *known = known.max(*found));
                }
            }
        }
        Ok(ranges)
    }
}

/// Makes the function return the ranges of its products' data, and nothing else. Returns the names of the
/// products that each result is for.
fn return_ranges(entry: Function) -> Result<Vec<Vec<String>>> {
    let end = entry.body.terminator().ok_or_else(|| bug!("the entry function has no terminator"))?;
    let products = entry.body.ops().into_iter().filter_map(WeightProduct::of).collect_vec();
    let mut sharing = products.iter().into_group_map_by(|product| product.data);
    let (results, names): (Vec<_>, Vec<_>) = (products.iter())
        .filter_map(|product| {
            let names =
                sharing.remove(&product.data)?.iter().filter_map(|other| other.op.text(NODE_NAME)).collect();
            Some((largest_by_channel(end, product.data, product.depth())?, names))
        })
        .unzip();
    end.set_operands(&results);
    entry.op.remove_attribute("res_attrs");
    entry.update_type();
    Ok(names)
}

/// `None` unless `data` is a matrix, or a stack of them.
fn largest_by_channel(before: Op, data: Value, depth: usize) -> Option<Value> {
    let (b, ty) = (Builder::before(before), TensorType::of(data.ty()).filter(|ty| ty.shape.len() > 1)?);
    let integer = |number: i64| b.ty(Element::I64).integer(number);
    let axes = (0..ty.shape.len() as i64 - 1).map(integer).collect_vec();
    let attributes = [("axes", b.context.array(&axes)), ("keepdims", integer(0))];
    let magnitudes = b.value("onnx.Abs", &[data], data.ty(), &[]);
    Some(b.value(
        "onnx.ReduceMaxV13",
        &[magnitudes],
        b.ty(ty.element).tensor([Some(depth as i64)]),
        &attributes,
    ))
}
