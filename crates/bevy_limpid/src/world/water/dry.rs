//! Places that water is kept out of.

use std::sync::Arc;

use bevy::math::{DAffine3, DVec3};
use bevy::prelude::*;
use limpid_core::Hull;
use limpid_core::floating::DryPlace;

use crate::world::job::{Job, Unbuilt};
use crate::world::meshes::Meshes;
use crate::world::space::WaterSpace;
use crate::world::warning::warn_about;

/// Keeps the water, and its fog, out of a boat, a cabin or a tunnel. It follows the entity's transform.
///
/// Smaller things inside it neither float nor splash. A mesh's hull is worked out in the background, in a few frames.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_limpid::water::dry"]
#[require(Transform, DryHull)]
#[non_exhaustive]
pub enum DryVolume {
    /// The space inside the meshes of this entity and its descendants, up to their rim. They need not be watertight.
    #[default]
    OwnMeshes,
    /// The space inside another mesh, which is not drawn.
    Mesh(Handle<Mesh>),
    /// A box of this size, m, centred on the entity.
    Cuboid(Vec3),
}

/// A [`DryVolume`], built. It keeps the last hull while the next is being built.
#[derive(Component, Default)]
pub(crate) struct DryHull {
    hull: Option<Arc<Hull>>,
    /// What the last job was given.
    source: Option<(DryVolume, Vec<AssetId<Mesh>>)>,
    job: Option<Job<Option<Arc<Hull>>>>,
}

impl DryHull {
    /// `place` takes it to the water's space.
    pub fn placed(&self, place: DAffine3) -> Option<DryPlace> {
        DryPlace::new(self.hull.clone()?, place)
    }

    pub fn finish(&self) {
        self.job.iter().for_each(Job::finish);
    }

    /// Adopts the job's result, if it has one.
    fn adopt(&mut self, entity: Entity) {
        let Some(hull) = self.job.as_ref().and_then(Job::result) else { return };
        (self.hull, self.job) = (hull.clone(), None);
        if self.hull.is_none() {
            let remedy = "give it a finite size, or meshes with MAIN_WORLD usage";
            warn_about(entity, "DryVolume", format_args!("its DryVolume holds no space: {remedy}"));
        }
    }
}

/// All the dry places, as of the last time that transforms were propagated.
#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct DryPlaces(pub Arc<[DryPlace]>);

impl DryPlaces {
    pub fn contain(&self, point: DVec3) -> bool {
        self.0.iter().any(|place| place.contains(point))
    }
}

pub(crate) fn build_hulls(
    mut volumes: Query<(Entity, &DryVolume, &mut DryHull)>,
    meshes: Meshes,
    mut unbuilt: ResMut<Unbuilt>,
) {
    unbuilt.has_dry_hulls = false;
    for (entity, volume, mut built) in &mut volumes {
        let parts = match volume {
            DryVolume::Cuboid(_) => Vec::new(),
            DryVolume::Mesh(mesh) => meshes.loaded(entity, Some(mesh)),
            DryVolume::OwnMeshes => meshes.loaded(entity, None),
        };
        let source = Some((volume.clone(), parts.iter().map(|(id, _)| *id).collect()));
        if built.job.is_none() && built.source != source {
            built.source = source;
            match *volume {
                DryVolume::Cuboid(size) => built.job = Some(Job::done(Hull::cuboid(size).map(Arc::new))),
                _ if parts.is_empty() => built.hull = None,
                _ => {
                    let copies = meshes.copy(&parts);
                    let work = move || Hull::from_triangles(&copies.local_triangles(Vec3::ONE)).map(Arc::new);
                    built.job = Some(Job::in_background(work));
                }
            }
        }
        built.adopt(entity);
        unbuilt.has_dry_hulls |= built.job.is_some();
    }
}

pub(crate) fn place_volumes(
    volumes: Query<(&DryHull, &GlobalTransform), With<DryVolume>>,
    space: Res<WaterSpace>,
    mut places: ResMut<DryPlaces>,
) {
    let water_from_world = space.checked().water_from_world();
    let placed = volumes.iter().filter_map(|(hull, it)| hull.placed(water_from_world * it.affine().as_daffine3()));
    let found: Vec<DryPlace> = placed.collect();
    if !(found.is_empty() && places.0.is_empty()) {
        places.0 = found.into();
    }
}
