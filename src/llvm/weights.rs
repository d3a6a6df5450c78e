//! Writes the weights straight to an object file. LLVM would hold several copies of them.

use super::Architecture;
use super::elf::LargeData;
use crate::error::{Result, bug, invalid};
use crate::ffi::{Attribute, AttributeKind, Block, Bytes, Op};
use crate::ir::TensorType;
use crate::output::Scratch;

const PREFIX: &str = "weights_";
const OBJECT_FILE: &str = "weights.o";
const CHUNK_BYTES: usize = 4 << 20;

/// x86-64's name for large constants. On every target, `link` puts it after all else.
pub(super) const SECTION: &str = ".lrodata";

struct Weight {
    symbol: String,
    /// Little-endian; a single element if it repeats.
    value: Attribute,
    element_bytes: usize,
    bytes: usize,
    offset: usize,
}

#[derive(Default)]
pub(super) struct Weights {
    weights: Vec<Weight>,
    alignment: usize,
}

impl Weights {
    /// Removes the weights' values from `module`, and leaves their declarations. Code reaches those through
    /// the GOT, so the weights may be any distance from it.
    pub fn take_from(module: Op) -> Result<Self> {
        let mut taken = Self { weights: Vec::new(), alignment: 1 };
        let mut end = 0_usize;
        for global in
            module.blocks().into_iter().flat_map(Block::ops).filter(|op| op.name() == "llvm.mlir.global")
        {
            let symbol = global.text("sym_name").unwrap_or_default();
            let is_plain = symbol.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            let Some(value) = global.attribute("value").filter(|_| symbol.starts_with(PREFIX) && is_plain)
            else {
                continue;
            };
            let (element_bytes, bytes) = measure(value).map_err(|error| error.at(global.location()))?;
            let alignment = global.attribute("alignment").and_then(Attribute::as_integer).unwrap_or(1);
            let alignment = (alignment as usize).max(element_bytes);
            let offset = end.next_multiple_of(alignment);
            end = offset + bytes;
            taken.alignment = taken.alignment.max(alignment);
            taken.weights.push(Weight { symbol, value, element_bytes, bytes, offset });
            global.remove_attribute("value");
            global.remove_attribute("dso_local");
            global.set_attribute("linkage", module.context().keyword("#llvm.linkage<external>"));
        }
        Ok(taken)
    }

    /// Returns the name of the object file.
    pub fn write(&self, scratch: &Scratch, architecture: Architecture) -> Result<String> {
        let object = LargeData {
            section: SECTION,
            is_writable: false,
            alignment: self.alignment,
            // The last byte keeps an empty weight inside the section.
            bytes: self.weights.last().map_or(0, |last| last.offset + last.bytes) + 1,
            symbols: self.weights.iter().map(|weight| (weight.symbol.as_str(), weight.offset)).collect(),
        };
        object.write(&scratch.path().join(OBJECT_FILE), architecture, |write| {
            let mut end = 0;
            for weight in &self.weights {
                write(&vec![0; weight.offset - end]);
                weight.write(write, architecture.is_big_endian());
                end = weight.offset + weight.bytes;
            }
            write(&[0]);
        })?;
        Ok(OBJECT_FILE.into())
    }
}

impl Weight {
    fn write(&self, write: &mut dyn FnMut(&[u8]), big_endian: bool) {
        let data = self.value.bytes().unwrap_or_default();
        let mut write_chunk = |chunk: &[u8]| {
            if !big_endian {
                return write(chunk);
            }
            let mut swapped = chunk.to_vec();
            swapped.chunks_exact_mut(self.element_bytes).for_each(<[u8]>::reverse);
            write(&swapped);
        };
        if data.len() == self.bytes {
            for chunk in data.chunks(CHUNK_BYTES) {
                write_chunk(chunk);
                Bytes::page_out(chunk);
            }
            return;
        }
        let repeated = data.repeat(self.bytes.min(CHUNK_BYTES) / self.element_bytes);
        for start in (0..self.bytes).step_by(CHUNK_BYTES) {
            write_chunk(&repeated[..CHUNK_BYTES.min(self.bytes - start)]);
        }
    }
}

/// The size in bytes of one element, and of the whole value.
fn measure(value: Attribute) -> Result<(usize, usize)> {
    let ty = if let AttributeKind::Elements(ty) = value.kind() { TensorType::of(ty) } else { None };
    let ty = ty.ok_or_else(|| bug!("a weight is not a tensor of numbers"))?;
    let element_bytes = ty.element.bytes();
    let bytes = ty.shape.iter().flatten().product::<i64>() as usize * element_bytes;
    match value.bytes().map(<[u8]>::len) {
        None => Err(invalid!("a constant's data is elided, so the model can be placed but not compiled")),
        Some(found) if found == bytes || found == element_bytes => Ok((element_bytes, bytes)),
        Some(found) => Err(invalid!("a constant has {found} bytes of data, expected {bytes}")),
    }
}
