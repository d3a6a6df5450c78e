//! Attributes, including tensor data.

use std::ffi::c_void;
use std::fmt;

use melior::StringRef;
use melior::ir::attribute::{
    ArrayAttribute, BoolAttribute, DenseElementsAttribute, DenseI32ArrayAttribute, DenseI64ArrayAttribute,
    DictionaryAttribute, FlatSymbolRefAttribute, FloatAttribute, IntegerAttribute, StringAttribute,
    TypeAttribute,
};
use melior::ir::{self, AttributeLike, Identifier};
use mlir_sys::{
    MlirAttribute, MlirStringRef, mlirAttributeIsADenseResourceElements, mlirAttributePrint,
    mlirDenseElementsAttrGetStringValue, mlirDenseElementsAttrIsSplat, mlirDenseElementsAttrStringGet,
    mlirElementsAttrGetNumElements, mlirFlatSymbolRefAttrGetValue, mlirStringAttrGetValue,
    mlirUnmanagedDenseResourceElementsAttrGet,
};

use super::types::dynamic_size;
use super::{Attribute, Bytes, Context, Type, TypeKind, bytes_of, printed, string_ref, text_of};

unsafe extern "C" {
    /// The C API gives neither the length of dense data nor the data of a resource.
    fn sticklerElementsBytes(attribute: MlirAttribute, bytes: *mut MlirStringRef) -> bool;
}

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
    /// Tensor data, with its type.
    Elements(Type),
    Other,
}

impl Context {
    pub fn unit(self) -> Attribute {
        Attribute::of(ir::Attribute::unit(self.view()))
    }

    pub fn boolean(self, value: bool) -> Attribute {
        Attribute::of(BoolAttribute::new(self.view(), value))
    }

    pub fn text(self, text: &str) -> Attribute {
        Attribute::of(StringAttribute::new(self.view(), text))
    }

    pub fn symbol(self, name: &str) -> Attribute {
        Attribute::of(FlatSymbolRefAttribute::new(self.view(), name))
    }

    pub fn array(self, items: &[Attribute]) -> Attribute {
        Attribute::of(ArrayAttribute::new(self.view(), Attribute::views(items)))
    }

    pub fn i32_array(self, items: &[i32]) -> Attribute {
        Attribute::of(DenseI32ArrayAttribute::new(self.view(), items))
    }

    pub fn i64_array(self, items: &[i64]) -> Attribute {
        Attribute::of(DenseI64ArrayAttribute::new(self.view(), items))
    }

    /// The names must differ from each other.
    pub fn dictionary(self, entries: &[(&str, Attribute)]) -> Attribute {
        Attribute::of(DictionaryAttribute::new(self.view(), &self.named(entries)))
    }

    /// A dialect's enum attribute, such as `#llvm.linkage<internal>`, which has no constructor in
    /// the C API. Taking only literals keeps users' text out of the parser.
    pub fn keyword(self, literal: &'static str) -> Attribute {
        let parsed = ir::Attribute::parse(self.view(), literal);
        Attribute::of(parsed.unwrap_or_else(|| panic!("{literal} is not an attribute")))
    }

    pub(super) fn named<'a>(
        &'a self,
        entries: &'a [(&str, Attribute)],
    ) -> Vec<(Identifier<'a>, ir::Attribute<'a>)> {
        entries.iter().map(|(name, value)| (Identifier::new(self.view(), name), value.view())).collect()
    }
}

impl Type {
    /// This must be an integer or index type. The value wraps to fit.
    pub fn integer(self, value: i64) -> Attribute {
        Attribute::of(IntegerAttribute::new(self.view(), value))
    }

    /// This must be a float type. The value is rounded to fit.
    pub fn float(self, value: f64) -> Attribute {
        Attribute::of(FloatAttribute::new(self.context().view(), self.view(), value))
    }

    pub fn attribute(self) -> Attribute {
        Attribute::of(TypeAttribute::new(self.view()))
    }

    /// Fills this static tensor or vector type with one value of its element type.
    pub fn splat(self, value: Attribute) -> Attribute {
        Attribute::of(DenseElementsAttribute::splat(self.view(), value.view()))
    }

    /// Copies all elements, or a single one to repeat, in MLIR's storage form. `None` if the
    /// length is wrong.
    pub fn dense(self, bytes: &[u8]) -> Option<Attribute> {
        Attribute::unless_null(DenseElementsAttribute::raw_buffer(self.view(), bytes).to_raw())
    }

    /// This must be a static tensor type whose elements are not numbers, and `texts` must give each of them.
    pub fn dense_strings(self, texts: &[&str]) -> Attribute {
        let mut texts: Vec<_> = texts.iter().map(|text| string_ref(text)).collect();
        // SAFETY: live handles; MLIR copies the strings. melior has no constructor for it.
        Attribute(unsafe { mlirDenseElementsAttrStringGet(self.0, texts.len() as isize, texts.as_mut_ptr()) })
    }

    /// Keeps `bytes` without copying them, for as long as the context lives.
    pub fn resource(self, name: &str, bytes: Bytes) -> Attribute {
        let data = std::ptr::from_ref::<[u8]>(&bytes);
        // SAFETY: `Bytes` keeps its data alive and in place, wherever it moves.
        unsafe { self.resource_at(name, data, Some(bytes)) }
    }

    /// The data of another attribute under this type, without a copy.
    pub fn alias(self, name: &str, original: Attribute) -> Option<Attribute> {
        let data = original.bytes()?;
        // SAFETY: the context keeps the original's data for as long as the alias.
        Some(unsafe { self.resource_at(name, data, None) })
    }

