//! Attributes, including tensor data.

use std::ffi::c_void;
use std::fmt;

use mlir_sys::*;

use super::{AffineMap, Bytes, Context, Type, bytes_of, handle, printed, string_ref};

unsafe extern "C" {
    fn sticklerElementsBytes(attribute: MlirAttribute, bytes: *mut MlirStringRef) -> bool;
}

handle!(Attribute(MlirAttribute));

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum AttributeKind {
    Bool(bool),
    Integer(i64),
    Float(f64),
    /// Bytes that are not UTF-8 are replaced.
    Text(String),
    Array(Vec<Attribute>),
    /// `array<i64: ...>`.
    Sizes(Vec<i64>),
    Dictionary(Vec<(String, Attribute)>),
    Symbol(String),
    Type(Type),
    AffineMap(AffineMap),
    /// Tensor data, with its type.
    Elements(Type),
    Other,
}

impl Context {
    pub fn unit(self) -> Attribute {
        // SAFETY: live handles.
        Attribute(unsafe { mlirUnitAttrGet(self.0) })
    }

    pub fn boolean(self, value: bool) -> Attribute {
        // SAFETY: live handles.
        Attribute(unsafe { mlirBoolAttrGet(self.0, value.into()) })
    }

    pub fn text(self, text: &str) -> Attribute {
        // SAFETY: live handles; MLIR copies the text.
        Attribute(unsafe { mlirStringAttrGet(self.0, string_ref(text)) })
    }

    pub fn symbol(self, name: &str) -> Attribute {
        // SAFETY: live handles; MLIR copies the name.
        Attribute(unsafe { mlirFlatSymbolRefAttrGet(self.0, string_ref(name)) })
    }

    pub fn array(self, items: &[Attribute]) -> Attribute {
        // SAFETY: live handles, and `Attribute` is a transparent wrapper.
        Attribute(unsafe { mlirArrayAttrGet(self.0, items.len() as isize, items.as_ptr().cast()) })
    }

    pub fn i32_array(self, items: &[i32]) -> Attribute {
        // SAFETY: live handles; MLIR copies the items.
        Attribute(unsafe { mlirDenseI32ArrayGet(self.0, items.len() as isize, items.as_ptr()) })
    }

    pub fn i64_array(self, items: &[i64]) -> Attribute {
        // SAFETY: live handles; MLIR copies the items.
        Attribute(unsafe { mlirDenseI64ArrayGet(self.0, items.len() as isize, items.as_ptr()) })
    }

    /// The names must differ from each other.
    pub fn dictionary(self, entries: &[(&str, Attribute)]) -> Attribute {
        let entries = self.named(entries);
        // SAFETY: live handles; MLIR copies the entries.
        Attribute(unsafe { mlirDictionaryAttrGet(self.0, entries.len() as isize, entries.as_ptr()) })
    }

    /// A dialect's enum attribute, such as `#llvm.linkage<internal>`, which has no constructor in
    /// the C API. Taking only literals keeps users' text out of the parser.
    pub fn keyword(self, literal: &'static str) -> Attribute {
        // SAFETY: live handles.
        let parsed = unsafe { mlirAttributeParseGet(self.0, string_ref(literal)) };
        assert!(!parsed.ptr.is_null(), "{literal} is not an attribute");
        Attribute(parsed)
    }

    pub(super) fn named(self, entries: &[(&str, Attribute)]) -> Vec<MlirNamedAttribute> {
        // SAFETY: live handles; MLIR copies the names.
        let name = |name| unsafe { mlirIdentifierGet(self.0, string_ref(name)) };
        entries
            .iter()
            .map(|&(key, value)| MlirNamedAttribute { name: name(key), attribute: value.0 })
            .collect()
    }
}

impl Type {
    /// This must be an integer or index type. The value wraps to fit.
    pub fn integer(self, value: i64) -> Attribute {
        // SAFETY: live handles.
        Attribute(unsafe { mlirIntegerAttrGet(self.0, value) })
    }

    /// This must be a float type. The value is rounded to fit.
    pub fn float(self, value: f64) -> Attribute {
        // SAFETY: live handles.
        Attribute(unsafe { mlirFloatAttrDoubleGet(self.context().0, self.0, value) })
    }

    pub fn attribute(self) -> Attribute {
        // SAFETY: live handles.
        Attribute(unsafe { mlirTypeAttrGet(self.0) })
    }

    /// Fills this static tensor or vector type with one value of its element type.
    pub fn splat(self, value: Attribute) -> Attribute {
        // SAFETY: live handles.
        Attribute(unsafe { mlirDenseElementsAttrSplatGet(self.0, value.0) })
    }

    /// Copies all elements, or a single one to repeat, in MLIR's storage form. `None` if the
    /// length is wrong.
    pub fn dense(self, bytes: &[u8]) -> Option<Attribute> {
        // SAFETY: live handles; MLIR checks the length and copies the bytes.
        let raw = unsafe { mlirDenseElementsAttrRawBufferGet(self.0, bytes.len(), bytes.as_ptr().cast()) };
        (!raw.ptr.is_null()).then_some(Attribute(raw))
    }

