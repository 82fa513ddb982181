//! The shape with which an entity displaces water.

use std::sync::Arc;
use std::time::Duration;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use limpid_core::floating::Shape;

use super::limbs::{Limb, Skins};
use crate::world::job::{Job, Unbuilt, WeakJob};
use crate::world::meshes::{Meshes, Part};
use crate::world::space::Placements;
use crate::world::warning::warn_about;

/// The volume with which a [`Disturber`](crate::Disturber) or a [`Floating`](crate::Floating) entity displaces water.
/// Sizes are in the entity's own space, centred on it.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_limpid::touch::shape"]
#[require(BuiltShape)]
#[non_exhaustive]
pub enum WaterShape {
    /// The hull of the meshes of this entity and its descendants. They need not be watertight, and masts and sails
    /// are left out.
    #[default]
    OwnMeshes,
    /// The hull of another mesh. It is not drawn.
    Mesh(Handle<Mesh>),
    /// A box of this size.
    Cuboid(Vec3),
    /// The ellipsoid that fits a box of this size.
    Ellipsoid(Vec3),
    /// The cylinder along Y that fits a box of this size.
    Cylinder(Vec3),
}

/// A [`WaterShape`], built. It keeps the last one while the next is being built.
#[derive(Component, Default)]
pub(crate) struct BuiltShape {
    /// In metres, with the entity's scale applied.
    pub shape: Option<Arc<Shape>>,
    /// The bones of its skinned meshes. They disturb the water in place of `shape`.
    pub(super) limbs: Vec<Limb>,
    /// The density at which it will float, if it will. Its mass is then worked out along with it.
    pub density: Option<f32>,
    /// What the job was given.
    source: Option<(WaterShape, Vec3, Vec<AssetId<Mesh>>)>,
    /// `None` while there are no meshes to give it.
    job: Option<ShapeJob>,
    is_up_to_date: bool,
    /// Since when it has had no meshes, by the game's clock.
    bare_since: Option<Duration>,
}

type ShapeJob = Job<Option<Arc<Shape>>>;

/// Lets things that are alike share one shape. The numbers are the bits of sizes and matrices.
#[derive(Resource, Default)]
pub(crate) struct ShapeCache(HashMap<(u8, Vec<AssetId<Mesh>>, Vec<u32>), WeakJob<Option<Arc<Shape>>>>);

/// A shape is built again when its entity's scale has changed by this share.
const SCALE_TOLERANCE: f32 = 0.02;
/// Meshes that have not loaded after this long are taken to be missing.
const PATIENCE: Duration = Duration::from_secs(30);

impl ShapeCache {
    /// A mesh's mass at `density` is worked out along with its shape.
    fn job(
        &mut self,
        form: &WaterShape,
        scale: Vec3,
        parts: &[Part],
        meshes: &Meshes,
        density: Option<f32>,
    ) -> ShapeJob {
        let (kind, size, primitive): (u8, Vec3, Option<fn(Vec3) -> Option<Shape>>) = match *form {
            WaterShape::OwnMeshes | WaterShape::Mesh(_) => (0, scale, None),
            WaterShape::Cuboid(size) => (1, size * scale.abs(), Some(Shape::cuboid)),
            WaterShape::Ellipsoid(size) => (2, size * scale.abs(), Some(Shape::ellipsoid)),
            WaterShape::Cylinder(size) => (3, size * scale.abs(), Some(Shape::cylinder)),
        };
        // The last bits of a scale are the rounding of the entity's rotation.
        let sizes = size.to_array().map(|side| side.to_bits().wrapping_add(128) >> 8);
        let places = parts.iter().flat_map(|(_, place)| place.as_affine3a().to_cols_array()).map(f32::to_bits);
        let key = (kind, parts.iter().map(|(id, _)| *id).collect(), places.chain(sizes).collect());
        if let Some(job) = self.0.get(&key).and_then(WeakJob::upgrade) {
            return job;
        }
        let job = primitive.map(|make| Job::done(make(size).map(Arc::new))).unwrap_or_else(|| {
            let copies = meshes.copy(parts);
            Job::in_background(move || {
                let shape = Shape::from_triangles(&copies.local_triangles(scale))?;
                density.inspect(|&density| _ = shape.mass(density));
                Some(Arc::new(shape))
            })
        });
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, job| job.upgrade().is_some());
        }
        self.0.insert(key, job.downgrade());
        job
    }
}

