//! A coordinate system from text: well-known text of version 1 or 2, ESRI's dialect of it, or ArcInfo's keywords.

use super::coordinates::{CoordinateSystem, Projection, equator_scale};
use super::units::length_named;

/// The system that a `.prj` file or a GeoTIFF's citation describes, if it describes one.
pub(super) fn parse(text: &str) -> Option<CoordinateSystem> {
    let text = text.to_uppercase();
    well_known_text(&text).or_else(|| arc_info(&text))
}

fn well_known_text(text: &str) -> Option<CoordinateSystem> {
    let text: String = text.replace('_', " ").split('[').map(str::trim).collect::<Vec<_>>().join("[");
    let find = |keywords: &[&str]| keywords.iter().find_map(|keyword| text.find(&format!("{keyword}[")));
    let is_projected = find(&["PROJCS", "PROJCRS", "LOCAL CS", "ENGCRS"]).is_some();
    let vertical_start = find(&["VERT CS", "VERTCS", "VERTCRS"]);
    if !is_projected {
        find(&["GEOGCS", "GEOGCRS", "GEODCRS"])?;
    }
    let (horizontal, vertical) = text.split_at(vertical_start.unwrap_or(text.len()));

    let parameter = |names: &[&str]| {
        let mut all = entries(horizontal, "PARAMETER[");
        all.find(|(name, _)| names.iter().any(|wanted| name.contains(wanted)))?.1
    };
    let parallel = parameter(&["STANDARD PARALLEL"]).filter(|&it| it != 0.0);
    let scale = parallel.map(equator_scale).or(parameter(&["SCALE FACTOR"])).unwrap_or(1.0);
    let method = entries(horizontal, "PROJECTION[").chain(entries(horizontal, "METHOD[")).next();
    let is_web = Projection::named(horizontal, scale).filter(|it| *it == Projection::WebMercator);
    let projection = is_web.or_else(|| Projection::named(method?.0, scale)).unwrap_or_default();

    // A projected system holds a geographic one, so its own unit comes last. An angle's unit is stated in radians.
    let last_unit = |part| entries(part, "UNIT[").last().and_then(|(name, size)| size.or(length_named(name)));
    let angle = || entries(horizontal, "UNIT[").filter_map(|it| it.1).filter(|&size| size < 0.1).last();
    let direction = entries(vertical, "PARAMETER[").find(|it| it.0 == "DIRECTION").and_then(|it| it.1);
    let mut words = vertical.split([',', ']']).map(str::trim);
    Some(CoordinateSystem {
        projection: if is_projected { projection } else { Projection::Geographic },
        unit: if is_projected { last_unit(horizontal) } else { angle().map(f64::to_degrees) }.or(Some(1.0)),
        false_northing: parameter(&["FALSE NORTHING"]).unwrap_or_default(),
        height_unit: last_unit(vertical),
        is_depth: direction == Some(-1.0) || words.any(|word| word == "DOWN"),
    })
}

/// The name and the first number of each entry such as `UNIT["Foot",0.3048]`.
fn entries<'a>(text: &'a str, keyword: &'a str) -> impl Iterator<Item = (&'a str, Option<f64>)> {
    text.split(keyword).skip(1).filter_map(|entry| {
        let (name, rest) = entry.strip_prefix('"')?.split_once('"')?;
        Some((name, rest.split([',', ']']).nth(1).and_then(|number| number.trim().parse().ok())))
    })
}

/// Lines such as `Units FEET`.
fn arc_info(text: &str) -> Option<CoordinateSystem> {
    let value = |key| {
        let mut lines = text.split(['\n', '\r']).map(|line| line.trim_start_matches('\u{feff}').split_whitespace());
        lines.find_map(|mut words| (words.next() == Some(key)).then(|| words.next())?)
    };
    // A number is the units in a metre.
    let length = |name: &str| name.parse().map(f64::recip).ok().or(length_named(name)).filter(|it| it.is_normal());
    let (projection, unit) = match (value("PROJECTION")?, value("UNITS")) {
        ("GEOGRAPHIC", Some("DS")) => (Projection::Geographic, Some(1.0 / 3600.0)),
        ("GEOGRAPHIC", _) => (Projection::Geographic, Some(1.0)),
        (_, unit) => (Projection::Local, unit.map_or(Some(1.0), length)),
    };
    Some(CoordinateSystem { projection, unit, height_unit: value("ZUNITS").and_then(length), ..Default::default() })
}