    /// Keeps `bytes` without copying them, for as long as the context lives.
    pub fn resource(self, name: &str, bytes: Bytes) -> Attribute {
        unsafe extern "C" fn release(owner: *mut c_void, _: *const c_void, _: usize, _: usize) {
            // SAFETY: `owner` is the box below, and MLIR calls this once.
            drop(unsafe { Box::from_raw(owner.cast::<Bytes>()) });
        }
        let (data, length) = (bytes.as_ptr().cast_mut().cast(), bytes.len());
        let owner = Box::into_raw(Box::new(bytes)).cast();
        // SAFETY: the box keeps the data alive and in place, and MLIR is told not to change it.
        Attribute(unsafe {
            mlirUnmanagedDenseResourceElementsAttrGet(
                self.0,
                string_ref(name),
                data,
                length,
                8,
                false,
                Some(release),
                owner,
            )
        })
    }

    /// The data of another attribute under this type, without a copy.
    pub fn alias(self, name: &str, original: Attribute) -> Option<Attribute> {
        let bytes = original.bytes()?;
        let (data, length) = (bytes.as_ptr().cast_mut().cast(), bytes.len());
        // SAFETY: the context keeps the original's data for as long as the alias, and neither changes it.
        Some(Attribute(unsafe {
            mlirUnmanagedDenseResourceElementsAttrGet(
                self.0,
                string_ref(name),
                data,
                length,
                8,
                false,
                None,
                std::ptr::null_mut(),
            )
        }))
    }
}

impl Attribute {
    pub fn kind(self) -> AttributeKind {
        let raw = self.0;
        // SAFETY: live handles; each getter is called only for its own kind of attribute.
        unsafe {
            let text = |text| String::from_utf8_lossy(bytes_of(text)).into_owned();
            if mlirAttributeIsABool(raw) {
                AttributeKind::Bool(mlirBoolAttrGetValue(raw))
            } else if mlirAttributeIsAInteger(raw) {
                AttributeKind::Integer(mlirIntegerAttrGetValueSInt(raw))
            } else if mlirAttributeIsAFloat(raw) {
                AttributeKind::Float(mlirFloatAttrGetValueDouble(raw))
            } else if mlirAttributeIsAString(raw) {
                AttributeKind::Text(text(mlirStringAttrGetValue(raw)))
            } else if mlirAttributeIsAArray(raw) {
                let item = |n| Attribute(mlirArrayAttrGetElement(raw, n));
                AttributeKind::Array((0..mlirArrayAttrGetNumElements(raw)).map(item).collect())
            } else if mlirAttributeIsADenseI64Array(raw) {
                let item = |n| mlirDenseI64ArrayGetElement(raw, n);
                AttributeKind::Sizes((0..mlirDenseArrayGetNumElements(raw)).map(item).collect())
            } else if mlirAttributeIsADictionary(raw) {
                let entries =
                    (0..mlirDictionaryAttrGetNumElements(raw)).map(|n| mlirDictionaryAttrGetElement(raw, n));
                let entries =
                    entries.map(|entry| (text(mlirIdentifierStr(entry.name)), Attribute(entry.attribute)));
                AttributeKind::Dictionary(entries.collect())
            } else if mlirAttributeIsAFlatSymbolRef(raw) {
                AttributeKind::Symbol(text(mlirFlatSymbolRefAttrGetValue(raw)))
            } else if mlirAttributeIsAType(raw) {
                AttributeKind::Type(Type(mlirTypeAttrGetValue(raw)))
            } else if mlirAttributeIsAAffineMap(raw) {
                AffineMap::read(mlirAffineMapAttrGetValue(raw))
                    .map_or(AttributeKind::Other, AttributeKind::AffineMap)
            } else if mlirAttributeIsAElements(raw) {
                AttributeKind::Elements(Type(mlirAttributeGetType(raw)))
            } else {
                AttributeKind::Other
            }
        }
    }

    pub fn as_boolean(self) -> Option<bool> {
        if let AttributeKind::Bool(value) = self.kind() { Some(value) } else { None }
    }

    pub fn as_integer(self) -> Option<i64> {
        if let AttributeKind::Integer(value) = self.kind() { Some(value) } else { None }
    }

    pub fn as_text(self) -> Option<String> {
        if let AttributeKind::Text(text) | AttributeKind::Symbol(text) = self.kind() {
            Some(text)
        } else {
            None
        }
    }

    pub fn as_array(self) -> Option<Vec<Attribute>> {
        if let AttributeKind::Array(items) = self.kind() { Some(items) } else { None }
    }

    /// The entry of a dictionary.
    pub fn entry(self, name: &str) -> Option<Attribute> {
        // SAFETY: live handles; only a dictionary is searched.
        let found = unsafe {
            mlirAttributeIsADictionary(self.0)
                .then(|| mlirDictionaryAttrGetElementByName(self.0, string_ref(name)))
        };
        found.filter(|raw| !raw.ptr.is_null()).map(Attribute)
    }

    pub fn is_resource(self) -> bool {
        // SAFETY: live handles.
        unsafe { mlirAttributeIsADenseResourceElements(self.0) }
    }

    /// Tensor data in MLIR's storage form; a single element if it repeats. `None` if elided.
    pub fn bytes(&self) -> Option<&[u8]> {
        let mut bytes = string_ref("");
        // SAFETY: live handles; the context owns the data.
        unsafe { sticklerElementsBytes(self.0, &mut bytes).then(|| bytes_of(bytes)) }
    }
}

impl fmt::Display for Attribute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: live handles; the callback and its sink belong together.
        f.write_str(&printed(|append, sink| unsafe { mlirAttributePrint(self.0, append, sink) }))
    }
}
