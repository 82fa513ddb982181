//! The shapes of lakes, rivers and meshes, from the keys that `water` lists.

use bevy::math::{DVec2, Vec3Swizzles};
use limpid_core::format::{Table, Value};
use limpid_core::{Course, Inland, InputError, Outline};

use super::{MAX_COORDINATE, point};
use crate::failure::Failure;
use crate::scene::{Object, Shape};

pub(super) fn level(table: Table) -> Result<Option<f32>, InputError> {
    table.read("level", |value| value.number_in(-1e5..=1e5))
}

fn depth(table: Table) -> Result<f32, InputError> {
    Ok(table.read("depth", Value::number)?.unwrap_or(Inland::DEFAULT_DEPTH))
}

pub(super) fn lake(table: Table) -> Result<Inland, InputError> {
    let place = |value: Value| value.pair(-MAX_COORDINATE..=MAX_COORDINATE);
    let center = table.read("center", place)?.unwrap_or(DVec2::ZERO);
    let outline = match (table.read("outline", |list| list.each(place))?, table.read("radius", Value::number)?) {
        (Some(corners), _) => Outline::polygon(corners),
        (None, Some(radius)) => Outline::Circle { center, radius },
        (None, None) => Outline::Basin(center),
    };
    Ok(Inland::Lake { outline, level: level(table)?, depth: depth(table)? })
}

pub(super) fn river(table: Table) -> Result<Inland, InputError> {
    let (path, default) = (table.require("path", "[[0, 2, -50], [10, 1, 0], [0, 0, 50]]")?, Course::default());
    let course = Course {
        path: path.each(point)?,
        width: table.read("width", Value::number)?.unwrap_or(default.width),
        speed: table.read("speed", Value::number)?.unwrap_or(default.speed),
        depth: table.read("depth", Value::number)?,
    };
    if course.path.first().zip(course.path.last()).is_some_and(|(source, mouth)| mouth.y > source.y) {
        return Err(path.error("this river ends higher than it starts", "list `path` from the source to the mouth"));
    }
    Ok(Inland::River(course))
}

pub(super) fn mesh(table: Table) -> Result<Inland, InputError> {
    let file = table.require("model", "\"pool.glb\"")?;
    let (model, position) =
        (Object::plain(Shape::Model(file.file()?)), table.read("position", point)?.unwrap_or_default());
    let triangles = crate::stage::triangles_of(&[&model]).map_err(|failure| match failure {
        Failure::Input(error) => file.adopt(error),
        other => file.error(other.to_string(), "export it again as uncompressed glTF 2.0"),
    })?;
    let top = triangles.iter().flatten().flatten().map(|corner| corner.y).fold(f32::MIN, f32::max);
    let outline = Outline::of_triangles(
        triangles.iter().flatten().map(|it| it.map(|corner| position.xz() + corner.xz().as_dvec2())),
    );
    if outline == Outline::Edges(Vec::new()) {
        return Err(file.error("seen from above, this model covers nothing", "lay it flat, with Y up"));
    }
    Ok(Inland::Lake { outline, level: level(table)?.or(Some(top + position.y as f32)), depth: depth(table)? })
}