impl BuiltShape {
    /// Whether it has no shape yet, but may soon have one.
    pub fn is_waiting(&self) -> bool {
        self.shape.is_none() && !self.is_up_to_date
    }

    /// Whether it has now had no meshes for so long that they must be missing. It is true only once.
    pub fn gives_up_on_meshes(&mut self, now: Duration) -> bool {
        self.bare_since.take_if(|since| *since + PATIENCE < now).is_some()
    }

    pub(super) fn finish(&self) {
        self.job.iter().for_each(Job::finish);
    }

    fn is_under_way(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.result().is_none())
    }

    fn is_from(&self, form: &WaterShape, scale: Vec3, parts: &[Part]) -> bool {
        self.source.as_ref().is_some_and(|(former, held, meshes)| {
            former == form
                && (*held - scale).abs().cmple(SCALE_TOLERANCE * held.abs()).all()
                && meshes.iter().eq(parts.iter().map(|(id, _)| id))
        })
    }

    /// Adopts the job's result, if it is new.
    fn adopt(&mut self, entity: Entity) {
        let Some(shape) = self.job.as_ref().and_then(Job::result).filter(|_| !self.is_up_to_date) else { return };
        (self.shape, self.is_up_to_date) = (shape.clone(), true);
        if self.shape.is_none() && self.limbs.is_empty() {
            let remedy = "give it a finite size, or meshes with MAIN_WORLD usage";
            warn_about(entity, "WaterShape", format_args!("its WaterShape holds no volume: {remedy}"));
        }
    }
}

pub(crate) fn build(
    mut things: Query<(Entity, &WaterShape, &mut BuiltShape)>,
    (meshes, skins, placements, time): (Meshes, Skins, Placements, Res<Time<Virtual>>),
    (mut cache, mut unbuilt): (ResMut<ShapeCache>, ResMut<Unbuilt>),
) {
    unbuilt.has_shapes = false;
    for (entity, form, mut built) in &mut things {
        // A new thing waits for the dry hulls. It may be cargo, which would float up or splash in a hold that is not
        // dry yet.
        let may_adopt = built.shape.is_some() || !unbuilt.has_dry_hulls;
        if may_adopt {
            built.adopt(entity);
        }
        let (scale, ..) = placements.of(entity).as_affine3a().to_scale_rotation_translation();
        let parts = match form {
            WaterShape::OwnMeshes => Some(meshes.loaded(entity, None)),
            WaterShape::Mesh(mesh) => Some(meshes.loaded(entity, Some(mesh))),
            _ => None,
        };
        let (is_bare, parts) = (parts.as_ref().is_some_and(Vec::is_empty), parts.unwrap_or_default());
        // One job at a time, or a thing whose scale keeps changing would never get a shape.
        if !built.is_under_way()
            && !built.is_from(form, scale, &parts)
            && scale.is_finite()
            && let Some(limbs) = skins.limbs(entity, *form == WaterShape::OwnMeshes)
        {
            let density = built.density;
            *built = BuiltShape {
                shape: built.shape.take().filter(|_| !is_bare),
                limbs,
                density,
                source: Some((form.clone(), scale, parts.iter().map(|(id, _)| *id).collect())),
                job: (!is_bare).then(|| cache.job(form, scale, &parts, &meshes, density)),
                is_up_to_date: false,
                bare_since: is_bare.then(|| time.elapsed()),
            };
            if may_adopt {
                built.adopt(entity);
            }
        }
        unbuilt.has_shapes |= built.job.is_some() && built.is_waiting();
    }
}
