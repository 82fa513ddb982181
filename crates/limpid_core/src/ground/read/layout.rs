//! What a heightmap's file may leave unsaid.

use glam::{UVec2, Vec2};

use super::units::FOOT;
use crate::{Heightmap, OutOfRange, choices};

/// What a heightmap file may leave unsaid. The fields mirror the keys of a scene's `[terrain]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "reflect", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
pub struct HeightmapLayout {
    /// Columns and rows. A RAW file needs them unless it is square; any other file must agree with them.
    pub samples: Option<UVec2>,
    /// The step between samples along x and z, m. It overrides the file's. With neither, the step is 1 m.
    pub cell: Option<Vec2>,
    /// The heights that 0 and 65,535 (or 255, or 1.0) stand for, in `height_unit` or else metres. A file that holds
    /// its own heights must lie within them.
    pub heights: Option<[f32; 2]>,
    /// A value, as the file stores it, that stands for no ground. The file's own mark holds as well.
    pub no_data: Option<f32>,
    /// The unit of the file's heights. It overrides the file's.
    pub height_unit: Option<HeightUnit>,
    /// The edge that the file starts from. By default it is the north, unless the file says otherwise.
    pub first_row: Option<FirstRow>,
    /// How the heights are packed into the colours of a PNG or a TIFF.
    pub encoding: Option<HeightEncoding>,
    /// What a RAW file's samples are. By default that follows from its extension, its length and its bytes.
    pub sample_type: Option<SampleType>,
    /// The order of the bytes in a RAW file's samples. By default it is the one that gives smooth ground.
    pub byte_order: Option<ByteOrder>,
    /// The slope of the bed to make where the file stores the sea as 0 or as no-data, and 0 to make none.
    /// By default a bed of 1 in 50 is made if the file looks like such a coast, and if `has_sea_at_zero` allows.
    pub sea_slope: Option<f32>,
    /// Whether an ocean will lie at the file's height 0. By default that is assumed of a map, which has heights of
    /// its own, and not of a picture or a RAW file.
    pub has_sea_at_zero: Option<bool>,
}

impl HeightmapLayout {
    pub(super) fn validate(self) -> Result<(), OutOfRange> {
        for side in self.samples.iter().flat_map(UVec2::to_array) {
            OutOfRange::check("samples", side as f32, 2.0..=Heightmap::MAX_SIDE as f32)?;
        }
        for height in self.heights.into_iter().flatten() {
            OutOfRange::check("heights", height, -Heightmap::MAX_HEIGHT..=Heightmap::MAX_HEIGHT)?;
        }
        OutOfRange::check("sea_slope", self.sea_slope.unwrap_or_default(), 0.0..=1.0)
    }
}

/// The unit of a file's heights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum HeightUnit {
    /// Metres.
    Metres,
    /// International feet.
    Feet,
    /// Centimetres.
    Centimetres,
}
choices!(HeightUnit { "m" => Self::Metres, "ft" => Self::Feet, "cm" => Self::Centimetres });

impl HeightUnit {
    pub(super) fn metres(self) -> f64 {
        match self {
            Self::Metres => 1.0,
            Self::Feet => FOOT,
            Self::Centimetres => 0.01,
        }
    }
}

/// The edge of the ground that a file's first row is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(serde::Serialize, serde::Deserialize))]
pub enum FirstRow {
    /// The least z, as in pictures and most maps.
    North,
    /// The greatest z, as in Unity's RAW export.
    South,
}
choices!(FirstRow { "north" => Self::North, "south" => Self::South });

/// A way to pack a height into 8-bit red, green and blue, as the tiles of web maps do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum HeightEncoding {
    /// Mapzen's: 256 R + G + B / 256 − 32,768 m.
    Terrarium,
    /// Mapbox's Terrain-RGB: (65,536 R + 256 G + B) / 10 − 10,000 m.
    Mapbox,
}
choices!(HeightEncoding { "terrarium" => Self::Terrarium, "mapbox" => Self::Mapbox });

/// What the samples of a RAW file are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum SampleType {
    /// Levels from 0 to 255.
    U8,
    /// Levels from 0 to 65,535.
    U16,
    /// Whole heights, with a sign.
    I16,
    /// Heights, or levels from 0 to 1.
    F32,
}
choices!(SampleType { "u8" => Self::U8, "u16" => Self::U16, "i16" => Self::I16, "f32" => Self::F32 });

impl SampleType {
    pub(super) fn bytes(self) -> u64 {
        match self {
            Self::U8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::F32 => 4,
        }
    }
}

/// The order of the bytes in a sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(serde::Serialize, serde::Deserialize))]
pub enum ByteOrder {
    /// The least significant first, which Unity calls "Windows".
    Little,
    /// The most significant first, which Unity calls "Mac".
    Big,
}
choices!(ByteOrder { "little" => Self::Little, "big" => Self::Big });
