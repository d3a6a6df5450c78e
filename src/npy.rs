//! NumPy's `.npy` files.

use std::borrow::Cow;
use std::ffi::CStr;
use std::path::Path;

use itertools::Itertools;
use npyz::{DType, Endianness, NpyHeader, Order, WriteOptions, WriterBuilder};

use crate::error::{Result, bug, ensure, invalid, unsupported};
use crate::ffi::{Array, Bytes};
use crate::ir::{Element, Number};
use crate::output;

/// NumPy has no bfloat16 of its own, and saves that of `ml_dtypes` as two raw bytes.
const DTYPES: [(&str, Element); 13] = [
    ("b1", Element::Bool),
    ("i1", Element::I8),
    ("i2", Element::I16),
    ("i4", Element::I32),
    ("i8", Element::I64),
    ("u1", Element::U8),
    ("u2", Element::U16),
    ("u4", Element::U32),
    ("u8", Element::U64),
    ("f2", Element::F16),
    ("V2", Element::BF16),
    ("f4", Element::F32),
    ("f8", Element::F64),
];

/// How NumPy saves the narrow types of `ml_dtypes`. It calls float8_e5m2 `f1`, which is no dtype.
const RAW_BYTE: &str = "V1";

const UTF32_BYTES: usize = 4;

/// An array of numbers has two. npyz takes exponential time over nested ones.
const MAX_HEADER_BRACKETS: usize = 8;

/// The values of an array, or none if they are not numbers that we know.
pub(crate) fn numbers(array: &Array) -> impl Iterator<Item = Number> {
    let element = Element::from_onnx(array.onnx_type).filter(|&element| element != Element::String);
    element.into_iter().flat_map(|element| {
        let by_code = element.values_by_code();
        array.data.chunks_exact(element.bytes()).map(move |native| match &by_code {
            Some(values) => values[usize::from(native[0])],
            None if cfg!(target_endian = "big") => {
                element.decode(&native.iter().rev().copied().collect_vec())
            }
            None => element.decode(native),
        })
    })
}

pub(crate) fn read(path: &Path) -> Result<Array> {
    let file = Bytes::open(path).map_err(|error| output::cannot_read(path, &error))?;
    parse(&file).map_err(|error| error.about(path.display()))
}

pub(crate) fn parse(file: &[u8]) -> Result<Array> {
    const EXPECTED: &str = "expected numbers, bool or strings";
    let (header, rest) = file.split_at(header_length(file));
    ensure!(
        header.iter().filter(|byte| b"([{".contains(byte)).count() <= MAX_HEADER_BRACKETS,
        "has a record dtype or a damaged header, {EXPECTED}"
    );
    // npyz reads only the header. The data stays raw bytes of any element type.
    let header = NpyHeader::from_reader(&*with_valid_dtype(header)).map_err(|error| {
        let cause = output::describe(&error);
        invalid!("is not a .npy file, or is cut short: {}", cause.lines().next().unwrap_or_default())
    })?;
    let DType::Plain(dtype) = header.dtype() else {
        return Err(unsupported!("has a record dtype, {EXPECTED}"));
    };
    let (name, length) = (dtype.to_string(), dtype.size_field() as usize);
    // An element is `length` characters, or one number.
    let (element, unit_bytes, units) = match (DTYPES.iter().find(|known| known.0 == &name[1..]), &name[1..2])
    {
        (Some(&(_, element)), _) => (Some(element), element.bytes(), 1),
        (_, "U") if length > 0 => (Some(Element::String), UTF32_BYTES, length),
        (_, "S") if length > 0 => (Some(Element::String), 1, length),
        (_, "O") => {
            return Err(unsupported!("holds Python objects, {EXPECTED}; save strings with astype(str)"));
        }
        _ if &name[1..] == RAW_BYTE => (None, 1, 1),
        _ => return Err(unsupported!("has the dtype {name:?}, {EXPECTED}")),
    };
    let shape: Option<Vec<i64>> = header.shape().iter().map(|&size| size.try_into().ok()).collect();
    let shape = shape.ok_or_else(|| invalid!("has no valid shape"))?;
    let element_bytes = unit_bytes.saturating_mul(units);
    let bytes = shape.iter().try_fold(element_bytes, |bytes, &size| bytes.checked_mul(size as usize));
    ensure!(
        bytes == Some(rest.len()),
        "has {} bytes of data, which does not fit the shape {shape:?} of {}",
        rest.len(),
        element.map_or(name, |element| element.to_string())
    );
    let mut data = match header.order() {
        Order::C => rest.to_vec(),
        Order::Fortran => to_row_major(rest, &shape, element_bytes),
    };
    if ![Endianness::of_machine(), Endianness::Irrelevant].contains(&dtype.endianness()) {
        data.chunks_exact_mut(unit_bytes).for_each(<[u8]>::reverse);
    }
    if element == Some(Element::String) {
        let texts: Vec<_> =
            data.chunks_exact(element_bytes).map(|text| unpadded(text, unit_bytes)).try_collect()?;
        return Array::of_texts(shape, texts);
    }
    Ok(Array { onnx_type: element.map_or(Array::UNTYPED, Element::onnx_number), shape, data })
}

