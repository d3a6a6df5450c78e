//! Shared bytes, in memory or in a mapped file.

use std::fs::File;
use std::io::{self, Read};
use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::{Arc, Mutex, Weak};

use memmap2::{Mmap, UncheckedAdvice};

enum Backing {
    Owned(Vec<u8>),
    Mapped(Mmap),
}

/// Cloning and slicing copy nothing.
#[derive(Clone)]
pub(crate) struct Bytes {
    storage: Arc<Backing>,
    range: Range<usize>,
}

/// MLIR hands weights back as plain slices, so this is how we tell which ones are mapped.
static MAPPINGS: Mutex<Vec<Weak<Backing>>> = Mutex::new(Vec::new());

impl Bytes {
    /// Maps a file, or reads it if it cannot be mapped, as with a pipe.
    pub fn open(path: &Path) -> io::Result<Bytes> {
        let mut file = File::open(path)?;
        // SAFETY: the mapping is only read. Like any compiler, we take it that inputs stay unchanged.
        let Ok(mapping) = (unsafe { Mmap::map(&file) }) else {
            let mut content = Vec::new();
            file.read_to_end(&mut content)?;
            return Ok(content.into());
        };
        let bytes = Bytes { range: 0..mapping.len(), storage: Arc::new(Backing::Mapped(mapping)) };
        if let Ok(mut mappings) = MAPPINGS.lock() {
            mappings.retain(|mapping| mapping.strong_count() > 0);
            mappings.push(Arc::downgrade(&bytes.storage));
        }
        Ok(bytes)
    }

    /// `None` if the range is out of bounds.
    pub fn slice(&self, range: Range<usize>) -> Option<Bytes> {
        self.get(range.clone())?;
        let start = self.range.start;
        Some(Bytes { storage: Arc::clone(&self.storage), range: start + range.start..start + range.end })
    }

    /// Gives back the memory under `data` if it lies in a mapped file. It stays readable.
    pub fn page_out(data: &[u8]) {
        let Ok(mappings) = MAPPINGS.lock() else { return };
        for storage in mappings.iter().filter_map(Weak::upgrade) {
            if let Backing::Mapped(mapping) = &*storage
                && mapping.as_ptr_range().contains(&data.as_ptr())
            {
                let offset = data.as_ptr().addr() - mapping.as_ptr().addr();
                // SAFETY: the mapping is never written, so its pages come back unchanged from the file.
                let _only_a_hint =
                    unsafe { mapping.unchecked_advise_range(UncheckedAdvice::DontNeed, offset, data.len()) };
            }
        }
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(content: Vec<u8>) -> Self {
        Bytes { range: 0..content.len(), storage: Arc::new(Backing::Owned(content)) }
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match &*self.storage {
            Backing::Owned(content) => &content[self.range.clone()],
            Backing::Mapped(mapping) => &mapping[self.range.clone()],
        }
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}
