//! What the tags of a GeoTIFF say of its place and units (OGC GeoTIFF 1.1, and GDAL's two tags).

use std::io::{Read, Seek};

use glam::{BVec2, DVec2, UVec2};
use tiff::TiffResult;
use tiff::decoder::Decoder;
use tiff::decoder::ifd::Value;
use tiff::tags::Tag;

use super::geo_keys::GeoKeys;
use super::grid::Meaning;
use super::source::Source;
use super::units::length_named;
use crate::InputError;

const GDAL_METADATA_TAG: u16 = 42_112;

/// A grid turned by less than this, in radians, counts as north-up.
const MAX_TURN: f64 = 1e-3;

/// The tags as they are stored. Those that the file lacks are empty.
pub(super) struct GeoTags {
    pixel_scale: Vec<f64>,
    tie_point: Vec<f64>,
    transformation: Vec<f64>,
    keys: GeoKeys,
    gdal_metadata: String,
    gdal_no_data: String,
}

impl GeoTags {
    pub(super) fn read(decoder: &mut Decoder<impl Read + Seek>) -> TiffResult<Self> {
        fn or_empty<T: Default>(value: Option<Value>, convert: fn(Value) -> TiffResult<T>) -> TiffResult<T> {
            value.map_or(Ok(T::default()), convert)
        }
        Ok(Self {
            pixel_scale: or_empty(decoder.find_tag(Tag::ModelPixelScaleTag)?, Value::into_f64_vec)?,
            tie_point: or_empty(decoder.find_tag(Tag::ModelTiepointTag)?, Value::into_f64_vec)?,
            transformation: or_empty(decoder.find_tag(Tag::ModelTransformationTag)?, Value::into_f64_vec)?,
            keys: GeoKeys {
                directory: or_empty(decoder.find_tag(Tag::GeoKeyDirectoryTag)?, Value::into_u16_vec)?,
                numbers: or_empty(decoder.find_tag(Tag::GeoDoubleParamsTag)?, Value::into_f64_vec)?,
                texts: or_empty(decoder.find_tag(Tag::GeoAsciiParamsTag)?, Value::into_string)?,
            },
            gdal_metadata: or_empty(
                decoder.find_tag(Tag::from_u16_exhaustive(GDAL_METADATA_TAG))?,
                Value::into_string,
            )?,
            gdal_no_data: or_empty(decoder.find_tag(Tag::GdalNodata)?, Value::into_string)?,
        })
    }

    /// Whether the file is a map, and no mere picture.
    pub(super) fn is_map(&self) -> bool {
        self.step().is_some()
    }

    pub(super) fn no_data(&self) -> Option<f32> {
        self.gdal_no_data.trim().parse::<f64>().ok().map(|value| value as f32)
    }

    /// Whether a map's columns run westward, and whether its rows run northward.
    pub(super) fn is_reversed(&self, source: &Source) -> Result<Option<BVec2>, InputError> {
        let Some(step) = self.step() else { return Ok(None) };
        if let [_, x_by_row, _, _, y_by_column, ..] = self.transformation[..]
            && DVec2::new(y_by_column, x_by_row).abs().cmpgt(MAX_TURN * step.abs()).any()
        {
            return Err(source.refuse("has a grid that is turned from north", "make it north-up, with `gdalwarp`"));
        }
        Ok(Some(BVec2::new(step.x < 0.0, step.y > 0.0)))
    }

    /// The step between samples, m, at the middle of a map. It is not worked out if the layout overrides it.
    pub(super) fn cell(&self, source: &Source, samples: UVec2) -> Result<Option<DVec2>, InputError> {
        let Some(step) = self.step().filter(|_| source.layout.cell.is_none()) else { return Ok(None) };
        let middle = self.first_row_y().map(|y| y + step.y * f64::from(samples.y) / 2.0);
        let remedy = "set `cell` to the metres between samples";
        let unit = self.keys.system().metres_per_unit(middle);
        let unit = unit.ok_or_else(|| source.refuse("has cells in an unknown unit, or at no latitude", remedy))?;
        if let Some(code) = self.keys.system_of_unknown_unit() {
            source.guess(
                "cell",
                format!("gives no unit for EPSG:{code}, so its cells were taken to be metres"),
                remedy,
            );
        }
        Ok(Some(step.abs() * unit))
    }

    /// Whether the file says how its values become heights.
    pub(super) fn describes_heights(&self) -> bool {
        self.keys.is_vertical() || ["scale", "offset", "unittype"].iter().any(|role| self.gdal_item(role).is_some())
    }

    /// How a value becomes a height. GDAL's own tag comes first, as it does in GDAL.
    pub(super) fn meaning(&self, source: &Source) -> Result<Meaning, InputError> {
        let mut system = self.keys.system();
        system.height_unit = self.gdal_item("unittype").and_then(length_named).or(system.height_unit);
        if system.height_unit.is_none() && self.keys.has_height_unit() && source.layout.height_unit.is_none() {
            return Err(source.refuse("has heights in an unknown unit", "set `height_unit`, or convert it to metres"));
        }
        let number = |role| {
            let parsed = self.gdal_item(role).map(str::parse::<f64>).transpose();
            parsed.map_err(|_| source.damaged("a GeoTIFF", format_args!("its {role} is no number")))
        };
        let (scale, offset) = match (number("scale")?, number("offset")?) {
            (None, None) => self.vertical_scaling().unwrap_or((1.0, 0.0)),
            (scale, offset) => (scale.unwrap_or(1.0), offset.unwrap_or(0.0)),
        };
        Ok(Meaning::in_system(source, &system, scale, offset))
    }

    /// The scale and the offset along z. Writers leave anything there in a file with no vertical system.
    fn vertical_scaling(&self) -> Option<(f64, f64)> {
        let scale = *self.pixel_scale.get(2).filter(|&&scale| scale != 0.0 && self.keys.is_vertical())?;
        let &[_, _, value, _, _, height, ..] = &self.tie_point[..] else { return None };
        Some((scale, height - value * scale))
    }

    /// Eastward for a column and northward for a row, in the map's units.
    fn step(&self) -> Option<DVec2> {
        match (&self.transformation[..], &self.pixel_scale[..]) {
            (&[x, _, _, _, _, y, ..], _) => Some(DVec2::new(x, y)),
            (_, &[x, y, ..]) => Some(DVec2::new(x, -y)),
            _ => None,
        }
    }

    fn first_row_y(&self) -> Option<f64> {
        let tied = || Some(self.tie_point.get(4)? - self.tie_point[1] * self.step()?.y);
        self.transformation.get(7).copied().or_else(tied)
    }

    /// The text of the first band's `<Item name="SCALE" sample="0" role="scale">0.1</Item>`, or its like.
    fn gdal_item(&self, role: &str) -> Option<&str> {
        let role = format!("role=\"{role}\"");
        let mut items = self.gdal_metadata.split('<').filter_map(|element| element.split_once('>'));
        items.find(|(tag, _)| tag.contains(&role) && tag.contains("sample=\"0\"")).map(|(_, text)| text.trim())
    }
}
