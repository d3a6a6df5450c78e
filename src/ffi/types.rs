//! Builtin and LLVM-dialect types.

use std::fmt;

use mlir_sys::*;

use super::{Context, handle, printed};

handle!(Type(MlirType));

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
}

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
        // SAFETY: live handles.
        Type(unsafe { mlirNoneTypeGet(self.0) })
    }

    pub fn index_type(self) -> Type {
        // SAFETY: live handles.
        Type(unsafe { mlirIndexTypeGet(self.0) })
    }

    pub fn integer_type(self, bits: u32, signedness: Signedness) -> Type {
        // SAFETY: live handles.
        Type(unsafe {
            match signedness {
                Signedness::Signless => mlirIntegerTypeGet(self.0, bits),
                Signedness::Signed => mlirIntegerTypeSignedGet(self.0, bits),
                Signedness::Unsigned => mlirIntegerTypeUnsignedGet(self.0, bits),
            }
        })
    }

    pub fn float_type(self, kind: FloatKind) -> Type {
        // SAFETY: live handles.
        Type(unsafe {
            match kind {
                FloatKind::F16 => mlirF16TypeGet(self.0),
                FloatKind::BF16 => mlirBF16TypeGet(self.0),
                FloatKind::F32 => mlirF32TypeGet(self.0),
                FloatKind::F64 => mlirF64TypeGet(self.0),
            }
        })
    }

    /// `!llvm.ptr`.
    pub fn pointer_type(self) -> Type {
        // SAFETY: live handles; every pass loads the LLVM dialect.
        Type(unsafe { mlirLLVMPointerTypeGet(self.0, 0) })
    }

    pub fn function_type(self, inputs: &[Type], results: &[Type]) -> Type {
        let (input_count, result_count) = (inputs.len() as isize, results.len() as isize);
        // SAFETY: live handles, and `Type` is a transparent wrapper.
        Type(unsafe {
            mlirFunctionTypeGet(
                self.0,
                input_count,
                inputs.as_ptr().cast(),
                result_count,
                results.as_ptr().cast(),
            )
        })
    }

    /// `!llvm.func`, returning void if there is no result.
    pub fn llvm_function_type(self, inputs: &[Type], result: Option<Type>) -> Type {
        // SAFETY: live handles, and `Type` is a transparent wrapper.
        Type(unsafe {
            let result = result.map_or_else(|| mlirLLVMVoidTypeGet(self.0), |result| result.0);
            mlirLLVMFunctionTypeGet(result, inputs.len() as isize, inputs.as_ptr().cast(), false)
        })
    }

    /// A type that we only carry along, such as `!onnx.String`.
    pub fn opaque_type(self, dialect: &str, name: &str) -> Type {
        // SAFETY: live handles; MLIR copies both strings.
        Type(unsafe { mlirOpaqueTypeGet(self.0, super::string_ref(dialect), super::string_ref(name)) })
    }
}

impl Type {
    pub fn context(self) -> Context {
        // SAFETY: live handles.
        Context(unsafe { mlirTypeGetContext(self.0) })
    }

    pub fn tensor(self, shape: impl IntoIterator<Item = Option<i64>>) -> Type {
        // SAFETY: live handles; MLIR copies the shape.
        Type(unsafe {
            let dynamic = mlirShapedTypeGetDynamicSize();
            let shape: Vec<i64> = shape.into_iter().map(|size| size.unwrap_or(dynamic)).collect();
            mlirRankedTensorTypeGet(shape.len() as isize, shape.as_ptr(), self.0, mlirAttributeGetNull())
        })
    }

    pub fn unranked_tensor(self) -> Type {
        // SAFETY: live handles.
        Type(unsafe { mlirUnrankedTensorTypeGet(self.0) })
    }

    pub fn vector(self, lanes: i64) -> Type {
        // SAFETY: live handles; MLIR copies the shape.
        Type(unsafe { mlirVectorTypeGet(1, &lanes, self.0) })
    }

    /// `!llvm.array`.
    pub fn array(self, length: u32) -> Type {
        // SAFETY: live handles.
        Type(unsafe { mlirLLVMArrayTypeGet(self.0, length) })
    }

    pub fn is_tensor(self) -> bool {
        // SAFETY: live handles.
        unsafe { mlirTypeIsATensor(self.0) }
    }

    pub fn kind(self) -> TypeKind {
        let raw = self.0;
        // SAFETY: live handles; each getter is called only for its own kind of type.
        unsafe {
            if mlirTypeIsATensor(raw) {
                let size =
                    |axis| Some(mlirShapedTypeGetDimSize(raw, axis as isize)).filter(|&size| size >= 0);
                let shape =
                    mlirShapedTypeHasRank(raw).then(|| (0..mlirShapedTypeGetRank(raw)).map(size).collect());
                TypeKind::Tensor { element: Type(mlirShapedTypeGetElementType(raw)), shape }
            } else if mlirTypeIsAInteger(raw) {
                let signedness = match (mlirIntegerTypeIsSigned(raw), mlirIntegerTypeIsUnsigned(raw)) {
                    (true, _) => Signedness::Signed,
                    (_, true) => Signedness::Unsigned,
                    _ => Signedness::Signless,
                };
                TypeKind::Integer(mlirIntegerTypeGetWidth(raw), signedness)
            } else if mlirTypeIsAF32(raw) {
                TypeKind::Float(FloatKind::F32)
            } else if mlirTypeIsAVector(raw) && mlirShapedTypeGetRank(raw) == 1 {
                TypeKind::Vector {
                    element: Type(mlirShapedTypeGetElementType(raw)),
                    lanes: mlirShapedTypeGetDimSize(raw, 0),
                }
            } else if mlirTypeIsAF64(raw) {
                TypeKind::Float(FloatKind::F64)
            } else if mlirTypeIsAF16(raw) {
                TypeKind::Float(FloatKind::F16)
            } else if mlirTypeIsABF16(raw) {
                TypeKind::Float(FloatKind::BF16)
            } else if mlirTypeIsAIndex(raw) {
                TypeKind::Index
            } else if mlirTypeIsANone(raw) {
                TypeKind::None
            } else if mlirTypeIsAFunction(raw) {
                TypeKind::Function {
                    inputs: (0..mlirFunctionTypeGetNumInputs(raw))
                        .map(|n| Type(mlirFunctionTypeGetInput(raw, n)))
                        .collect(),
                    results: (0..mlirFunctionTypeGetNumResults(raw))
                        .map(|n| Type(mlirFunctionTypeGetResult(raw, n)))
                        .collect(),
                }
            } else {
                TypeKind::Other
            }
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: live handles; the callback and its sink belong together.
        f.write_str(&printed(|append, sink| unsafe { mlirTypePrint(self.0, append, sink) }))
    }
}
