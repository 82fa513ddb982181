//! The bones of an animated character, each as the box round the skin that it moves.

use bevy::ecs::system::SystemParam;
use bevy::mesh::VertexAttributeValues;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;
use limpid_core::internal::Cell;

/// A limb fills about half of its box, so each side is shortened by this.
const FILL: f32 = 0.8;
/// A vertex belongs to each bone that has this much of its weight.
const LEAST_WEIGHT: f32 = 0.3;

pub(super) struct Limb {
    pub joint: Entity,
    /// In the joint's own space.
    pub cell: Cell,
}

#[derive(SystemParam)]
pub(crate) struct Skins<'w, 's> {
    family: Query<'w, 's, &'static Children>,
    skins: Query<'w, 's, (&'static Mesh3d, &'static SkinnedMesh)>,
    meshes: Option<Res<'w, Assets<Mesh>>>,
    poses: Option<Res<'w, Assets<SkinnedMeshInverseBindposes>>>,
}

impl Skins<'_, '_> {
    /// The limbs of the skinned meshes of `entity` and its descendants, or none unless `are_wanted`. `None` while a
    /// mesh is loading.
    pub(super) fn limbs(&self, entity: Entity, are_wanted: bool) -> Option<Vec<Limb>> {
        let family = std::iter::once(entity).chain(self.family.iter_descendants(entity)).filter(|_| are_wanted);
        let mut bounds: Vec<(Entity, Vec3, Vec3)> = Vec::new();
        for (mesh, skin) in self.skins.iter_many(family) {
            let (mesh, poses) = (self.meshes.as_ref()?.get(mesh)?, self.poses.as_ref()?.get(&skin.inverse_bindposes)?);
            let mut boxes = vec![(Vec3::MAX, Vec3::MIN); skin.joints.len()];
            for (position, index) in weighted_vertices(mesh) {
                let Some(((min, max), pose)) = boxes.get_mut(index).zip(poses.get(index)) else { continue };
                let point = pose.transform_point3(position);
                (*min, *max) = (min.min(point), max.max(point));
            }
            for (&joint, (low, high)) in skin.joints.iter().zip(boxes).filter(|(_, (min, max))| min.x <= max.x) {
                match bounds.iter_mut().find(|(known, ..)| *known == joint) {
                    Some((_, min, max)) => (*min, *max) = (min.min(low), max.max(high)),
                    None => bounds.push((joint, low, high)),
                }
            }
        }
        let limb = |(joint, min, max): (Entity, Vec3, Vec3)| {
            let size = (FILL * (max - min)).max(Vec3::splat(0.1 * (max - min).max_element()));
            Limb { joint, cell: Cell { centre: min.midpoint(max), size } }
        };
        Some(bounds.into_iter().map(limb).filter(|limb| limb.cell.volume().is_normal()).collect())
    }
}

/// Each vertex's position, with each joint that it belongs to.
fn weighted_vertices(mesh: &Mesh) -> Vec<(Vec3, usize)> {
    use VertexAttributeValues::{Float32x3, Float32x4, Uint16x4};
    let attributes = [Mesh::ATTRIBUTE_POSITION, Mesh::ATTRIBUTE_JOINT_INDEX, Mesh::ATTRIBUTE_JOINT_WEIGHT];
    let [Ok(Float32x3(positions)), Ok(Uint16x4(joints)), Ok(Float32x4(weights))] =
        attributes.map(|attribute| mesh.try_attribute(attribute))
    else {
        return Vec::new();
    };
    let each = positions.iter().zip(joints).zip(weights).flat_map(|((&position, joints), weights)| {
        let held = joints.iter().zip(weights).filter(|(_, weight)| **weight >= LEAST_WEIGHT);
        held.map(move |(&joint, _)| (position.into(), joint.into()))
    });
    each.collect()
}
