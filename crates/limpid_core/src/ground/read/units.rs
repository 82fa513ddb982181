//! The units of maps, in metres.

use glam::DVec2;

/// The international foot, m.
pub(super) const FOOT: f64 = 0.3048;
/// The US survey foot, m.
pub(super) const SURVEY_FOOT: f64 = 1200.0 / 3937.0;
/// The equatorial radius of WGS 84, m.
const EARTH_RADIUS: f64 = 6_378_137.0;
/// The square of the eccentricity of WGS 84.
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;

/// The metres in a degree of longitude and in one of latitude.
pub(super) fn metres_per_degree(latitude_deg: f64) -> DVec2 {
    let (sin, cos) = latitude_deg.to_radians().sin_cos();
    let flattening = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
    let prime_vertical_radius = EARTH_RADIUS / flattening.sqrt();
    DVec2::new(cos, (1.0 - ECCENTRICITY_SQUARED) / flattening) * prime_vertical_radius.to_radians()
}

/// The metres on the ground, eastward and northward, in a metre of Web Mercator at a northing.
pub(super) fn metres_per_mercator_metre(northing: f64) -> DVec2 {
    let latitude = (northing / EARTH_RADIUS).sinh().atan();
    metres_per_degree(latitude.to_degrees()) * DVec2::new(1.0, latitude.cos()) / EARTH_RADIUS.to_radians()
}

/// The metres in the foot that a unit or a coordinate system is named for, as in `NAVD88 height (ftUS)`.
pub(super) fn foot_named_in(name: &str) -> Option<f64> {
    let name = name.to_lowercase();
    let has = |wanted: &[&str]| name.split(|c: char| !c.is_alphabetic()).any(|word| wanted.contains(&word));
    has(&["ft", "ftus", "foot", "feet"]).then(|| if has(&["us", "ftus"]) { SURVEY_FOOT } else { FOOT })
}
