//! The expansions of ops that fuse an activation or a transposition with its neighbor.

use crate::error::{Result, ensure, unsupported};
use crate::ops::StepAttribute::{AllBut, Float, Renamed, Text};
use crate::ops::{Expansion, StepAttribute, StepInput};

/// The activations that a product can name, and the attributes of each in the order of its parameters.
const ACTIVATIONS: [(&str, &[&str]); 11] = [
    ("Elu", &["alpha"]),
    ("HardSigmoid", &["alpha", "beta"]),
    ("HardSwish", &[]),
    ("LeakyRelu", &["alpha"]),
    ("Relu", &[]),
    ("Selu", &["alpha", "gamma"]),
    ("Sigmoid", &[]),
    ("Softplus", &[]),
    ("Softsign", &[]),
    ("Tanh", &[]),
    ("ThresholdedRelu", &["alpha"]),
];

/// `approximation` is Gelu's attribute.
pub(super) fn biased_gelu(steps: &mut Expansion, approximation: &str) -> Result<()> {
    let biased = steps.plus_input(steps.input(0)?, 1);
    steps.add("Gelu", &[biased], &[Text("approximate", approximation)]);
    Ok(())
}

/// Not a Swish, which NNPA lacks.
pub(super) fn quick_gelu(steps: &mut Expansion) -> Result<()> {
    let input = steps.input(0)?;
    let scaled = steps.scaled(input, steps.node.float_or("alpha", 1.702)?);
    let gate = steps.add("Sigmoid", &[scaled], &[]);
    steps.add("Mul", &[input, gate], &[]);
    Ok(())
}

pub(super) fn matmul(steps: &mut Expansion) -> Result<()> {
    let operands =
        [transposed(steps, 0, "transA", "transBatchA")?, transposed(steps, 1, "transB", "transBatchB")?];
    let product = steps.add("MatMul", &operands, &[]);
    steps.scaled(product, steps.node.float_or("alpha", 1.0)?);
    Ok(())
}

/// By Einsum, since a Transpose would need the rank, which is not known yet.
fn transposed(
    steps: &mut Expansion,
    position: usize,
    matrix_flag: &str,
    batch_flag: &str,
) -> Result<StepInput> {
    let operand = steps.input(position)?;
    let equation = match (steps.node.is_set(matrix_flag)?, steps.node.is_set(batch_flag)?) {
        (false, false) => return Ok(operand),
        (true, false) => "...ij->...ji",
        (false, true) => "i...j->...ij",
        (true, true) => "i...j->...ji",
    };
    Ok(steps.add("Einsum", &[operand], &[Text("equation", equation)]))
}

pub(super) fn conv(steps: &mut Expansion) -> Result<()> {
    let operands = [steps.input(0)?, steps.input(1)?, steps.optional(2)];
    let sums = steps.add("Conv", &operands, &[AllBut(&["activation", "activation_params"])]);
    let sums = steps.plus_input(sums, 3);
    let parameters = steps.node.floats("activation_params")?;
    let expect_count = |count: usize| {
        let found = parameters.len();
        ensure!(found >= count, "activation_params has {found} entries, expected {count}");
        Ok(())
    };
    if steps.node.text("activation")? == Some("Clip") {
        expect_count(2)?;
        let operands = [sums, steps.number_like(parameters[0], sums), steps.number_like(parameters[1], sums)];
        steps.add("Clip", &operands, &[]);
    } else if let Some((op, names)) = activation(steps)? {
        expect_count(names.len())?;
        let attributes: Vec<_> =
            names.iter().zip(&parameters).map(|(name, &value)| Float(name, value)).collect();
        steps.add(op, &[sums], &attributes);
    }
    Ok(())
}

pub(super) fn gemm(steps: &mut Expansion) -> Result<()> {
    const PARAMETERS: [StepAttribute; 3] = [
        Renamed { from: "activation_alpha", to: "alpha" },
        Renamed { from: "activation_beta", to: "beta" },
        Renamed { from: "activation_gamma", to: "gamma" },
    ];
    let own = AllBut(&["activation", "activation_alpha", "activation_beta", "activation_gamma"]);
    let product = steps.add("Gemm", &[steps.input(0)?, steps.input(1)?, steps.optional(2)], &[own]);
    if let Some((op, names)) = activation(steps)? {
        let applies =
            |parameter: &StepAttribute| matches!(parameter, Renamed { to, .. } if names.contains(to));
        steps.add(op, &[product], &Vec::from_iter(PARAMETERS.into_iter().filter(applies)));
    }
    Ok(())
}

fn activation(steps: &Expansion) -> Result<Option<(&'static str, &'static [&'static str])>> {
    let find = |name| {
        let row = ACTIVATIONS.into_iter().find(|row| row.0 == name);
        row.ok_or_else(|| unsupported!("the activation {name:?} is not supported"))
    };
    steps.node.text("activation")?.map(find).transpose()
}