/// With the magic number. If there is none, enough for npyz to say so.
fn header_length(file: &[u8]) -> usize {
    let (length, rest) = match file.strip_prefix(b"\x93NUMPY") {
        Some([1, _, a, b, rest @ ..]) => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        Some([_, _, a, b, c, d, rest @ ..]) => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        _ => return file.len().min(8),
    };
    file.len() - rest.len().saturating_sub(length as usize)
}

/// See `RAW_BYTE`.
fn with_valid_dtype(header: &[u8]) -> Cow<'_, [u8]> {
    match header.windows(5).position(|word| word == b"'<f1'" || word == b"'>f1'") {
        Some(start) => [&header[..start + 2], RAW_BYTE.as_bytes(), &header[start + 4..]].concat().into(),
        None => header.into(),
    }
}

/// The UTF-8 of one of NumPy's strings, which is bytes or UTF-32 with NULs after it.
fn unpadded(padded: &[u8], unit_bytes: usize) -> Result<Vec<u8>> {
    let mut text = match unit_bytes {
        UTF32_BYTES => {
            let characters =
                padded.as_chunks().0.iter().map(|&unit| char::from_u32(u32::from_ne_bytes(unit)));
            let text: Option<String> = characters.collect();
            text.ok_or_else(|| invalid!("has a string that is not Unicode"))?.into_bytes()
        }
        _ => padded.to_vec(),
    };
    text.truncate(text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
    Ok(text)
}

fn to_row_major(data: &[u8], shape: &[i64], element_bytes: usize) -> Vec<u8> {
    let mut reordered = vec![0; data.len()];
    for (mut rest, element) in data.chunks_exact(element_bytes).enumerate() {
        let mut position = 0;
        for &size in shape {
            position = position * size as usize + rest % size as usize;
            rest /= size as usize;
        }
        reordered[position * element_bytes..][..element_bytes].copy_from_slice(element);
    }
    reordered
}

/// The dtype and the data of an array of `str`.
fn padded(texts: &[&CStr]) -> (String, Vec<u8>) {
    let texts = texts.iter().map(|text| text.to_string_lossy()).collect_vec();
    let length = texts.iter().map(|text| text.chars().count()).fold(1, usize::max);
    let units = texts.iter().flat_map(|text| text.chars().map(u32::from).pad_using(length, |_| 0));
    (format!("U{length}"), units.flat_map(u32::to_ne_bytes).collect())
}

pub(crate) fn write(path: &Path, array: &Array) -> Result<()> {
    let element = Element::from_onnx(array.onnx_type);
    let element = element.ok_or_else(|| bug!("element type {} has no dtype", array.onnx_type))?;
    let strings = array.texts().map(|texts| padded(&texts));
    let (dtype, data) = match &strings {
        Some((dtype, data)) => (dtype.as_str(), data),
        None => {
            (DTYPES.iter().find(|known| known.1 == element).map_or(RAW_BYTE, |known| known.0), &array.data)
        }
    };
    let order = if element.bytes() == 1 { Endianness::Irrelevant } else { Endianness::of_machine() };
    let dtype = DType::Plain(format!("{order}{dtype}").parse().map_err(|error| bug!("{error}"))?);
    let shape: Vec<u64> = array.shape.iter().map(|&size| size as u64).collect();
    let header =
        WriteOptions::new_header_only().dtype(dtype).shape(&shape).writer(Vec::new()).write_header_only();
    output::write_parts(path, &[&header.map_err(|error| bug!("{error}"))?, data])
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn damaged_headers_are_refused() {
        let cases = [
            ("(9999999999999, 9999999999999)", "does not fit the shape"),
            ("(-1,)", "cannot be negative"),
            ("(1,,)", "syntax error"),
            (&"[".repeat(100), "damaged header"),
        ];
        for (shape, cause) in cases {
            let header = format!("{{'descr': '<f4', 'fortran_order': False, 'shape': {shape}}}\n");
            let length = (header.len() as u16).to_le_bytes();
            let file = [b"\x93NUMPY\x01\x00", &length[..], header.as_bytes(), &[0; 4]].concat();
            let message = parse(&file).map(drop).unwrap_err().message;
            assert!(message.contains(cause), "{message}");
        }
    }
}
