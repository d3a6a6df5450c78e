//! Writes the ELF files that hold no code, so that linking needs no assembler.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;

use itertools::Itertools;
use object::write::StreamingBuffer;
use object::write::elf::{FileHeader, SectionHeader, Sym, Verdef, Writer};
use object::{Endianness, elf};

use super::Architecture;
use crate::error::Result;
use crate::output::cannot_write;

/// An object file of one section, which x86-64's linkers put after all small ones.
pub(super) struct LargeData<'a> {
    pub section: &'a str,
    pub is_writable: bool,
    pub alignment: usize,
    pub bytes: usize,
    /// Hidden symbols, with their offsets.
    pub symbols: Vec<(&'a str, usize)>,
}

/// A symbol of a shared library.
pub(super) struct Export {
    pub name: String,
    pub version: String,
    pub is_data: bool,
    pub size: u64,
}

impl LargeData<'_> {
    /// `fill` passes all of the section's bytes, in pieces, to the function that it is given.
    pub fn write(
        &self,
        path: &Path,
        architecture: Architecture,
        fill: impl FnOnce(&mut dyn FnMut(&[u8])),
    ) -> Result<()> {
        const SHF_X86_64_LARGE: u32 = 0x1000_0000;
        let flags = elf::SHF_ALLOC
            | if self.is_writable { elf::SHF_WRITE } else { 0 }
            | if architecture == Architecture::X86_64 { SHF_X86_64_LARGE } else { 0 };
        write_file(path, |buffer| {
            let mut writer = Writer::new(endianness(architecture), true, buffer);
            writer.reserve_file_header();
            let name = writer.add_section_name(self.section.as_bytes());
            let section = writer.reserve_section_index();
            let offset = writer.reserve(self.bytes, self.alignment);
            // An object without this section asks for an executable stack.
            let stack_note = writer.add_section_name(b".note.GNU-stack");
            writer.reserve_section_index();
            let names = self.symbols.iter().map(|(name, _)| writer.add_string(name.as_bytes())).collect_vec();
            writer.reserve_null_symbol_index();
            for _ in &names {
                writer.reserve_symbol_index(Some(section));
            }
            writer.reserve_symtab_section_index();
            writer.reserve_strtab_section_index();
            writer.reserve_shstrtab_section_index();
            writer.reserve_symtab();
            writer.reserve_strtab();
            writer.reserve_shstrtab();
            writer.reserve_section_headers();

            writer.write_file_header(&file_header(architecture, elf::ET_REL))?;
            writer.pad_until(offset);
            fill(&mut |bytes| writer.write(bytes));
            writer.write_null_symbol();
            for (name, (_, offset)) in names.into_iter().zip(&self.symbols) {
                writer.write_symbol(&Sym {
                    name: Some(name),
                    section: Some(section),
                    st_other: elf::STV_HIDDEN,
                    st_value: *offset as u64,
                    ..global_symbol(elf::STT_NOTYPE)
                });
            }
            writer.write_strtab();
            writer.write_shstrtab();
            writer.write_null_section_header();
            writer.write_section_header(&SectionHeader {
                name: Some(name),
                sh_flags: flags.into(),
                sh_offset: offset as u64,
                sh_size: self.bytes as u64,
                sh_addralign: self.alignment as u64,
                ..EMPTY_SECTION
            });
            writer.write_section_header(&SectionHeader { name: Some(stack_note), ..EMPTY_SECTION });
            writer.write_symtab_section_header(1);
            writer.write_strtab_section_header();
            writer.write_shstrtab_section_header();
            Ok(())
        })
    }
}

