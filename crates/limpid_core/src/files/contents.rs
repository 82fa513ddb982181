//! Finding a file beside another, and opening it whether or not it is gzipped.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use flate2::bufread::MultiGzDecoder;

use super::Files;
use crate::InputError;

/// The first bytes of a gzip file (RFC 1952).
const GZIP_MAGIC: [u8; 3] = [0x1f, 0x8b, 8];

/// An open file.
pub(crate) trait Stream: BufRead + Seek {}

impl<T: BufRead + Seek> Stream for T {}

pub(crate) fn is_named_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// The path that a file would have once unpacked.
pub(crate) fn without_gzip(path: &Path) -> PathBuf {
    if is_named_gzip(path) { path.with_extension("") } else { path.to_owned() }
}

impl<'a> Files<'a> {
    /// The file of this `name` in the folder of `path`, in any letter case. A plain one is preferred to a `.gz`.
    pub(crate) fn beside(self, path: &Path, name: &str) -> Option<PathBuf> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let names: Vec<OsString> = match self {
            Self::Disk => fs::read_dir(folder).ok()?.flatten().map(|entry| entry.file_name()).collect(),
            Self::Memory(files) => files.iter().filter_map(|it| Some(Path::new(it.0).file_name()?.into())).collect(),
        };
        // The greatest, so that the choice among spellings does not hang on the order of the listing.
        let find = |wanted: &str| names.iter().filter(|name| name.eq_ignore_ascii_case(wanted)).max();
        find(name).or_else(|| find(&format!("{name}.gz"))).map(|name| path.with_file_name(name))
    }

    /// A file as it is stored.
    pub(crate) fn contents(self, path: &Path) -> Result<Contents<'a>, InputError> {
        let found = self.held(path).and_then(|bytes| Ok((bytes, self.length(path)?)));
        let (bytes, length) = found.map_err(|error| InputError::unreadable(path, error))?;
        Ok(Contents { path: path.to_owned(), bytes: bytes.map(Cow::Borrowed), length })
    }
}

/// A file that can be opened any number of times.
pub(crate) struct Contents<'a> {
    path: PathBuf,
    /// `None` if they are on disk.
    bytes: Option<Cow<'a, [u8]>>,
    pub length: u64,
}

impl Contents<'_> {
    /// The most bytes that one byte of deflate stands for: a match of 258 in two bits.
    pub(crate) const MAX_DEFLATE_RATIO: u64 = 1032;

    pub(crate) fn open(&self) -> Result<Box<dyn Stream + '_>, InputError> {
        Ok(match &self.bytes {
            Some(bytes) => Box::new(Cursor::new(&bytes[..])),
            None => Box::new(BufReader::new(File::open(&self.path).map_err(|error| self.unreadable(error))?)),
        })
    }

    /// Up to `count` bytes from the start.
    pub(crate) fn start(&self, count: u64) -> Result<Vec<u8>, InputError> {
        let mut bytes = Vec::new();
        self.open()?.take(count).read_to_end(&mut bytes).map_err(|error| self.unreadable(error))?;
        Ok(bytes)
    }

    /// Unpacks a gzip file into memory, and leaves any other as it is. `shrink` is the remedy for one past the limit.
    pub(crate) fn unpacked(self, limit_mib: u64, shrink: &str) -> Result<Self, InputError> {
        if self.start(GZIP_MAGIC.len() as u64)? != GZIP_MAGIC {
            return Ok(self);
        }
        let limit = limit_mib << 20;
        let too_large = || {
            let cause = format!("unpacks to more than {limit_mib} MiB, the limit for this kind of file");
            InputError::new(&self.path, cause, format!("{shrink}; if it is truncated, download it again"))
        };
        let damaged = |error: io::Error| match error.kind() {
            ErrorKind::OutOfMemory => InputError::new(&self.path, "needs more memory to unpack than is free", shrink),
            _ => InputError::new(&self.path, format!("is a truncated or damaged gzip ({error})"), "download it again"),
        };

        // The stated length is that of the last member alone, modulo 4 GiB, and is noise in a truncated file. So it
        // can refuse a file at once, but a file that outruns it is measured before any more of it is kept.
        let stated = stated_length(self.open()?).map_err(damaged)?;
        let mut length = if stated <= Self::MAX_DEFLATE_RATIO * self.length { stated } else { 0 };
        let mut bytes = Vec::new();
        loop {
            if length > limit {
                return Err(too_large());
            }
            bytes.clear();
            bytes.try_reserve_exact(length as usize).map_err(|error| damaged(error.into()))?;
            let mut stream = MultiGzDecoder::new(self.open()?);
            stream.by_ref().take(length).read_to_end(&mut bytes).map_err(damaged)?;
            match io::copy(&mut stream.take(limit + 1 - length), &mut io::sink()).map_err(damaged)? {
                0 => break,
                rest => length += rest,
            }
        }
        Ok(Self { length: bytes.len() as u64, bytes: Some(Cow::Owned(bytes)), path: self.path })
    }

    fn unreadable(&self, error: io::Error) -> InputError {
        InputError::unreadable(&self.path, error)
    }
}

/// The unpacked length in a gzip file's trailer.
fn stated_length(mut file: impl Stream) -> io::Result<u64> {
    let mut trailer = [0; 4];
    file.seek(SeekFrom::End(-4))?;
    file.read_exact(&mut trailer)?;
    Ok(u32::from_le_bytes(trailer).into())
}
