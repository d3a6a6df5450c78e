//! NumPy's `.npy` files.

use std::path::Path;

use itertools::Itertools;

use crate::error::{Result, bug, ensure, invalid, unsupported};
use crate::ffi::{Array, Bytes};
use crate::ir::{Element, Number};
use crate::output;

const MAGIC: &[u8] = b"\x93NUMPY";
const HEADER_ALIGNMENT: usize = 64;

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

const NATIVE_ORDER: char = if cfg!(target_endian = "big") { '>' } else { '<' };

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

pub(crate) fn parse(file: &[u8]) -> Result<Array> {
    let (header, data) = split(file).ok_or_else(|| invalid!("is not a .npy file, or is cut short"))?;
    let header: String = header.chars().filter(|c| !c.is_whitespace()).collect::<String>().replace('"', "'");
    let field = |start: &str, end: char| Some(header.split_once(start)?.1.split_once(end)?.0);
    let shape =
        field("'shape':(", ')').and_then(parse_shape).ok_or_else(|| invalid!("has no valid shape"))?;
    let dtype = field("'descr':'", '\'').unwrap_or("a record");
    let known = DTYPES.iter().find(|known| known.0 == dtype.trim_start_matches(['<', '>', '|', '=']));
    let &(_, element) =
        known.ok_or_else(|| unsupported!("has the dtype {dtype:?}, expected numbers or bool"))?;
    let bytes = shape.iter().try_fold(element.bytes(), |bytes, &size| bytes.checked_mul(size as usize));
    ensure!(
        bytes == Some(data.len()),
        "has {} bytes of data, which does not fit the shape {shape:?} of {element}",
        data.len()
    );
    let is_column_major = header.contains("'fortran_order':True");
    let mut data = if is_column_major { to_row_major(data, &shape, element.bytes()) } else { data.to_vec() };
    if dtype.starts_with(['<', '>']) && !dtype.starts_with(NATIVE_ORDER) {
        data.chunks_exact_mut(element.bytes()).for_each(<[u8]>::reverse);
    }
    Ok(Array { onnx_type: element.onnx_number(), shape, data })
}

fn split(file: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match file.strip_prefix(MAGIC)? {
        [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(length as usize)?;
    Some((std::str::from_utf8(header).ok()?, data))
}

fn parse_shape(text: &str) -> Option<Vec<i64>> {
    text.split_terminator(',').map(|size| size.parse().ok().filter(|&size| size >= 0)).collect()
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
    let order = if element.bytes() == 1 { '|' } else { NATIVE_ORDER };
    let shape = array.shape.iter().map(|size| format!("{size},")).join(" ");
    let header = format!("{{'descr': '{order}{dtype}', 'fortran_order': False, 'shape': ({shape}), }}");
    let (version, length_bytes) = ([1, 0], size_of::<u16>());
    let start = MAGIC.len() + version.len() + length_bytes;
    let padded = (start + header.len() + 1).next_multiple_of(HEADER_ALIGNMENT) - start - 1;
    let header = format!("{header:padded$}\n");
    let length = (header.len() as u16).to_le_bytes();
    output::write_parts(path, &[MAGIC, &version, &length, header.as_bytes(), &array.data])
}
