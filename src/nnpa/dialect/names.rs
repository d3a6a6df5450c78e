//! The attributes of the `stickler` dialect, apart from those that only hold a function's argument.

/// A list with one dictionary per tensor in sticks, whose keys are the next three.
pub(crate) const STICKS: &str = "sticks";
pub(crate) const FORMAT: &str = "format";
pub(crate) const DIMS: &str = "dims";
/// Says that the tensor is quantized. An operand with its reciprocal scale and offset follows its dims.
pub(crate) const SCALED: &str = "scaled";
/// The names of the nodes that the op computes, for error messages and the profiler.
pub(crate) const NODES: &str = "nodes";
/// Says that the tensors may be past NNPA's limits, so their sizes must be checked at run time.
pub(crate) const MAY_EXCEED: &str = "may_exceed";
/// The number of the probe that the op belongs to. See `src/nnpa/probe.rs`.
pub(crate) const PROBE: &str = "probe";
/// Says that the op runs only if its probe is set to this choice.
pub(crate) const WHEN: &str = "when";
/// On a quantized product: 1 if the bias already cancels the offsets, and 0 if zDNN is to subtract them.
pub(crate) const PRE_COMPUTED: &str = "pre_computed";
/// In a list of sizes: one that is given by an operand.
pub(crate) const DYNAMIC: i64 = -1;
