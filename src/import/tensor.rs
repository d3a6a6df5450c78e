//! Tensor data, in each of the ways that ONNX stores it.

use std::path::Path;

use prost::Message;

use super::external::ExternalFiles;
use super::proto::{SparseTensorProto, TensorProto};
use super::types;
use crate::error::{Result, ensure, invalid, unsupported};
use crate::ffi::{Array, Attribute, Bytes, Context};
use crate::ir::{Constant, Element};
use crate::output;

/// A few bytes of file can describe any amount of zeros, so a model's sparse tensors share a budget.
const MOST_SPARSE_GIB: usize = 4;

pub(super) struct TensorReader {
    model_file: Bytes,
    external: ExternalFiles,
    sparse_bytes: usize,
}

impl TensorReader {
    pub fn new(model_file: Bytes, path: &Path) -> Self {
        Self { model_file, external: ExternalFiles::beside(path), sparse_bytes: 0 }
    }

    /// For an unsupported element type, only the tensor's type is kept. Ops that use it are refused later.
    pub fn dense(&mut self, context: Context, tensor: &TensorProto) -> Result<Attribute> {
        match Element::from_onnx(tensor.element.into()) {
            Some(Element::String) => {
                let texts = strings(tensor)?;
                let ty = Element::String.ty(context).tensor(tensor.dims.iter().map(|&dim| Some(dim)));
                Ok(ty.dense_strings(&texts))
            }
            Some(element) => Ok(self.constant(tensor, element)?.attribute(context)),
            None => type_only(context, tensor.element, &tensor.dims),
        }
    }

    pub fn sparse(&mut self, context: Context, sparse: &SparseTensorProto) -> Result<Attribute> {
        let (Some(values), Some(indices)) = (&sparse.values, &sparse.indices) else {
            return Err(invalid!("a sparse tensor lacks its values or its indices"));
        };
        let Some(element) =
            Element::from_onnx(values.element.into()).filter(|&known| known != Element::String)
        else {
            return type_only(context, values.element, &sparse.dims);
        };
        let index_element = Element::from_onnx(indices.element.into()).filter(|element| element.is_integer());
        let index_element = index_element.ok_or_else(|| invalid!("the sparse indices are not integers"))?;
        let (values, indices) = (self.constant(values, element)?, self.constant(indices, index_element)?);
        let (size, width) = (byte_size(element, &sparse.dims)?, element.bytes());
        self.sparse_bytes = self.sparse_bytes.saturating_add(size);
        if self.sparse_bytes > MOST_SPARSE_GIB << 30 {
            return Err(unsupported!("the sparse tensors expand to more than {MOST_SPARSE_GIB} GiB"));
        }

        // An index is either one row-major position, or a coordinate for each axis.
        let flat = [(size / width) as i64];
        let extents = if indices.shape.len() == 2 { &sparse.dims[..] } else { &flat };
        let wanted = values.count().saturating_mul(extents.len());
        ensure!(indices.count() == wanted, "there are {} sparse indices, expected {wanted}", indices.count());
        let (mut bytes, mut coordinates) = (vec![0; size], indices.numbers());
        for value in values.bytes().chunks(width) {
            let mut position = 0;
            for (&extent, coordinate) in extents.iter().zip(coordinates.by_ref()) {
                let index = coordinate.as_i64();
                ensure!(
                    (0..extent).contains(&index),
                    "sparse index {index} is out of range for size {extent}"
                );
                position = position * extent as usize + index as usize;
            }
            bytes[position * width..][..width].copy_from_slice(value);
        }
        Ok(whole(element, &sparse.dims, bytes.into())?.attribute(context))
    }

    /// A byte for each element of a type that has fewer bits. The file has one stream of them, from the low bits up.
    pub fn unpacked(&mut self, tensor: &TensorProto, element: Element) -> Result<Vec<u8>> {
        let count = byte_size(Element::U8, &tensor.dims)?;
        let is_listed = !tensor.is_external && tensor.raw_data.is_empty();
        // In a list of integers, an element never straddles two.
        let stride = if is_listed && element.bits() == 6 { 8 } else { element.bits() as usize };
        let wanted = count.saturating_mul(stride).div_ceil(8);
        let bytes = self.data(tensor, Element::U8, wanted)?;
        ensure!(
            bytes.len() == wanted,
            "the data has {} bytes, expected {wanted} for {count} values",
            bytes.len()
        );
        let (bytes, mask): (&[u8], _) = (&bytes, u8::MAX >> (8 - element.bits()));
        let code = |bit: usize| {
            let pair = u16::from_le_bytes([bytes[bit / 8], bytes[(bit + stride - 1) / 8]]);
            (pair >> (bit % 8)) as u8 & mask
        };
        Ok((0..count).map(|position| code(position * stride)).collect())
    }

