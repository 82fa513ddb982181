//! The triangles of the meshes that give a shape to ground, a lake or a dry place.

use bevy::ecs::system::SystemParam;
use bevy::math::{DAffine3, DVec3};
use bevy::prelude::*;

/// A mesh that has loaded, and where it is within the entity that it shapes.
pub(super) type Part = (AssetId<Mesh>, DAffine3);

#[derive(SystemParam)]
pub(super) struct Meshes<'w, 's> {
    family: Query<'w, 's, &'static Children>,
    parts: Query<'w, 's, &'static Mesh3d>,
    nodes: Query<'w, 's, (&'static Transform, &'static ChildOf)>,
    assets: Option<Res<'w, Assets<Mesh>>>,
}

impl Meshes<'_, '_> {
    fn get(&self, id: AssetId<Mesh>) -> Option<&Mesh> {
        self.assets.as_ref()?.get(id)
    }

    /// `mesh`; or with none, the meshes of `entity` and its descendants.
    pub fn loaded(&self, entity: Entity, mesh: Option<&Handle<Mesh>>) -> Vec<Part> {
        let within = |part: Entity| {
            let step = |node: Entity| self.nodes.get(node).ok().filter(|_| node != entity);
            let steps = std::iter::successors(step(part), |(_, child_of)| step(child_of.parent()));
            steps.fold(DAffine3::IDENTITY, |inner, (outer, _)| outer.compute_affine().as_daffine3() * inner)
        };
        let family = std::iter::once(entity).chain(self.family.iter_descendants(entity)).filter(|_| mesh.is_none());
        let own = family.filter_map(|part| Some((self.parts.get(part).ok()?.id(), within(part))));
        own.chain(mesh.map(|mesh| (mesh.id(), DAffine3::IDENTITY))).filter(|(id, _)| self.get(*id).is_some()).collect()
    }

    /// The triangles of `parts`, moved by `transform`.
    pub fn triangles(&self, parts: &[Part], transform: DAffine3) -> Vec<[DVec3; 3]> {
        let each = parts.iter().flat_map(|&(id, place)| {
            let (triangles, place) = (self.get(id).and_then(|mesh| mesh.triangles().ok()), transform * place);
            triangles
                .into_iter()
                .flatten()
                .map(move |it| it.vertices.map(|corner| place.transform_point3(corner.into())))
        });
        each.collect()
    }
}

/// Where an entity now is, without waiting for transforms to be propagated.
pub(super) fn placement(transforms: &TransformHelper, entity: Entity) -> DAffine3 {
    transforms.compute_global_transform(entity).map_or(DAffine3::NAN, |place| place.affine().as_daffine3())
}
