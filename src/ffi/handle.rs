//! The handles that the rest of the crate holds, and their conversion to and from melior's types.
//!
//! melior gives every op, value and type one or two lifetime parameters. They would appear on nearly
//! every struct of a compiler, and still not stop an op from being erased under a reference. A handle
//! is the same pointer without them. It stays valid for these reasons instead:
//!
//! - Handles are handed out inside `with_ir`, and cannot leave it. See [`super::lifetime`]. The exceptions
//!   are a dialect's verifier, which only reads, and `Module::unscoped_op`.
//! - Inside it nothing is freed, not even an erased op.
//!
//! `SAFETY: live handles` refers to this.

use melior::ir::attribute::AttributeLike;
use melior::ir::operation::OperationRefMut;
use melior::ir::{self, BlockLike, TypeLike, ValueLike};
use mlir_sys::{MlirAttribute, MlirBlock, MlirContext, MlirLocation, MlirOperation, MlirType, MlirValue};

/// Declares a `Copy` handle that is compared and hashed by identity. It is neither `Send` nor `Sync`.
macro_rules! handle {
    ($name:ident($raw:ty)) => {
        #[derive(Clone, Copy, Debug)]
        #[repr(transparent)]
        pub(crate) struct $name(pub(super) $raw);

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.0.ptr == other.0.ptr
            }
        }

        impl Eq for $name {}

        impl std::hash::Hash for $name {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.0.ptr.hash(state);
            }
        }
    };
    ($name:ident($raw:ty) for $view:ty) => {
        handle!($name($raw));

        impl $name {
            pub(super) fn of<'a>(view: impl Into<$view>) -> Self {
                Self(view.into().to_raw())
            }

            /// melior's type for this handle.
            pub(super) fn view<'a>(&'a self) -> $view {
                // SAFETY: live handles.
                unsafe { <$view>::from_raw(self.0) }
            }
        }
    };
}

handle!(Context(MlirContext));
handle!(Location(MlirLocation) for ir::Location<'a>);
handle!(Type(MlirType) for ir::Type<'a>);
handle!(Attribute(MlirAttribute) for ir::Attribute<'a>);
handle!(Value(MlirValue) for ir::Value<'a, 'a>);
handle!(Op(MlirOperation) for ir::OperationRef<'a, 'a>);
handle!(Block(MlirBlock) for ir::BlockRef<'a, 'a>);

/// Lets melior take a slice of handles without a copy.
macro_rules! slices {
    ($($name:ident for $view:ty),*) => {$(
        impl $name {
            pub(super) fn views(handles: &[Self]) -> &[$view] {
                const { assert!(size_of::<Self>() == size_of::<$view>()) };
                // SAFETY: both hold one C handle and nothing else. melior passes its slices to C as such.
                unsafe { std::slice::from_raw_parts(handles.as_ptr().cast(), handles.len()) }
            }
        }
    )*};
}

slices!(Type for ir::Type<'_>, Attribute for ir::Attribute<'_>, Value for ir::Value<'_, '_>);

impl Context {
    pub(super) fn of(view: melior::ContextRef<'_>) -> Self {
        // SAFETY: the result of `to_ref` points into `view`, and is used before that ends.
        Self(unsafe { view.to_ref() }.to_raw())
    }

    pub(super) fn view(&self) -> &melior::Context {
        const { assert!(size_of::<Self>() == size_of::<melior::Context>()) };
        // SAFETY: both hold one `MlirContext` and nothing else, which `ContextRef::to_ref` relies on too.
        unsafe { &*std::ptr::from_ref(self).cast() }
    }
}

impl Op {
    pub(super) fn view_mut(&self) -> OperationRefMut<'_, '_> {
        // SAFETY: live handles.
        unsafe { OperationRefMut::from_raw(self.0) }
    }

    /// Takes the op out of its block, if it is in one. The result must go into a block, not be dropped.
    pub(super) fn take(&self) -> ir::Operation<'_> {
        assert!(
            self.name() != "builtin.module" || self.block().is_some(),
            "a top module belongs to its owner"
        );
        // SAFETY: live handles. Only a block or a module owns an op, and this one now has neither.
        unsafe { ir::Operation::from_raw(self.detach().0) }
    }
}

impl Block {
    /// Takes a detached block. The result must go into a region, not be dropped.
    pub(super) fn take(&self) -> ir::Block<'_> {
        assert!(self.view().parent_region().is_none(), "a block is given to two ops");
        // SAFETY: live handles, and no region owns the block.
        unsafe { ir::Block::from_raw(self.0) }
    }
}