/// Writes a library that only a linker can use: it has versioned symbols, and nothing behind them.
pub(super) fn write_stub(
    path: &Path,
    architecture: Architecture,
    soname: &str,
    exports: &[Export],
) -> Result<()> {
    // The first version of a library is its own name.
    let versions =
        [soname].into_iter().chain(exports.iter().map(|export| &*export.version)).unique().collect_vec();
    let numbered = || versions.iter().copied().zip(elf::VER_NDX_GLOBAL..);
    let numbers: std::collections::HashMap<_, _> = numbered().collect();
    write_file(path, |buffer| {
        let mut writer = Writer::new(endianness(architecture), true, buffer);
        writer.reserve_file_header();
        let text_name = writer.add_section_name(b".text");
        let text = writer.reserve_section_index();
        let names =
            exports.iter().map(|export| writer.add_dynamic_string(export.name.as_bytes())).collect_vec();
        let version_names =
            versions.iter().map(|name| writer.add_dynamic_string(name.as_bytes())).collect_vec();
        writer.reserve_null_dynamic_symbol_index();
        for _ in exports {
            writer.reserve_dynamic_symbol_index();
        }
        writer.reserve_dynsym_section_index();
        writer.reserve_dynstr_section_index();
        writer.reserve_gnu_versym_section_index();
        writer.reserve_gnu_verdef_section_index();
        writer.reserve_dynamic_section_index();
        writer.reserve_shstrtab_section_index();
        writer.reserve_dynsym();
        writer.reserve_dynstr();
        writer.reserve_gnu_versym();
        writer.reserve_gnu_verdef(versions.len(), versions.len());
        writer.reserve_dynamic(2);
        writer.reserve_shstrtab();
        writer.reserve_section_headers();

        writer.write_file_header(&file_header(architecture, elf::ET_DYN))?;
        writer.write_null_dynamic_symbol();
        for (name, export) in names.into_iter().zip(exports) {
            let symbol = global_symbol(if export.is_data { elf::STT_OBJECT } else { elf::STT_FUNC });
            writer.write_dynamic_symbol(&Sym {
                name: Some(name),
                section: Some(text),
                st_size: export.size,
                ..symbol
            });
        }
        writer.write_dynstr();
        writer.write_null_gnu_versym();
        exports.iter().for_each(|export| writer.write_gnu_versym(numbers[&*export.version]));
        writer.write_align_gnu_verdef();
        for (&name, (_, index)) in version_names.iter().zip(numbered()) {
            let flags = if index == elf::VER_NDX_GLOBAL { elf::VER_FLG_BASE } else { 0 };
            writer.write_gnu_verdef(&Verdef {
                version: elf::VER_DEF_CURRENT,
                flags,
                index,
                aux_count: 1,
                name,
            });
        }
        writer.write_align_dynamic();
        writer.write_dynamic_string(elf::DT_SONAME, version_names[0])?;
        writer.write_dynamic(elf::DT_NULL, 0)?;
        writer.write_shstrtab();
        writer.write_null_section_header();
        let sh_flags = (elf::SHF_ALLOC | elf::SHF_EXECINSTR).into();
        writer.write_section_header(&SectionHeader { name: Some(text_name), sh_flags, ..EMPTY_SECTION });
        writer.write_dynsym_section_header(0, 1);
        writer.write_dynstr_section_header(0);
        writer.write_gnu_versym_section_header(0);
        writer.write_gnu_verdef_section_header(0);
        writer.write_dynamic_section_header(0);
        writer.write_shstrtab_section_header();
        Ok(())
    })
}

const EMPTY_SECTION: SectionHeader = SectionHeader {
    name: None,
    sh_type: elf::SHT_PROGBITS,
    sh_flags: 0,
    sh_addr: 0,
    sh_offset: 0,
    sh_size: 0,
    sh_link: 0,
    sh_info: 0,
    sh_addralign: 1,
    sh_entsize: 0,
};

fn global_symbol(kind: u8) -> Sym {
    let st_info = elf::STB_GLOBAL << 4 | kind;
    Sym {
        name: None,
        section: None,
        st_info,
        st_other: elf::STV_DEFAULT,
        st_shndx: 0,
        st_value: 0,
        st_size: 0,
    }
}

fn endianness(architecture: Architecture) -> Endianness {
    if architecture.is_big_endian() { Endianness::Big } else { Endianness::Little }
}

fn file_header(architecture: Architecture, e_type: u16) -> FileHeader {
    let e_machine = match architecture {
        Architecture::X86_64 => elf::EM_X86_64,
        Architecture::Aarch64 => elf::EM_AARCH64,
        Architecture::S390x => elf::EM_S390,
    };
    FileHeader { os_abi: elf::ELFOSABI_NONE, abi_version: 0, e_type, e_machine, e_entry: 0, e_flags: 0 }
}

fn write_file(
    path: &Path,
    write: impl FnOnce(&mut StreamingBuffer<BufWriter<File>>) -> object::write::Result<()>,
) -> Result<()> {
    let written = File::create(path).and_then(|file| {
        let mut buffer = StreamingBuffer::new(BufWriter::new(file));
        write(&mut buffer).map_err(io::Error::other)?;
        buffer.flush()
    });
    written.map_err(|error| cannot_write(path, &error))
}
