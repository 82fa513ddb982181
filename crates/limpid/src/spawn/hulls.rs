//! The triangles of objects, and the space that each dry one holds, found with no GPU.

use bevy::prelude::*;
use limpid_core::Hull;

use super::{boat, objects};
use crate::engine::models;
use crate::failure::Failure;
use crate::scene::{Object, Scene, Shape};

/// Each dry object that holds any space: its place in the scene's list, and its hull in its own axes.
pub(crate) fn dry_hulls(scene: &Scene) -> Result<Vec<(usize, Hull)>, Failure> {
    let (places, dry): (Vec<usize>, Vec<&Object>) =
        scene.objects.iter().enumerate().filter(|(_, it)| it.is_dry).unzip();
    let hulls = places.into_iter().zip(triangles_of(&dry)?);
    Ok(hulls.filter_map(|(index, triangles)| Some((index, Hull::from_triangles(&triangles)?))).collect())
}

/// Each object's triangles, in its own axes. A generated boat's are those of its hull.
pub(crate) fn triangles_of(all: &[&Object]) -> Result<Vec<Vec<[Vec3; 3]>>, Failure> {
    let files = all.iter().filter_map(|object| match &object.shape {
        Shape::Model(file) => Some((file.as_path(), object.size)),
        _ => None,
    });
    let mut loaded = models::triangles(&files.collect::<Vec<_>>())?.into_iter();
    let each = all.iter().map(|object| match object.shape {
        Shape::Model(_) => loaded.next().unwrap_or_default(),
        Shape::Boat(rig) => boat::hull_triangles(rig, object.size.unwrap_or(Vec3::ONE)),
        _ => bevy_limpid::triangles_of(&objects::plain_mesh(object)).into_iter().collect(),
    });
    Ok(each.collect())
}
