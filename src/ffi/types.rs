//! Builtin and LLVM-dialect types.

use std::fmt;

use melior::dialect::llvm;
use melior::ir::r#type::{DimSize, FunctionType, IntegerType, RankedTensorType};
use melior::ir::{self, ShapedTypeLike, TypeLike};
use mlir_sys::{
    MlirContext, MlirType, mlirOpaqueTypeGet, mlirOpaqueTypeGetData, mlirOpaqueTypeGetDialectNamespace,
    mlirShapedTypeGetDynamicSize, mlirTypeIsAOpaque, mlirTypePrint, mlirUnrankedTensorTypeGet,
};

use super::{Context, Type, bytes_of, printed, string_ref};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Signedness {
    Signless,
    Signed,
    Unsigned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FloatKind {
    F16,
    BF16,
    F32,
    F64,
    Narrow(NarrowFloat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NarrowFloat {
    F8E4M3FN,
    F8E4M3FNUZ,
    F8E5M2,
    F8E5M2FNUZ,
    F8E8M0,
    F6E2M3,
    F6E3M2,
    F4E2M1,
}

/// In the order of their declaration, with their constructors, which melior lacks.
const NARROW_FLOATS: [(NarrowFloat, unsafe extern "C" fn(MlirContext) -> MlirType); 8] = [
    (NarrowFloat::F8E4M3FN, mlir_sys::mlirFloat8E4M3FNTypeGet),
    (NarrowFloat::F8E4M3FNUZ, mlir_sys::mlirFloat8E4M3FNUZTypeGet),
    (NarrowFloat::F8E5M2, mlir_sys::mlirFloat8E5M2TypeGet),
    (NarrowFloat::F8E5M2FNUZ, mlir_sys::mlirFloat8E5M2FNUZTypeGet),
    (NarrowFloat::F8E8M0, mlir_sys::mlirFloat8E8M0FNUTypeGet),
    (NarrowFloat::F6E2M3, mlir_sys::mlirFloat6E2M3FNTypeGet),
    (NarrowFloat::F6E3M2, mlir_sys::mlirFloat6E3M2FNTypeGet),
    (NarrowFloat::F4E2M1, mlir_sys::mlirFloat4E2M1FNTypeGet),
];

/// In a shape, `None` is a dynamic size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TypeKind {
    None,
    Index,
    Integer(u32, Signedness),
    Float(FloatKind),
    Tensor { element: Type, shape: Option<Vec<Option<i64>>> },
    Vector { element: Type, lanes: i64 },
    Function { inputs: Vec<Type>, results: Vec<Type> },
    Other,
}

impl Context {
    pub fn none_type(self) -> Type {
        Type::of(ir::Type::none(self.view()))
    }

    pub fn index_type(self) -> Type {
        Type::of(ir::Type::index(self.view()))
    }

    pub fn integer_type(self, bits: u32, signedness: Signedness) -> Type {
        Type::of(match signedness {
            Signedness::Signless => IntegerType::new(self.view(), bits),
            Signedness::Signed => IntegerType::signed(self.view(), bits),
            Signedness::Unsigned => IntegerType::unsigned(self.view(), bits),
        })
    }

    pub fn float_type(self, kind: FloatKind) -> Type {
        Type::of(match kind {
            FloatKind::F16 => ir::Type::float16(self.view()),
            FloatKind::BF16 => ir::Type::bfloat16(self.view()),
            FloatKind::F32 => ir::Type::float32(self.view()),
            FloatKind::F64 => ir::Type::float64(self.view()),
            // SAFETY: a live handle.
            FloatKind::Narrow(narrow) => return Type(unsafe { NARROW_FLOATS[narrow as usize].1(self.0) }),
        })
    }

    /// `!llvm.ptr`.
    pub fn pointer_type(self) -> Type {
        Type::of(llvm::r#type::pointer(self.view(), 0))
    }

    pub fn function_type(self, inputs: &[Type], results: &[Type]) -> Type {
        Type::of(FunctionType::new(self.view(), Type::views(inputs), Type::views(results)))
    }

    /// `!llvm.func`, returning void if there is no result.
    pub fn llvm_function_type(self, inputs: &[Type], result: Option<Type>) -> Type {
        let result = result.as_ref().map_or_else(|| llvm::r#type::void(self.view()), Type::view);
        Type::of(llvm::r#type::function(result, Type::views(inputs), false))
    }

    /// A type that its dialect does not define, such as `!onnx.String`. melior has no constructor for it.
    pub fn opaque_type(self, dialect: &str, name: &str) -> Type {
        // SAFETY: live handles; MLIR copies both strings.
        Type(unsafe { mlirOpaqueTypeGet(self.0, string_ref(dialect), string_ref(name)) })
    }
}

/// The number that stands for a size known only at run time.
pub(super) fn dynamic_size() -> i64 {
    // SAFETY: it only returns a constant, which melior does not offer.
    unsafe { mlirShapedTypeGetDynamicSize() }
}

/// A tensor or vector type. melior has no types of its own for unranked tensors and vectors.
struct Shaped(Type);

impl TypeLike<'_> for Shaped {
    fn to_raw(&self) -> MlirType {
        self.0.0
    }
}

impl ShapedTypeLike<'_> for Shaped {}

impl Shaped {
    fn size(&self, axis: usize) -> Option<i64> {
        if let Ok(DimSize::Static(size)) = self.dim_size(axis) { i64::try_from(size).ok() } else { None }
    }
}

impl Type {
    pub fn context(self) -> Context {
        Context::of(self.view().context())
    }

    pub fn tensor(self, shape: impl IntoIterator<Item = Option<i64>>) -> Type {
        let shape: Vec<_> =
            shape.into_iter().map(|size| size.unwrap_or_else(dynamic_size).cast_unsigned()).collect();
        Type::of(RankedTensorType::new(&shape, self.view(), None))
    }

    pub fn unranked_tensor(self) -> Type {
        // SAFETY: live handles. melior has no constructor for it.
        Type(unsafe { mlirUnrankedTensorTypeGet(self.0) })
    }

    pub fn vector(self, lanes: i64) -> Type {
        Type::of(ir::Type::vector(&[lanes.cast_unsigned()], self.view()))
    }

    /// `!llvm.array`.
    pub fn array(self, length: u32) -> Type {
        Type::of(llvm::r#type::array(self.view(), length))
    }

    pub fn is_tensor(self) -> bool {
        self.view().is_tensor()
    }

    /// Whether this is a tensor with an encoding, as in `tensor<4xf16, #zhigh.layout<...>>`.
    pub fn has_encoding(self) -> bool {
        self.view().is_ranked_tensor()
            && RankedTensorType::try_from(self.view()).is_ok_and(|tensor| tensor.encoding().is_some())
    }

    /// Whether it is an `!llvm.ptr`. Unlike `pointer_type`, this works without the LLVM dialect loaded.
    pub fn is_pointer(self) -> bool {
        self.view().is_llvm_pointer_type()
    }

    /// Whether this is what `Context::opaque_type` makes of these names.
    pub fn is_opaque(self, dialect: &str, name: &str) -> bool {
        // SAFETY: a live handle, which is read only if it is opaque. The context owns the strings.
        unsafe {
            mlirTypeIsAOpaque(self.0)
                && bytes_of(mlirOpaqueTypeGetDialectNamespace(self.0)) == dialect.as_bytes()
                && bytes_of(mlirOpaqueTypeGetData(self.0)) == name.as_bytes()
        }
    }

    pub fn kind(self) -> TypeKind {
        // Each `try_from` follows its test, since one that fails prints the type, which is slow.
        let (ty, shaped) = (self.view(), Shaped(self));
        if ty.is_tensor() {
            let shape = shaped.has_rank().then(|| (0..shaped.rank()).map(|axis| shaped.size(axis)).collect());
            TypeKind::Tensor { element: Type::of(shaped.element()), shape }
        } else if ty.is_integer()
            && let Ok(integer) = IntegerType::try_from(ty)
        {
            let signedness = match (integer.is_signed(), integer.is_unsigned()) {
                (true, _) => Signedness::Signed,
                (_, true) => Signedness::Unsigned,
                _ => Signedness::Signless,
            };
            TypeKind::Integer(integer.width(), signedness)
        } else if ty.is_f32() {
            TypeKind::Float(FloatKind::F32)
        } else if ty.is_vector()
            && shaped.rank() == 1
            && let Some(lanes) = shaped.size(0)
        {
            TypeKind::Vector { element: Type::of(shaped.element()), lanes }
        } else if ty.is_f64() {
            TypeKind::Float(FloatKind::F64)
        } else if ty.is_f16() {
            TypeKind::Float(FloatKind::F16)
        } else if ty.is_bf16() {
            TypeKind::Float(FloatKind::BF16)
        } else if ty.is_index() {
            TypeKind::Index
        } else if ty.is_none() {
            TypeKind::None
        } else if ty.is_function()
            && let Ok(function) = FunctionType::try_from(ty)
        {
            TypeKind::Function {
                inputs: (0..function.input_count()).flat_map(|n| function.input(n)).map(Type::of).collect(),
                results: (0..function.result_count())
                    .flat_map(|n| function.result(n))
                    .map(Type::of)
                    .collect(),
            }
        } else {
            let mut kinds = NARROW_FLOATS.iter().map(|row| FloatKind::Narrow(row.0));
            kinds
                .find(|&kind| self.context().float_type(kind) == self)
                .map_or(TypeKind::Other, TypeKind::Float)
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: live handles; the callback and its sink belong together.
        f.write_str(&printed(|append, sink| unsafe { mlirTypePrint(self.0, append, sink) }))
    }
}
