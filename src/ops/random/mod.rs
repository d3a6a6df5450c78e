//! Ops that draw random numbers.
//!
//! Each time that such a node runs, it gets a *key* from the runtime (`key.rs`). An element of its result is then
//! a function of that key and of the element's position (`generator.rs`), written as an ordinary loop nest. So it
//! fuses like any other, and no schedule or number of threads can change what it draws.

mod distributions;
mod dropout;
mod generator;
mod key;
mod multinomial;

pub(crate) use key::KEY_FUNCTION;

use super::OpRecord;

/// Of each run that measures a model on a sample, so that runs which are compared draw alike.
pub(crate) const SAMPLE_SEED: u64 = 0;

const LIKE: &str = "input: any -> output: float";

pub(super) const OPS: &[OpRecord] = &[
    OpRecord::new("Bernoulli", "input: float -> output: any", distributions::bernoulli)
        .attributes("dtype: element, seed: float"),
    OpRecord::new(
        "Dropout",
        "data: float, ratio?: float, training_mode?: bool -> output: data, mask?: any",
        dropout::lower,
    )
    .attributes("ratio: float, seed: int")
    .forms(&[(9, "DropoutV7")]),
    OpRecord::new("Multinomial", "input: float -> output: integer", multinomial::lower)
        .attributes("dtype: element, sample_size: int, seed: float"),
    OpRecord::new("RandomNormal", " -> output: float", distributions::normal)
        .attributes("dtype: element, mean: float, scale: float, seed: float, shape!: ints"),
    OpRecord::new("RandomNormalLike", LIKE, distributions::normal)
        .attributes("dtype: element, mean: float, scale: float, seed: float"),
    OpRecord::new("RandomUniform", " -> output: float", distributions::uniform)
        .attributes("dtype: element, high: float, low: float, seed: float, shape!: ints"),
    OpRecord::new("RandomUniformLike", LIKE, distributions::uniform)
        .attributes("dtype: element, high: float, low: float, seed: float"),
];

/// The dialect's names of the ops whose results may differ for equal operands.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    OPS.iter().flat_map(OpRecord::names)
}
