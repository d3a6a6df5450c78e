//! The kinds of index in the kernel generator, which the compiler keeps apart.

use index_vec::define_index_type;

define_index_type! {
    /// A tensor of a `Dataflow`. Sources come before the tensors that are made of them.
    pub(crate) struct TensorId = u32;
}

define_index_type! {
    /// The induction variable of one of a kernel's loops. It is a dim of the kernel's affine maps.
    pub(crate) struct Counter = usize;
    DISPLAY_FORMAT = "d{}";
}

define_index_type! {
    /// An expression of an `ExprGraph`. Operands come before their users.
    pub(crate) struct ExprId = u32;
}

define_index_type! {
    /// One of the addresses that a kernel is launched with.
    pub(crate) struct BufferId = u32;
}

impl BufferId {
    /// The buffer that a kernel writes.
    pub const RESULT: Self = Self::from_raw_unchecked(0);
    /// The first of the buffers that it reads.
    pub const FIRST_SOURCE: Self = Self::from_raw_unchecked(1);
}

/// The first `count` counters.
pub(crate) fn counters(count: usize) -> impl DoubleEndedIterator<Item = Counter> + Clone {
    (0..count).map(Counter::new)
}
