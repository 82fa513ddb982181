//! What a map's coordinates mean on the ground.

use glam::DVec2;

use super::units::{EARTH_RADIUS, ECCENTRICITY_SQUARED, metres_per_degree};

/// As much of a coordinate system as decides a heightmap's shape.
#[derive(Clone, Copy, Default)]
pub(super) struct CoordinateSystem {
    pub projection: Projection,
    /// The metres in a unit of x and y, or the degrees in a geographic one. `None` if it is not known.
    pub unit: Option<f64>,
    /// The y of the equator in a cylindrical projection, in that unit.
    pub false_northing: f64,
    /// The metres in a unit of height, where that is stated.
    pub height_unit: Option<f64>,
    /// Whether its values are depths, which grow downward.
    pub is_depth: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Projection {
    /// Any that is true to scale within a few per cent where it is used, as UTM and national grids are.
    #[default]
    Local,
    /// Longitude and latitude.
    Geographic,
    /// The sphere's formulas, on the ellipsoid's latitudes.
    WebMercator,
    /// On the ellipsoid, with its scale at the equator.
    Mercator(f64),
    /// With its east-west scale at the equator.
    Equirectangular(f64),
}

impl Projection {
    /// The one that a system's name or the name of its method tells, if it distorts lengths.
    pub(super) fn named(name: &str, equator_scale: f64) -> Option<Self> {
        let name = name.to_uppercase().replace(['_', '-'], " ");
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if has(&["WEB MERCATOR", "PSEUDO MERCATOR", "MERCATOR AUXILIARY SPHERE", "GOOGLE MAPS"]) {
            Some(Self::WebMercator)
        } else if name.starts_with("MERCATOR") {
            Some(Self::Mercator(equator_scale))
        } else {
            has(&["EQUIRECTANGULAR", "EQUIDISTANT CYLINDRICAL", "PLATE CARREE"])
                .then_some(Self::Equirectangular(equator_scale))
        }
    }
}

/// The scale at the equator of a cylindrical projection that is true along this parallel.
pub(super) fn equator_scale(parallel_deg: f64) -> f64 {
    metres_per_degree(parallel_deg).x / EARTH_RADIUS.to_radians()
}

impl CoordinateSystem {
    /// The metres on the ground in a unit of x and in one of y, at this `y`. `None` if that cannot be told.
    pub(super) fn metres_per_unit(&self, y: Option<f64>) -> Option<DVec2> {
        let unit = self.unit?;
        // Radians of the equator, northward from it.
        let arc = y.map(|y| (y - self.false_northing) * unit / EARTH_RADIUS);
        let metres_per_arc = |latitude: f64| metres_per_degree(latitude.to_degrees()) / EARTH_RADIUS.to_radians();
        let stretch = match self.projection {
            Projection::Local => DVec2::ONE,
            Projection::Geographic => metres_per_degree(Some(y? * unit).filter(|latitude| latitude.abs() <= 90.0)?),
            Projection::WebMercator => {
                let latitude = arc?.sinh().atan();
                metres_per_arc(latitude) * DVec2::new(1.0, latitude.cos())
            }
            Projection::Mercator(scale) => {
                // The first term of the series from the conformal latitude to the geodetic one.
                let conformal = (arc? / scale).sinh().atan();
                let latitude = conformal + ECCENTRICITY_SQUARED / 2.0 * (2.0 * conformal).sin();
                DVec2::splat(metres_per_arc(latitude).x / scale)
            }
            Projection::Equirectangular(scale) => metres_per_arc(arc?) / DVec2::new(scale, 1.0),
        };
        Some(stretch * unit)
    }
}
