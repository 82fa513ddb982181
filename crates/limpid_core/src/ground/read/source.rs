//! The file being read, with the checks and errors that all formats share.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::Path;

use glam::UVec2;

use super::HeightmapLayout;
use crate::memory::can_allocate;
use crate::{Heightmap, InputError, OutOfRange};

/// The remedy for a damaged file.
pub(super) const RESTORE: &str = "export or download it again";
/// The remedy for a file past [`Heightmap::MAX_SIDE`].
pub(super) const SHRINK: &str = "crop it, or resample it to larger cells";

/// A file that is not empty, and a layout that is valid in itself.
pub(super) struct Source<'a> {
    pub path: &'a Path,
    pub layout: HeightmapLayout,
    /// The length of the file.
    pub bytes: u64,
}

impl<'a> Source<'a> {
    pub(super) fn new(path: &'a Path, layout: HeightmapLayout) -> Result<Self, InputError> {
        let source = Self { path, layout, bytes: 0 };
        check_layout(layout).map_err(|error| source.refuse(error.to_string(), format!("correct `{}`", error.field)))?;
        let metadata = fs::metadata(path).map_err(|error| source.unreadable(error))?;
        if !metadata.is_file() {
            return Err(source.refuse("is not a regular file", "name a heightmap file"));
        }
        if metadata.len() == 0 {
            return Err(source.refuse("is empty", RESTORE));
        }
        Ok(Self { bytes: metadata.len(), ..source })
    }

    pub(super) fn open(&self) -> Result<BufReader<File>, InputError> {
        File::open(self.path).map(BufReader::new).map_err(|error| self.unreadable(error))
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
        self.refuse(format!("cannot be read: {error}"), "check the path and permissions")
    }

    /// The error for a file that the decoder of `format` gave up on.
    pub(super) fn damaged(&self, format: &str, error: impl Display) -> InputError {
        // A decoder may quote a whole tag.
        self.refuse(format!("is truncated, damaged or not {format} ({:.200})", error.to_string()), RESTORE)
    }
}

fn check_layout(layout: HeightmapLayout) -> Result<(), OutOfRange> {
    for side in layout.samples.iter().flat_map(UVec2::to_array) {
        OutOfRange::check("samples", side as f32, 2.0..=Heightmap::MAX_SIDE as f32)?;
    }
    for height in layout.heights.into_iter().flatten() {
        OutOfRange::check("heights", height, -Heightmap::MAX_HEIGHT..=Heightmap::MAX_HEIGHT)?;
    }
    Ok(())
}
