//! Hands the weights straight to the assembler. LLVM would hold several copies of them.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};

use crate::error::{Result, bug, invalid};
use crate::ffi::{Attribute, AttributeKind, Block, Bytes, Op};
use crate::ir::TensorType;
use crate::output::{Scratch, cannot_write};

const PREFIX: &str = "weights_";
const DATA_FILE: &str = "weights.bin";
const ASSEMBLY_FILE: &str = "weights.s";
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

    /// Returns the name of the assembly file.
    pub fn write(&self, scratch: &Scratch, big_endian: bool) -> Result<String> {
        let path = scratch.path().join(DATA_FILE);
        let written = File::create(&path).and_then(|file| self.write_data(BufWriter::new(file), big_endian));
        written.map_err(|error| cannot_write(&path, &error))?;
        scratch.write(ASSEMBLY_FILE, self.assembly())?;
        Ok(ASSEMBLY_FILE.into())
    }

    fn write_data(&self, mut file: impl Write, big_endian: bool) -> io::Result<()> {
        let mut end = 0;
        for weight in &self.weights {
            io::copy(&mut io::repeat(0).take((weight.offset - end) as u64), &mut file)?;
            weight.write(&mut file, big_endian)?;
            end = weight.offset + weight.bytes;
        }
        file.flush()
    }

    fn assembly(&self) -> String {
        // Without `.file`, the library would record the random name of a temporary object.
        let mut text = format!(
            ".file \"{ASSEMBLY_FILE}\"\n.section .note.GNU-stack,\"\",%progbits\n\
             .section {SECTION},\"a\",%progbits\n.balign {}\n.Lstart:\n.incbin \"{DATA_FILE}\"\n.byte 0\n",
            self.alignment
        );
        for Weight { symbol, offset, .. } in &self.weights {
            let _infallible =
                writeln!(text, ".globl {symbol}\n.hidden {symbol}\n.set {symbol}, .Lstart + {offset}");
        }
        text
    }
}

impl Weight {
    fn write(&self, file: &mut impl Write, big_endian: bool) -> io::Result<()> {
        let data = self.value.bytes().unwrap_or_default();
        let mut write_chunk = |chunk: &[u8]| {
            if !big_endian {
                return file.write_all(chunk);
            }
            let mut swapped = chunk.to_vec();
            swapped.chunks_exact_mut(self.element_bytes).for_each(<[u8]>::reverse);
            file.write_all(&swapped)
        };
        if data.len() == self.bytes {
            return data
                .chunks(CHUNK_BYTES)
                .try_for_each(|chunk| write_chunk(chunk).map(|()| Bytes::page_out(chunk)));
        }
        let repeated = data.repeat(self.bytes.min(CHUNK_BYTES) / self.element_bytes);
        let mut starts = (0..self.bytes).step_by(CHUNK_BYTES);
        starts.try_for_each(|start| write_chunk(&repeated[..CHUNK_BYTES.min(self.bytes - start)]))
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
