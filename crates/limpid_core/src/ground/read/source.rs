//! The file being read, with the checks and errors that all formats share.

use std::cell::RefCell;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use glam::UVec2;

use super::HeightmapLayout;
use super::format::Format;
use crate::files::{Contents, Files, Stream, is_named_gzip};
use crate::memory::can_allocate;
use crate::{Guess, Heightmap, InputError};

/// The most that a gzipped file may unpack to, in MiB: the largest heightmap as floats, with room for a header.
const MAX_UNPACKED_MIB: u64 = 1100;
/// The remedy for a damaged file.
pub(super) const RESTORE: &str = "export or download it again";
/// The remedy for a file past [`Heightmap::MAX_SIDE`].
pub(super) const SHRINK: &str = "crop it, or resample it to larger cells";

/// A file that is not empty, and a layout that is valid in itself.
pub(super) struct Source<'a> {
    pub path: &'a Path,
    pub layout: HeightmapLayout,
    pub format: Format,
    files: Files<'a>,
    contents: Contents<'a>,
    guesses: RefCell<Vec<Guess>>,
}

impl<'a> Source<'a> {
    pub(super) fn new(files: Files<'a>, path: &'a Path, layout: HeightmapLayout) -> Result<Self, InputError> {
        let refuse = |cause: &str, remedy: &str| InputError::new(path, cause, remedy);
        layout.validate().map_err(|error| refuse(&error.to_string(), &format!("correct `{}`", error.field)))?;
        let format = Format::of(path);
        let format = format.ok_or_else(|| refuse("does not have the extension of a heightmap", Format::REMEDY))?;
        let (is_raw, is_picture) = (matches!(format, Format::Raw(_)), matches!(format, Format::Png | Format::Tiff));
        for (key, is_misplaced, kind) in [
            ("encoding", layout.encoding.is_some() && !is_picture, "a PNG or a TIFF"),
            ("sample_type", layout.sample_type.is_some() && !is_raw, "a RAW file"),
            ("byte_order", layout.byte_order.is_some() && !is_raw, "a RAW file"),
        ] {
            if is_misplaced {
                return Err(refuse(&format!("is not {kind}, so `{key}` has no effect"), &format!("remove `{key}`")));
            }
        }
        Self::of_format(files, path, layout, format)
    }

    fn of_format(
        files: Files<'a>,
        path: &'a Path,
        layout: HeightmapLayout,
        format: Format,
    ) -> Result<Self, InputError> {
        let mut contents = files.contents(path)?;
        // Bare samples may start as a gzip file does by chance.
        if is_named_gzip(path) || !matches!(format, Format::Raw(_)) {
            contents = contents.unpacked(MAX_UNPACKED_MIB, SHRINK)?;
        }
        if contents.length == 0 {
            return Err(InputError::new(path, "is empty", RESTORE));
        }
        Ok(Self { path, layout, format, files, contents, guesses: RefCell::default() })
    }

    /// The file that belongs with this one, if it exists.
    pub(super) fn path_beside(&self) -> Option<PathBuf> {
        self.files.beside(self.path, &self.format.name_beside(self.path)?)
    }

    /// Another file of the same format.
    pub(super) fn companion(&self, path: &'a Path) -> Result<Self, InputError> {
        Self::of_format(self.files, path, self.layout, self.format)
    }

    /// The text of the small file that belongs with this one, if it exists.
    pub(super) fn text_beside(&self) -> Result<Option<String>, InputError> {
        const MAX_MIB: u64 = 1;
        let Some(path) = self.path_beside() else { return Ok(None) };
        let bytes = self.files.contents(&path)?.unpacked(MAX_MIB, "remove it")?.start(MAX_MIB << 20)?;
        Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
    }

    /// In bytes, once unpacked.
    pub(super) fn length(&self) -> u64 {
        self.contents.length
    }

    pub(super) fn open(&self) -> Result<Box<dyn Stream + '_>, InputError> {
        self.contents.open()
    }

    /// Records something that had to be assumed.
    pub(super) fn guess(&self, rule: &'static str, cause: impl Into<String>, remedy: impl Into<String>) {
        self.guesses.borrow_mut().push(Guess { rule, cause: cause.into(), remedy: remedy.into() });
    }

    pub(super) fn into_guesses(self) -> Vec<Guess> {
        self.guesses.into_inner()
    }

    /// The size that a header states, if it is within the limits and agrees with the layout.
    pub(super) fn check_samples(&self, columns: u64, rows: u64) -> Result<UVec2, InputError> {
        let has = format!("has {columns} × {rows} samples");
        if columns.max(rows) > u64::from(Heightmap::MAX_SIDE) {
            return Err(self.refuse(format!("{has}, but the limit is {} along a side", Heightmap::MAX_SIDE), SHRINK));
        }
        if columns.min(rows) < 2 {
            return Err(self.refuse(format!("{has}, but ground needs 2 × 2 or more"), "export a larger area"));
        }
        let samples = UVec2::new(columns as u32, rows as u32);
        match self.layout.samples {
            Some(given) if given != samples => Err(self.refuse(
                format!("{has}, but `samples` is {given}"),
                format!("remove `samples`, or set it to {samples}"),
            )),
            _ => Ok(samples),
        }
    }

    /// Refuses a file whose decoding takes more memory than there is to be had. A decoder would abort instead.
    pub(super) fn check_memory(&self, bytes: u64) -> Result<(), InputError> {
        let refuse = || self.refuse(format!("needs {} MiB to decode, which is not free", bytes >> 20), SHRINK);
        can_allocate(bytes).then_some(()).ok_or_else(refuse)
    }

    pub(super) fn refuse(&self, cause: impl Into<String>, remedy: impl Into<String>) -> InputError {
        InputError::new(self.path, cause, remedy)
    }

    pub(super) fn unreadable(&self, error: io::Error) -> InputError {
        InputError::unreadable(self.path, error)
    }

    /// The error for a file that the decoder of `format` gave up on.
    pub(super) fn damaged(&self, format: &str, error: impl Display) -> InputError {
        // A decoder may quote a whole tag.
        self.refuse(format!("is truncated, damaged or not {format} ({:.200})", error.to_string()), RESTORE)
    }
}
