//! The coordinate system in a GeoTIFF's keys (OGC GeoTIFF 1.1).

use std::ops::RangeInclusive;

use super::coordinates::{CoordinateSystem, Projection, equator_scale};
use super::prj;
use super::units::{FATHOM, FOOT, SURVEY_FOOT, foot_named_in};

const MODEL_TYPE_KEY: u16 = 1024;
const CITATION_KEY: u16 = 1026;
const ANGULAR_UNITS_KEY: u16 = 2054;
const PROJECTED_SYSTEM_KEY: u16 = 3072;
const PROJECTED_CITATION_KEY: u16 = 3073;
const METHOD_KEY: u16 = 3075;
const LINEAR_UNITS_KEY: u16 = 3076;
const LINEAR_UNIT_SIZE_KEY: u16 = 3077;
const STANDARD_PARALLEL_KEY: u16 = 3078;
const FALSE_NORTHING_KEY: u16 = 3083;
const SCALE_AT_ORIGIN_KEY: u16 = 3092;
const VERTICAL_SYSTEM_KEY: u16 = 4096;
const VERTICAL_CITATION_KEY: u16 = 4097;
const VERTICAL_UNITS_KEY: u16 = 4099;

const GEOGRAPHIC_MODEL: u16 = 2;
const MERCATOR_METHOD: u16 = 7;
const EQUIRECTANGULAR_METHOD: u16 = 17;
const USER_DEFINED: u16 = 32_767;

// Codes of the EPSG registry, as of its version 12.029.
/// The degrees in a degree (twice), a second of arc and a grad.
const ANGLES: [(u16, f64); 4] = [(9102, 1.0), (9122, 1.0), (9104, 1.0 / 3600.0), (9105, 0.9)];
const LENGTHS: [(u16, f64); 7] =
    [(9001, 1.0), (9002, FOOT), (9003, SURVEY_FOOT), (9014, FATHOM), (9036, 1e3), (1033, 0.01), (1025, 1e-3)];
/// The UTM zones of ETRS89, NAD83 and WGS 84, which are in metres.
const UTM_SYSTEMS: [RangeInclusive<u16>; 3] = [25_828..=25_838, 26_901..=26_923, 32_601..=32_761];
const VERTICAL_IN_FEET: [u16; 9] = [5614, 5754, 6130, 6131, 6132, 8050, 8051, 8228, 8897];
const VERTICAL_IN_SURVEY_FEET: [u16; 7] = [5702, 6358, 6359, 6360, 8052, 8053, 10_919];
const DEPTHS: [u16; 52] = [
    5336, 5612, 5614, 5706, 5715, 5734, 5739, 5789, 5831, 5861, 5862, 5863, 5864, 5865, 5866, 5867, 5873, 6357, 6358,
    6359, 7976, 8051, 8053, 8358, 8378, 8897, 9287, 9288, 9672, 10150, 10151, 10349, 10364, 10370, 10371, 10372, 10373,
    10374, 10375, 10376, 10377, 10378, 10379, 10547, 10548, 10549, 10550, 10551, 10552, 10649, 10650, 10678,
];

/// The three tags that hold the keys. Those that the file lacks are empty.
pub(super) struct GeoKeys {
    pub directory: Vec<u16>,
    pub numbers: Vec<f64>,
    pub texts: String,
}

impl GeoKeys {
    pub(super) fn system(&self) -> CoordinateSystem {
        // A system that the keys cannot express is cited as ESRI's well-known text.
        let cited = [PROJECTED_CITATION_KEY, CITATION_KEY].into_iter().find_map(|key| prj::parse(self.text(key)?));
        let horizontal = match cited {
            _ if self.code(MODEL_TYPE_KEY) == Some(GEOGRAPHIC_MODEL) => CoordinateSystem {
                projection: Projection::Geographic,
                unit: self.code(ANGULAR_UNITS_KEY).map_or(Some(1.0), |code| look_up(&ANGLES, code)),
                ..cited.unwrap_or_default()
            },
            Some(cited) => cited,
            None => CoordinateSystem {
                projection: self.projection(),
                unit: self.linear_unit(),
                false_northing: self.number(FALSE_NORTHING_KEY).unwrap_or_default(),
                ..Default::default()
            },
        };
        let is_depth = self.code(VERTICAL_SYSTEM_KEY).is_some_and(|code| DEPTHS.contains(&code))
            || self.vertical_name().is_some_and(|name| name.to_lowercase().contains("depth"));
        let height_unit = self.height_unit().or(horizontal.height_unit);
        CoordinateSystem { height_unit, is_depth: is_depth || horizontal.is_depth, ..horizontal }
    }