    /// A `dense_resource`, which melior lacks. MLIR drops `owner` when it is done with the data.
    ///
    /// # Safety
    /// `data` must last until then.
    unsafe fn resource_at(self, name: &str, data: *const [u8], owner: Option<Bytes>) -> Attribute {
        const ALIGNMENT: usize = 8;
        const IS_MUTABLE: bool = false;
        unsafe extern "C" fn release(owner: *mut c_void, _: *const c_void, _: usize, _: usize) {
            // SAFETY: `owner` is the box below, and MLIR calls this once.
            drop(unsafe { Box::from_raw(owner.cast::<Option<Bytes>>()) });
        }
        // SAFETY: live handles. The caller vouches for the data, and MLIR is told not to change it.
        Attribute(unsafe {
            mlirUnmanagedDenseResourceElementsAttrGet(
                self.0,
                string_ref(name),
                data.cast_mut().cast(),
                data.len(),
                ALIGNMENT,
                IS_MUTABLE,
                Some(release),
                Box::into_raw(Box::new(owner)).cast(),
            )
        })
    }
}

impl Attribute {
    /// Some of melior's getters and constructors pass on a null attribute.
    pub(super) fn unless_null(raw: MlirAttribute) -> Option<Attribute> {
        (!raw.ptr.is_null()).then_some(Attribute(raw))
    }

    /// Tests first, since a `try_from` that fails prints the attribute, which may be a whole weight.
    fn cast<'a, T: TryFrom<ir::Attribute<'a>>>(&'a self, is: fn(&ir::Attribute<'a>) -> bool) -> Option<T> {
        is(&self.view()).then(|| self.view().try_into().ok())?
    }

    pub fn kind(self) -> AttributeKind {
        let attribute = self.view();
        if let Some(boolean) = self.cast::<BoolAttribute<'_>>(AttributeLike::is_bool) {
            AttributeKind::Bool(boolean.value())
        } else if let Some(integer) = self.cast::<IntegerAttribute<'_>>(AttributeLike::is_integer) {
            AttributeKind::Integer(integer.signed_value())
        } else if let Some(float) = self.cast::<FloatAttribute<'_>>(AttributeLike::is_float) {
            AttributeKind::Float(float.value())
        } else if attribute.is_string() {
            // SAFETY: live handles, and it is a string. melior's `value` panics on an empty one.
            AttributeKind::Text(text_of(unsafe { StringRef::from_raw(mlirStringAttrGetValue(self.0)) }))
        } else if let Some(array) = self.cast::<ArrayAttribute<'_>>(AttributeLike::is_array) {
            AttributeKind::Array((0..array.len()).flat_map(|n| array.element(n)).map(Attribute::of).collect())
        } else if let Some(sizes) = self.cast::<DenseI64ArrayAttribute<'_>>(AttributeLike::is_dense_i64_array)
        {
            AttributeKind::Sizes((0..sizes.len()).flat_map(|n| sizes.element(n)).collect())
        } else if let Some(dictionary) = self.cast::<DictionaryAttribute<'_>>(AttributeLike::is_dictionary) {
            let entries = (0..dictionary.len()).flat_map(|n| dictionary.element(n));
            let entries = entries.map(|(name, value)| (text_of(name.as_string_ref()), Attribute::of(value)));
            AttributeKind::Dictionary(entries.collect())
        } else if attribute.is_flat_symbol_ref() {
            // SAFETY: as for a string.
            let name = unsafe { StringRef::from_raw(mlirFlatSymbolRefAttrGetValue(self.0)) };
            AttributeKind::Symbol(text_of(name))
        } else if let Some(ty) = self.cast::<TypeAttribute<'_>>(AttributeLike::is_type) {
            AttributeKind::Type(Type::of(ty.value()))
        } else if attribute.is_elements() {
            AttributeKind::Elements(Type::of(attribute.r#type()))
        } else {
            AttributeKind::Other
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

    /// A list such as `static_sizes`, with `None` for each size that an operand gives.
    pub fn as_mixed_sizes(self) -> Option<Vec<Option<i64>>> {
        let AttributeKind::Sizes(sizes) = self.kind() else { return None };
        Some(sizes.into_iter().map(|size| (size != dynamic_size()).then_some(size)).collect())
    }

    /// The elements of a dense tensor of `index`, which MLIR stores in 64 bits.
    pub fn as_indices(self, count: usize) -> Option<Vec<i64>> {
        let words = self.bytes()?.as_chunks().0.iter().map(|&word| i64::from_ne_bytes(word));
        Some(words.cycle().take(count).collect())
    }

    /// The elements of a dense tensor of an opaque type, which are strings; a single one if it repeats.
    pub fn strings(self) -> Option<Vec<String>> {
        let AttributeKind::Elements(ty) = self.kind() else { return None };
        let TypeKind::Tensor { element, .. } = ty.kind() else { return None };
        if !self.view().is_dense_elements() || self.bytes().is_some() || element.kind() != TypeKind::Other {
            return None;
        }
        // SAFETY: live handles. Dense data is either numbers, which have bytes, or strings.
        unsafe {
            let count = mlirElementsAttrGetNumElements(self.0) as isize;
            let stored = if mlirDenseElementsAttrIsSplat(self.0) { count.min(1) } else { count };
            let text = |n| text_of(StringRef::from_raw(mlirDenseElementsAttrGetStringValue(self.0, n)));
            Some((0..stored).map(text).collect())
        }
    }

    /// The entry of a dictionary.
    pub fn entry(self, name: &str) -> Option<Attribute> {
        let dictionary = self.cast::<DictionaryAttribute<'_>>(AttributeLike::is_dictionary)?;
        dictionary.element_by_name(name).map(Attribute::of)
    }

    pub fn is_resource(self) -> bool {
        // SAFETY: live handles. melior lacks this test.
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
