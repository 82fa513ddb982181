//! Where the readers get their files: from the disk, or from memory on platforms that have no paths.

#[cfg(feature = "readers")]
mod contents;

use std::io::{self, ErrorKind};
use std::path::Path;

#[cfg(feature = "readers")]
pub(crate) use contents::{Contents, Stream, is_named_gzip, without_gzip};

/// The files that a reader can see.
#[derive(Clone, Copy)]
pub(crate) enum Files<'a> {
    Disk,
    /// The names and the bytes of files that lie in one folder.
    Memory(&'a [(&'a str, &'a [u8])]),
}

impl<'a> Files<'a> {
    /// The length of a regular file.
    pub(crate) fn length(self, path: &Path) -> io::Result<u64> {
        if let Some(bytes) = self.held(path)? {
            return Ok(bytes.len() as u64);
        }
        let metadata = path.metadata()?;
        if metadata.is_file() { Ok(metadata.len()) } else { Err(io::Error::other("it is not a regular file")) }
    }

    /// The bytes of a file in memory. It is `None` on disk.
    fn held(self, path: &Path) -> io::Result<Option<&'a [u8]>> {
        let Self::Memory(files) = self else { return Ok(None) };
        let found = files.iter().find(|(name, _)| Path::new(name).file_name() == path.file_name());
        found.map(|&(_, bytes)| Some(bytes)).ok_or(ErrorKind::NotFound.into())
    }
}
