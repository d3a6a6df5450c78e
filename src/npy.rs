//! NumPy's `.npy` files.

use std::path::Path;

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

/// An array of numbers has two. npyz takes exponential time over nested ones.
const MAX_HEADER_BRACKETS: usize = 8;

/// The elements of an array, or none if their type is not one of ours.
pub(crate) fn numbers(array: &Array) -> impl Iterator<Item = Number> {
    Element::from_onnx(array.onnx_type).into_iter().flat_map(|element| {
        array.data.chunks_exact(element.bytes()).map(move |native| match cfg!(target_endian = "big") {
            true => element.decode(&native.iter().rev().copied().collect::<Vec<_>>()),
            false => element.decode(native),
        })
    })
}

pub(crate) fn read(path: &Path) -> Result<Array> {
    let file = Bytes::open(path).map_err(|error| output::cannot_read(path, &error))?;
    parse(&file).map_err(|error| error.about(path.display()))
}

pub(crate) fn parse(mut file: &[u8]) -> Result<Array> {
    ensure!(
        header_brackets(file) <= MAX_HEADER_BRACKETS,
        "has a record dtype or a damaged header, expected numbers or bool"
    );
    // npyz reads the header, which leaves `file` at the data. That stays raw bytes of any element type.
    let header = NpyHeader::from_reader(&mut file).map_err(|error| {
        let cause = output::describe(&error);
        invalid!("is not a .npy file, or is cut short: {}", cause.lines().next().unwrap_or_default())
    })?;
    let DType::Plain(dtype) = header.dtype() else {
        return Err(unsupported!("has a record dtype, expected numbers or bool"));
    };
    let name = dtype.to_string();
    let known = DTYPES.iter().find(|known| known.0 == &name[1..]);
    let &(_, element) =
        known.ok_or_else(|| unsupported!("has the dtype {name:?}, expected numbers or bool"))?;
    let shape: Option<Vec<i64>> = header.shape().iter().map(|&size| size.try_into().ok()).collect();
    let shape = shape.ok_or_else(|| invalid!("has no valid shape"))?;
    let bytes = shape.iter().try_fold(element.bytes(), |bytes, &size| bytes.checked_mul(size as usize));
    ensure!(
        bytes == Some(file.len()),
        "has {} bytes of data, which does not fit the shape {shape:?} of {element}",
        file.len()
    );
    let mut data = match header.order() {
        Order::C => file.to_vec(),
        Order::Fortran => to_row_major(file, &shape, element.bytes()),
    };
    if ![Endianness::of_machine(), Endianness::Irrelevant].contains(&dtype.endianness()) {
        data.chunks_exact_mut(element.bytes()).for_each(<[u8]>::reverse);
    }
    Ok(Array { onnx_type: element.onnx_number(), shape, data })
}

fn header_brackets(file: &[u8]) -> usize {
    let (length, rest) = match file.strip_prefix(b"\x93NUMPY") {
        Some([1, _, a, b, rest @ ..]) => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        Some([_, _, a, b, c, d, rest @ ..]) => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        _ => return 0,
    };
    rest.iter().take(length as usize).filter(|byte| b"([{".contains(byte)).count()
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

pub(crate) fn write(path: &Path, array: &Array) -> Result<()> {
    let known = DTYPES.iter().find(|known| known.1.onnx_number() == array.onnx_type);
    let &(dtype, element) = known.ok_or_else(|| bug!("element type {} has no dtype", array.onnx_type))?;
    let order = if element.bytes() == 1 { Endianness::Irrelevant } else { Endianness::of_machine() };
    let dtype = DType::Plain(format!("{order}{dtype}").parse().map_err(|error| bug!("{error}"))?);
    let shape: Vec<u64> = array.shape.iter().map(|&size| size as u64).collect();
    let header =
        WriteOptions::new_header_only().dtype(dtype).shape(&shape).writer(Vec::new()).write_header_only();
    output::write_parts(path, &[&header.map_err(|error| bug!("{error}"))?, &array.data])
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
