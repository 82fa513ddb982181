//! The units of maps, in metres.

use glam::DVec2;

/// The international foot, m.
pub(super) const FOOT: f64 = 0.3048;
/// The US survey foot, m.
pub(super) const SURVEY_FOOT: f64 = 1200.0 / 3937.0;
/// The fathom, m.
pub(super) const FATHOM: f64 = 6.0 * FOOT;
/// The equatorial radius of WGS 84, m.
pub(super) const EARTH_RADIUS: f64 = 6_378_137.0;
/// The square of the eccentricity of WGS 84.
pub(super) const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;

/// The metres in a degree of longitude and in one of latitude.
pub(super) fn metres_per_degree(latitude_deg: f64) -> DVec2 {
    let (sin, cos) = latitude_deg.to_radians().sin_cos();
    let flattening = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
    let prime_vertical_radius = EARTH_RADIUS / flattening.sqrt();
    DVec2::new(cos, (1.0 - ECCENTRICITY_SQUARED) / flattening) * prime_vertical_radius.to_radians()
}

/// The metres in the unit of length that has this name or symbol.
pub(super) fn length_named(name: &str) -> Option<f64> {
    let prefixes =
        [("cm", 0.01), ("centim", 0.01), ("dm", 0.1), ("decim", 0.1), ("mm", 1e-3), ("millim", 1e-3), ("fath", FATHOM)];
    let lower = name.to_lowercase();
    let mut units = prefixes.into_iter().chain([("km", 1e3), ("kilom", 1e3), ("m", 1.0)]);
    foot_named_in(name).or(units.find(|(prefix, _)| lower.starts_with(prefix)).map(|(_, metres)| metres))
}

/// The metres in the foot that a unit or a coordinate system is named for, as in `NAVD88 height (ftUS)`.
pub(super) fn foot_named_in(name: &str) -> Option<f64> {
    let name = name.to_lowercase();
    let has = |wanted: &[&str]| name.split(|c: char| !c.is_alphabetic()).any(|word| wanted.contains(&word));
    has(&["ft", "ftus", "foot", "feet"]).then(|| if has(&["us", "ftus"]) { SURVEY_FOOT } else { FOOT })
}
