//! Finds the meshes that may hang over the water round a camera.

use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::light::NotShadowCaster;
use bevy::math::{DAffine3, DVec3};
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::sync_world::MainEntity;

use super::shared::{HIGHEST_OCCLUDER, OCCLUSION_SPAN};
use crate::WaterSpace;
use crate::view::{AddWaterSystems, CameraSetting, TransparentBounds, world_bounds};

/// Anything narrower, m, hides too little sky to matter.
const NARROWEST: f32 = 1.0;
/// The meshes that hide the most are drawn, up to this many.
const MOST_MESHES: usize = 256;
/// The middle of the map moves in steps of this many metres.
const CENTRE_GRID: f64 = 8.0;
/// Frames between searches of all meshes, when none is added and the map stays put.
const SEARCH_PERIOD: u32 = 30;

/// A mesh that may hang over the water.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Overhang {
    pub(super) mesh: AssetId<Mesh>,
    /// See `Instance` in `map.wgsl`.
    pub(super) rows: [Vec4; 3],
}

/// The overhangs round one camera.
#[derive(Component)]
pub(super) struct Overhangs {
    /// The middle of the map, at the still level.
    pub centre: DVec3,
    pub meshes: Vec<Overhang>,
}

#[derive(SystemParam)]
struct OverhangSearch<'w, 's> {
    meshes: Query<
        'w,
        's,
        (
            Entity,
            &'static Mesh3d,
            &'static Aabb,
            &'static GlobalTransform,
            &'static InheritedVisibility,
            Option<&'static RenderLayers>,
        ),
        (Without<NotShadowCaster>, Without<SkinnedMesh>),
    >,
    added: Query<'w, 's, (), (With<Mesh3d>, Added<Aabb>)>,
    space: Res<'w, WaterSpace>,
}

/// For each camera: the middle of its map, the frames left until the next search, and the meshes found.
type Found = EntityHashMap<(DVec3, u32, Vec<Entity>)>;

impl OverhangSearch<'_, '_> {
    /// The middle of the map for a view, on a grid so that it is seldom drawn again.
    fn centre(focus: DVec3) -> DVec3 {
        ((focus / CENTRE_GRID).round() * CENTRE_GRID).with_y(focus.y)
    }

    /// `centre` is at the still level. `last` is what this returned for the camera in the frame before.
    fn near(&self, centre: DVec3, last: Option<(DVec3, u32, Vec<Entity>)>) -> (DVec3, u32, Vec<Entity>) {
        if let Some((at, frames @ 1.., entities)) = last
            && at == centre
            && self.added.is_empty()
        {
            return (centre, frames - 1, entities);
        }
        let (mut found, space): (Vec<(f32, Entity)>, WaterSpace) = (Vec::new(), self.space.checked());
        for (entity, _, bounds, transform, ..) in &self.meshes {
            let bounds = world_bounds(bounds, transform);
            let offset = (space.to_water(bounds.center.as_dvec3()) - centre).as_vec3();
            let half = Vec3::from(bounds.half_extents) * space.unit();
            let gap = (offset.xz().abs() - half.xz()).max(Vec2::ZERO);
            let is_overhead = offset.y + half.y > 0.0 && offset.y - half.y < HIGHEST_OCCLUDER;
            if is_overhead && gap.max_element() < OCCLUSION_SPAN / 2.0 && 2.0 * half.xz().max_element() >= NARROWEST {
                found.push((half.x * half.z / (gap.length_squared() + 100.0), entity));
            }
        }
        if found.len() > MOST_MESHES {
            info_once!("{MOST_MESHES} meshes hide the sky from the water near a camera. The smallest are left out");
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        (centre, SEARCH_PERIOD, found.iter().take(MOST_MESHES).map(|(_, entity)| *entity).collect())
    }

    /// Those of `entities` that a camera with these layers can see, where they are now.
    fn place(&self, entities: impl Iterator<Item = Entity>, centre: DVec3, seen: &RenderLayers) -> Vec<Overhang> {
        let map_from_world = DAffine3::from_scale(vec3(2.0 / OCCLUSION_SPAN, 1.0, 2.0 / OCCLUSION_SPAN).as_dvec3())
            * DAffine3::from_translation(-centre)
            * self.space.checked().water_from_world();
        let shown = self
            .meshes
            .iter_many(entities)
            .filter(|(.., visible, layers)| visible.get() && layers.unwrap_or_default().intersects(seen));
        let overhangs = shown.map(|(_, mesh, _, transform, ..)| {
            let matrix = Mat4::from((map_from_world * transform.affine().as_daffine3()).as_affine3a());
            Overhang { mesh: mesh.id(), rows: [0, 1, 2].map(|row| matrix.row(row)) }
        });
        overhangs.collect()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.extract_water(extract);
}

fn extract(
    mut commands: Commands,
    views: Query<(Entity, &CameraSetting)>,
    (cameras, search): (Extract<Query<&Camera>>, Extract<OverhangSearch>),
    (transparent, water): (Res<TransparentBounds>, Option<Res<crate::view::ExtractedWater>>),
    mut found: Local<Found>,
) {
    let mut last_found = std::mem::take(&mut *found);
    for (view, setting) in views.iter().filter(|_| water.is_some()) {
        let (centre, mut meshes) = (OverhangSearch::centre(setting.focus), Vec::new());
        if setting.quality.overhangs && cameras.get(setting.main).is_ok_and(|camera| camera.is_active) {
            let (.., entities) = &*found.entry(view).or_insert(search.near(centre, last_found.remove(&view)));
            let opaque = entities.iter().copied().filter(|&it| !transparent.0.contains_key(&MainEntity::from(it)));
            meshes = search.place(opaque, centre, &setting.layers);
        }
        commands.entity(view).insert(Overhangs { centre, meshes });
    }
}
