//! The triangles of the meshes that give a shape to ground, a lake or a dry place.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::math::{DAffine3, DVec3};
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;

/// A mesh that has loaded, and where it is within the entity that it shapes.
pub(crate) type Part = (AssetId<Mesh>, DAffine3);

#[derive(SystemParam)]
pub(crate) struct Meshes<'w, 's> {
    family: Query<'w, 's, &'static Children>,
    parts: Query<'w, 's, &'static Mesh3d>,
    nodes: Query<'w, 's, (&'static Transform, &'static ChildOf)>,
    assets: Option<Res<'w, Assets<Mesh>>>,
}

impl Meshes<'_, '_> {
    fn get(&self, id: AssetId<Mesh>) -> Option<&Mesh> {
        self.assets.as_ref()?.get(id)
    }

    /// The parts that have loaded: `mesh`, or with `None` the meshes of `entity` and its descendants.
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
        self.copy(parts).triangles(transform)
    }

    /// Copies the parts' meshes, so that the slow work on them can be done on another thread.
    pub fn copy(&self, parts: &[Part]) -> MeshCopies {
        let copy = |&(id, place): &Part| {
            let mesh = self.get(id)?;
            let mut copy = Mesh::new(mesh.primitive_topology(), RenderAssetUsages::MAIN_WORLD);
            let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).ok()?.as_float3()?;
            copy.insert_attribute(Mesh::ATTRIBUTE_POSITION, positions.to_vec());
            mesh.try_indices().into_iter().for_each(|indices| copy.insert_indices(indices.clone()));
            Some((copy, place))
        };
        MeshCopies(parts.iter().filter_map(copy).collect())
    }
}

/// The positions and indices of some meshes, and where each is.
pub(crate) struct MeshCopies(Vec<(Mesh, DAffine3)>);

impl MeshCopies {
    /// All of their triangles, moved by `transform`.
    pub fn triangles(&self, transform: DAffine3) -> Vec<[DVec3; 3]> {
        let each = self.0.iter().flat_map(|(mesh, place)| {
            let place = transform * *place;
            triangles_of(mesh).into_iter().map(move |it| it.map(|corner| place.transform_point3(corner.into())))
        });
        each.collect()
    }

    /// The same in their entity's own axes, at this scale.
    pub fn local_triangles(&self, scale: Vec3) -> Vec<[Vec3; 3]> {
        self.triangles(DAffine3::from_scale(scale.into())).iter().map(|it| it.map(|corner| corner.as_vec3())).collect()
    }
}

/// The triangles of a mesh as Limpid reads them, with or without indices. One that lacks `MAIN_WORLD` usage has none.
pub fn triangles_of(mesh: &Mesh) -> Vec<[Vec3; 3]> {
    if let Ok(triangles) = mesh.triangles() {
        return triangles.map(|triangle| triangle.vertices).collect();
    }
    let corners = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).ok().and_then(|positions| positions.as_float3());
    let listed = corners.filter(|_| mesh.primitive_topology() == PrimitiveTopology::TriangleList).unwrap_or_default();
    listed.as_chunks().0.iter().map(|corners| corners.map(Vec3::from)).collect()
}
