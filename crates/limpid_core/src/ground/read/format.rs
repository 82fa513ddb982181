//! The formats of heightmaps, by their extensions.

use std::path::Path;

use super::SampleType;
use crate::files::without_gzip;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    AsciiGrid,
    Exr,
    Hgt,
    Png,
    /// With the type of its samples, if the extension gives that.
    Raw(Option<SampleType>),
    Tiff,
}

impl Format {
    pub(super) const REMEDY: &str =
        "use a .png, .raw, .r8, .r16, .r32, .exr, .tif, .tiff, .hgt or .asc file, gzipped or not; unpack a .zip";

    pub(super) fn of(path: &Path) -> Option<Self> {
        match without_gzip(path).extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "asc" => Some(Self::AsciiGrid),
            "exr" => Some(Self::Exr),
            "hgt" => Some(Self::Hgt),
            "png" => Some(Self::Png),
            "raw" | "r16" => Some(Self::Raw(None)),
            "r8" => Some(Self::Raw(Some(SampleType::U8))),
            "r32" | "f32" => Some(Self::Raw(Some(SampleType::F32))),
            "tif" | "tiff" => Some(Self::Tiff),
            _ => None,
        }
    }

    /// The name of an ASCII grid's coordinate system, or of a GeoTIFF's external mask.
    pub(super) fn name_beside(self, path: &Path) -> Option<String> {
        let path = match self {
            Self::AsciiGrid => without_gzip(path).with_extension("prj"),
            Self::Tiff => without_gzip(path).with_added_extension("msk"),
            _ => return None,
        };
        Some(path.file_name()?.to_string_lossy().into_owned())
    }
}
