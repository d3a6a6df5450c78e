//! Which nodes are quantized.

use super::PlacementSettings;
use crate::config::{Device, Rewrite};
use crate::nnpa::{self, Level, Refusal};
use crate::ops::Node;

/// The one value of `--nnpa-quant-op-types` that has an effect. As in onnx-mlir, it covers Gemm.
pub(super) const QUANTIZED_OP_TYPE: &str = "MatMul";

/// Whether a node is computed in int8 if it runs on NNPA, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Quantization {
    /// No level of NNPA could quantize it, and nothing asks for that.
    Impossible,
    /// Nothing asks for it.
    Off,
    /// `quantize` is false.
    Declined,
    Requested,
    /// `quantize` is true, but that cannot be done.
    Unmet(Refusal),
    ByDefault,
    /// `--nnpa-quant-dynamic` leaves it out.
    PassedOver(Refusal),
    /// The model is quantized already.
    InModel,
}

impl Quantization {
    pub fn is_int8(&self) -> bool {
        matches!(self, Self::Requested | Self::ByDefault | Self::InModel)
    }

    /// Whether it is floats that are quantized, by their range.
    pub fn is_dynamic(&self) -> bool {
        matches!(self, Self::Requested | Self::ByDefault)
    }

    pub fn decide(node: Result<&Node, &Refusal>, request: Rewrite, settings: &PlacementSettings) -> Self {
        match (node, request.quantize, settings.level) {
            (_, Some(true), _) => Self::on_request(node, request, settings).unwrap_or_else(Self::Unmet),
            (Ok(node), _, _) if nnpa::is_integer_product(node) => Self::InModel,
            (Ok(node), None, Some(level)) if nnpa::is_dequantized_product(node, level) => Self::InModel,
            (Ok(node), _, _) if nnpa::check_quantized(node, Level::Z17).is_err() => Self::Impossible,
            (Err(_), _, _) => Self::Impossible,
            (_, Some(false), _) => Self::Declined,
            (Ok(node), None, Some(level)) if settings.quantize_by_default => {
                check_default(node, level, settings).map_or_else(Self::PassedOver, |()| Self::ByDefault)
            }
            (_, None, _) => Self::Off,
        }
    }

    fn on_request(
        node: Result<&Node, &Refusal>,
        request: Rewrite,
        settings: &PlacementSettings,
    ) -> Result<Self, Refusal> {
        let level = settings.level.ok_or_else(|| refusal("NNPA is off", "use --maccel=NNPA"))?;
        match request.device {
            Some(Device::Cpu) => {
                return Err(refusal(
                    "it is pinned to the CPU, and only NNPA quantizes",
                    "remove the cpu pin",
                ));
            }
            Some(other @ (Device::Nvdla | Device::Own(_))) => {
                let limit = format!("it is sent to {}, and only NNPA quantizes", other.as_str());
                return Err(Refusal { limit, remedy: None });
            }
            _ => {}
        }
        let node = node.map_err(Refusal::clone)?;
        if nnpa::is_integer_product(node) || nnpa::is_dequantized_product(node, level) {
            return nnpa::check(node, level).map(|()| Self::InModel);
        }
        nnpa::check_quantized(node, level)?;
        nnpa::check(node, level).map(|()| Self::Requested)
    }
}

pub(super) fn covers_products(op_types: &[String]) -> bool {
    op_types.is_empty() || op_types.iter().any(|name| name.eq_ignore_ascii_case(QUANTIZED_OP_TYPE))
}

/// `--nnpa-quant-dynamic` covers the same nodes as it does in onnx-mlir. A rule can quantize others too.
fn check_default(node: &Node, level: Level, settings: &PlacementSettings) -> Result<(), Refusal> {
    nnpa::check_quantized(node, level)?;
    let limit = if !covers_products(&settings.quantized_op_types) {
        "--nnpa-quant-op-types does not list MatMul"
    } else if !node.input(1)?.is_constant() {
        "its second operand is not constant"
    } else if node.flag("transA", false)? || node.flag("transB", false)? {
        "it transposes an operand"
    } else {
        return Ok(());
    };
    Err(refusal(limit, r#"a rule with "quantize": true would quantize it"#))
}

fn refusal(limit: &str, remedy: &str) -> Refusal {
    Refusal { limit: limit.to_owned(), remedy: Some(remedy.to_owned()) }
}