    fn constant(&mut self, tensor: &TensorProto, element: Element) -> Result<Constant> {
        if element.is_narrow() && element.bits() < 8 {
            return whole(element, &tensor.dims, self.unpacked(tensor, element)?.into());
        }
        whole(element, &tensor.dims, self.data(tensor, element, byte_size(element, &tensor.dims)?)?)
    }

    /// `size` is the number of bytes that the tensor's shape calls for.
    fn data(&mut self, tensor: &TensorProto, element: Element, size: usize) -> Result<Bytes> {
        Ok(if tensor.is_external {
            self.external.read(&tensor.external_data, size)?
        } else if tensor.raw_data.is_empty() {
            typed_data(tensor, element).into()
        } else {
            self.shared(&tensor.raw_data)
        })
    }

    /// Decoding leaves raw data where it is in the file, so this finds it there by its address.
    fn shared(&self, raw: &[u8]) -> Bytes {
        let start = raw.as_ptr().addr().wrapping_sub(self.model_file.as_ptr().addr());
        self.model_file.slice(start..start.saturating_add(raw.len())).unwrap_or_else(|| raw.to_vec().into())
    }
}

/// Reads a file that holds one tensor, as in ONNX's test data.
pub(crate) fn read_tensor(path: &Path) -> Result<Array> {
    let file = Bytes::open(path).map_err(|error| output::cannot_read(path, &error))?;
    let tensor = TensorProto::decode(prost::bytes::Bytes::from_owner(file.clone())).ok();
    let known = tensor.and_then(|tensor| Some((Element::from_onnx(tensor.element.into())?, tensor)));
    let (element, tensor) =
        known.ok_or_else(|| invalid!("{}: is not an ONNX tensor of numbers or strings", path.display()))?;
    if element == Element::String {
        let array = strings(&tensor).and_then(|texts| Array::of_texts(tensor.dims.clone(), texts));
        return array.map_err(|error| error.about(path.display()));
    }
    let constant = TensorReader::new(file, path)
        .constant(&tensor, element)
        .map_err(|error| error.about(path.display()))?;
    let mut data = constant.bytes().to_vec();
    if cfg!(target_endian = "big") {
        data.chunks_mut(element.bytes()).for_each(<[u8]>::reverse);
    }
    Ok(Array { onnx_type: element.onnx_number(), shape: tensor.dims, data })
}

fn strings(tensor: &TensorProto) -> Result<Vec<&str>> {
    let (found, wanted) = (tensor.string_data.len(), byte_size(Element::U8, &tensor.dims)?);
    ensure!(found == wanted, "there are {found} strings, expected {wanted} for shape {:?}", tensor.dims);
    let texts = tensor.string_data.iter().enumerate();
    texts.map(|(n, bytes)| str::from_utf8(bytes).map_err(|_| invalid!("string {n} is not UTF-8"))).collect()
}

fn byte_size(element: Element, dims: &[i64]) -> Result<usize> {
    let size = dims.iter().try_fold(element.bytes(), |size, &dim| size.checked_mul(dim.try_into().ok()?));
    size.ok_or_else(|| invalid!("the shape {dims:?} is negative or too large"))
}

fn whole(element: Element, dims: &[i64], bytes: Bytes) -> Result<Constant> {
    let (found, wanted) = (bytes.len(), byte_size(element, dims)?);
    Constant::from_bytes(element, dims, bytes).ok_or_else(|| {
        invalid!("the data has {found} bytes, expected {wanted} for {element} of shape {dims:?}")
    })
}

fn type_only(context: Context, element: i32, dims: &[i64]) -> Result<Attribute> {
    ensure!(element != 0, "the tensor has no element type");
    ensure!(dims.iter().all(|&dim| dim >= 0), "the shape {dims:?} is negative");
    Ok(types::element_type(context, element.into()).tensor(dims.iter().map(|&dim| Some(dim))).attribute())
}

/// Narrow elements, and the bits of small floats, are stored in the low bytes of a wider integer.
fn typed_data(tensor: &TensorProto, element: Element) -> Vec<u8> {
    fn low_bytes<const N: usize>(words: impl Iterator<Item = [u8; N]>, width: usize) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(words.size_hint().0 * width);
        words.for_each(|word| bytes.extend_from_slice(&word[..width]));
        bytes
    }
    let width = element.bytes();
    match element {
        Element::F32 => low_bytes(tensor.float_data.iter().map(|x| x.to_le_bytes()), width),
        Element::F64 => low_bytes(tensor.double_data.iter().map(|x| x.to_le_bytes()), width),
        Element::I64 => low_bytes(tensor.int64_data.iter().map(|x| x.to_le_bytes()), width),
        Element::U32 | Element::U64 => low_bytes(tensor.uint64_data.iter().map(|x| x.to_le_bytes()), width),
        _ => low_bytes(tensor.int32_data.iter().map(|x| x.to_le_bytes()), width),
    }
}