    /// Whether the system has a vertical part.
    pub(super) fn is_vertical(&self) -> bool {
        self.has_height_unit() || self.code(VERTICAL_SYSTEM_KEY).is_some()
    }

    pub(super) fn has_height_unit(&self) -> bool {
        self.code(VERTICAL_UNITS_KEY).is_some()
    }

    /// The code of a projected system that may be in feet, where neither a key nor a name tells.
    pub(super) fn system_of_unknown_unit(&self) -> Option<u16> {
        let is_silent = self.code(LINEAR_UNITS_KEY).is_none() && self.names().next().is_none();
        let is_in_metres = |code| UTM_SYSTEMS.iter().any(|zones| zones.contains(&code));
        let code = self.code(PROJECTED_SYSTEM_KEY).filter(|&code| code != USER_DEFINED && !is_in_metres(code));
        code.filter(|_| is_silent && self.projection() == Projection::Local)
    }

    fn projection(&self) -> Projection {
        let parallel = self.number(STANDARD_PARALLEL_KEY).filter(|&it| it != 0.0);
        let scale = parallel.map(equator_scale).or(self.number(SCALE_AT_ORIGIN_KEY)).unwrap_or(1.0);
        let is_web = self.names().any(|name| Projection::named(name, scale) == Some(Projection::WebMercator));
        match (self.code(PROJECTED_SYSTEM_KEY), self.code(METHOD_KEY)) {
            (Some(3857 | 3785), _) => Projection::WebMercator,
            _ if is_web => Projection::WebMercator,
            (Some(3349 | 3395 | 3832), _) | (_, Some(MERCATOR_METHOD)) => Projection::Mercator(scale),
            (Some(3752 | 3994), _) => Projection::Mercator(equator_scale(41.0)),
            (Some(3388), _) => Projection::Mercator(equator_scale(42.0)),
            (Some(3786 | 4087 | 4088 | 32_662 | 32_663), _) | (_, Some(EQUIRECTANGULAR_METHOD)) => {
                Projection::Equirectangular(scale)
            }
            _ => Projection::Local,
        }
    }

    /// In metres. GeoTIFF 1.1 leaves the unit to the system's code, so then only the system's name tells it.
    fn linear_unit(&self) -> Option<f64> {
        match self.code(LINEAR_UNITS_KEY) {
            Some(code) => look_up(&LENGTHS, code).or(self.number(LINEAR_UNIT_SIZE_KEY)),
            None => self.names().find_map(|name| foot_named_in(name.split(" + ").next()?)).or(Some(1.0)),
        }
    }

    /// In metres, where it is stated and known.
    fn height_unit(&self) -> Option<f64> {
        match (self.code(VERTICAL_UNITS_KEY), self.code(VERTICAL_SYSTEM_KEY)) {
            (Some(unit), _) => look_up(&LENGTHS, unit),
            (_, Some(system)) if VERTICAL_IN_FEET.contains(&system) => Some(FOOT),
            (_, Some(system)) if VERTICAL_IN_SURVEY_FEET.contains(&system) => Some(SURVEY_FOOT),
            (_, Some(_)) => self.vertical_name().and_then(foot_named_in).or(Some(1.0)),
            _ => None,
        }
    }

    /// The names of the system, each `horizontal` or `horizontal + vertical`.
    fn names(&self) -> impl Iterator<Item = &str> {
        [CITATION_KEY, PROJECTED_CITATION_KEY].into_iter().filter_map(|key| self.text(key))
    }

    fn vertical_name(&self) -> Option<&str> {
        let cited = self.text(VERTICAL_CITATION_KEY).or_else(|| Some(self.text(CITATION_KEY)?.split_once(" + ")?.1));
        cited.filter(|_| self.is_vertical())
    }

    /// The key, the tag that holds its value or else 0, a count, and the value or its place in that tag.
    fn entry(&self, key: u16) -> Option<[u16; 4]> {
        self.directory.as_chunks().0.iter().skip(1).copied().find(|entry: &[u16; 4]| entry[0] == key)
    }

    /// The value of a key that is a code. Zero is "undefined".
    fn code(&self, key: u16) -> Option<u16> {
        self.entry(key).and_then(|[_, tag, _, value]| (tag == 0 && value != 0).then_some(value))
    }

    fn number(&self, key: u16) -> Option<f64> {
        let [_, tag, _, place] = self.entry(key)?;
        self.numbers.get(usize::from(place)).copied().filter(|_| tag != 0)
    }

    fn text(&self, key: u16) -> Option<&str> {
        let [_, _, count, start] = self.entry(key)?.map(usize::from);
        self.texts.get(start..self.texts.len().min(start + count))
    }
}

fn look_up(units: &[(u16, f64)], code: u16) -> Option<f64> {
    units.iter().find(|(known, _)| *known == code).map(|&(_, size)| size)
}
