//! What the tags of a GeoTIFF say of its place and units (OGC GeoTIFF 1.1, and GDAL's two tags).

use std::io::{Read, Seek};

use glam::{BVec2, DVec2, UVec2};
use tiff::TiffResult;
use tiff::decoder::Decoder;
use tiff::decoder::ifd::Value;
use tiff::tags::Tag;

use super::source::Source;
use super::units::{FOOT, SURVEY_FOOT, foot_named_in, metres_per_degree, metres_per_mercator_metre};
use crate::InputError;

const GDAL_METADATA_TAG: u16 = 42_112;

const MODEL_TYPE_KEY: u16 = 1024;
const CITATION_KEY: u16 = 1026;
const ANGULAR_UNITS_KEY: u16 = 2054;
const PROJECTED_SYSTEM_KEY: u16 = 3072;
const LINEAR_UNITS_KEY: u16 = 3076;
const VERTICAL_SYSTEM_KEY: u16 = 4096;
const VERTICAL_UNITS_KEY: u16 = 4099;

const GEOGRAPHIC_MODEL: u16 = 2;
// Codes of the EPSG registry.
const WEB_MERCATOR: u16 = 3857;
const DEGREES: [u16; 2] = [9102, 9122];
const LENGTHS: [(u16, f64); 3] = [(9001, 1.0), (9002, FOOT), (9003, SURVEY_FOOT)];
const HEIGHTS_IN_FEET: [u16; 5] = [6130, 6131, 6132, 8050, 8228];
const HEIGHTS_IN_SURVEY_FEET: [u16; 4] = [5702, 6360, 8052, 10919];

/// A grid turned by less than this, in radians, counts as north-up.
const MAX_TURN: f64 = 1e-3;

/// The tags as they are stored. Those that the file lacks are empty.
pub(super) struct GeoTags {
    pixel_scale: Vec<f64>,
    tie_point: Vec<f64>,
    transformation: Vec<f64>,
    keys: Vec<u16>,
    key_texts: String,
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
            keys: or_empty(decoder.find_tag(Tag::GeoKeyDirectoryTag)?, Value::into_u16_vec)?,
            key_texts: or_empty(decoder.find_tag(Tag::GeoAsciiParamsTag)?, Value::into_string)?,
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
        let unit = if self.code(MODEL_TYPE_KEY) == Some(GEOGRAPHIC_MODEL) {
            let is_in_degrees = self.code(ANGULAR_UNITS_KEY).is_none_or(|unit| DEGREES.contains(&unit));
            middle.filter(|latitude| is_in_degrees && latitude.abs() <= 90.0).map(metres_per_degree)
        } else if self.code(PROJECTED_SYSTEM_KEY) == Some(WEB_MERCATOR) {
            middle.map(metres_per_mercator_metre)
        } else {
            self.horizontal_unit().map(DVec2::splat)
        };
        let remedy = "set `cell` to the metres between samples";
        let unknown =
            || source.refuse("has cells that are not in metres, in feet, or in degrees at a latitude", remedy);
        Ok(Some(step.abs() * unit.ok_or_else(unknown)?))
    }

    /// Whether the file says how its values become heights.
    pub(super) fn describes_heights(&self) -> bool {
        let has_key = [VERTICAL_SYSTEM_KEY, VERTICAL_UNITS_KEY].iter().any(|&key| self.code(key).is_some());
        has_key || ["scale", "offset", "unittype"].iter().any(|role| self.gdal_item(role).is_some())
    }

    /// The scale and the offset that turn a value into metres.
    pub(super) fn scale_and_offset(&self, source: &Source) -> Result<(f64, f64), InputError> {
        let unit = self.vertical_unit().ok_or_else(|| {
            source.refuse("has heights in a unit that is neither metres nor feet", "convert its heights to metres")
        })?;
        let number = |role, default: f64| {
            let parsed = self.gdal_item(role).map_or(Ok(default), str::parse);
            parsed.map_err(|_| source.damaged("a GeoTIFF", format_args!("its {role} is no number")))
        };
        Ok((number("scale", 1.0)? * unit, number("offset", 0.0)? * unit))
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

    /// In metres. GeoTIFF 1.1 leaves the unit to the system's code, so then only the system's name tells it.
    fn horizontal_unit(&self) -> Option<f64> {
        let named = || self.citation().and_then(|name| foot_named_in(name.split(" + ").next()?));
        self.code(LINEAR_UNITS_KEY).map_or_else(|| named().or(Some(1.0)), length)
    }

    /// In metres. Heights of no stated unit have that of the cells.
    fn vertical_unit(&self) -> Option<f64> {
        if let Some(name) = self.gdal_item("unittype") {
            let prefixes = [("cm", 0.01), ("centim", 0.01), ("mm", 0.001), ("millim", 0.001), ("m", 1.0)];
            let metric = prefixes.into_iter().find(|(prefix, _)| name.to_lowercase().starts_with(prefix));
            if let Some(unit) = foot_named_in(name).or(metric.map(|(_, unit)| unit)) {
                return Some(unit);
            }
        }
        match (self.code(VERTICAL_UNITS_KEY), self.code(VERTICAL_SYSTEM_KEY)) {
            (Some(unit), _) => length(unit),
            (_, Some(system)) if HEIGHTS_IN_FEET.contains(&system) => Some(FOOT),
            (_, Some(system)) if HEIGHTS_IN_SURVEY_FEET.contains(&system) => Some(SURVEY_FOOT),
            (_, Some(_)) => Some(1.0),
            _ => self.horizontal_unit().or(Some(1.0)),
        }
    }

    /// The key, the tag that holds its value or else 0, a count, and the value or its place in that tag.
    fn entry(&self, key: u16) -> Option<[u16; 4]> {
        self.keys.as_chunks().0.iter().skip(1).copied().find(|entry: &[u16; 4]| entry[0] == key)
    }

    /// The value of a key that is a code. Zero is "undefined".
    fn code(&self, key: u16) -> Option<u16> {
        self.entry(key).and_then(|[_, tag, _, value]| (tag == 0 && value != 0).then_some(value))
    }

    /// The name of the coordinate system: `horizontal`, or `horizontal + vertical`.
    fn citation(&self) -> Option<&str> {
        let [_, _, count, start] = self.entry(CITATION_KEY)?.map(usize::from);
        self.key_texts.get(start..self.key_texts.len().min(start + count))
    }

    /// The text of the first band's `<Item name="SCALE" sample="0" role="scale">0.1</Item>`, or its like.
    fn gdal_item(&self, role: &str) -> Option<&str> {
        let role = format!("role=\"{role}\"");
        let mut items = self.gdal_metadata.split('<').filter_map(|element| element.split_once('>'));
        items.find(|(tag, _)| tag.contains(&role) && tag.contains("sample=\"0\"")).map(|(_, text)| text.trim())
    }
}

/// The metres in the unit that has an EPSG code.
fn length(code: u16) -> Option<f64> {
    LENGTHS.iter().find(|(known, _)| *known == code).map(|&(_, metres)| metres)
}
