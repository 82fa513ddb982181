//! Transparent objects and glass. Bevy would draw them before the water, so they are set aside and drawn later, lit by
//! the light that reaches them and dimmed by the water in front of them.

mod aside;
mod layers;
mod runs;
mod shared;
mod slices;
mod sorting;
mod twins;

use bevy::core_pipeline::core_3d::{CORE_3D_DEPTH_FORMAT, Transparent3d};
use bevy::pbr::Transmissive3d;
use bevy::prelude::*;
use bevy::render::render_phase::sort_phase_system;
use bevy::render::render_resource::TextureUsages;
use bevy::render::sync_world::{MainEntity, MainEntityHashSet};
use bevy::render::{Extract, GpuResourceAppExt, Render, RenderApp, RenderSystems};

pub(crate) use aside::{draw_glass, lend_glass, put_back, set_aside};

use self::layers::{ON_LAYER, ON_SCENE};
use self::runs::Blending;
use self::sorting::{SortedView, SortedViews};
use crate::AlreadyLit;
use crate::WaterStats;
use crate::fields::weather::Air;
use crate::gpu::{Gpu, Occasional, ShareExt, Spec};
use crate::shading::beyond::BeyondLayers;
use crate::shading::beyond::shared::Beyond;
use crate::shading::scene::has_volume;
use crate::surface::samples::{DEPTH_ALONE, Samples};
use crate::view::{AddWaterSystems, Prepare, Step, WaterView};

/// Draws those on the far side of the surface, into the layers that show through it.
pub(crate) const BEYOND: Step =
    Step::new("limpid_beyond", &[&ON_LAYER[0], &ON_LAYER[1], &DEPTH_ALONE], layers::draw_beyond)
        .with_state::<SliceTargets>()
        .with_plugin(plugin);
/// Draws those on the camera's side.
pub(crate) const NEAR: Step = Step::new("limpid_near", &[&ON_SCENE[0], &ON_SCENE[1]], layers::draw_near);

#[derive(Resource, Default)]
struct LitEntities(MainEntityHashSet);

/// What a slice is drawn to.
#[derive(Component, Default)]
struct SliceTargets {
    color: Occasional,
    depth: Occasional,
    /// What the colour is resolved from, under MSAA.
    samples: Occasional,
    /// The depth of the water alone, on a path that has no [`Samples`].
    surface_depth: Occasional,
}

fn plugin(app: &mut App) {
    let sorted = RenderSystems::PhaseSort;
    let sort = sorting::sort.after(sort_phase_system::<Transparent3d>).after(sort_phase_system::<Transmissive3d>);
    app.share(&shared::SHARED)
        .extract_water(extract)
        .prepare_water(Prepare::Find, find_glass_sides)
        .prepare_water(Prepare::Effects, prepare)
        .sub_app_mut(RenderApp)
        .init_resource::<aside::SetAside>()
        .init_resource::<SortedViews>()
        .init_resource::<LitEntities>()
        .init_gpu_resource::<twins::Twins>()
        .add_systems(Render, sort.in_set(sorted));
}

fn extract(mut lit: ResMut<LitEntities>, entities: Extract<Query<Entity, With<AlreadyLit>>>) {
    lit.0 = entities.iter().map(MainEntity::from).collect();
}

fn find_glass_sides(all: Res<SortedViews>, mut views: Query<(Entity, &mut WaterView)>) {
    for (entity, mut view) in &mut views {
        view.found.has_glass_side = all.0.get(&entity).is_some_and(|it| it.has_glass_side);
        view.found.has_work |= view.found.has_glass_side;
    }
}

fn prepare(
    (all, air): (Res<SortedViews>, Res<Air>),
    mut views: Query<(Entity, &WaterView, &mut SliceTargets, &mut BeyondLayers, Has<Samples>)>,
    (Gpu { device, .. }, stats): (Gpu, Res<WaterStats>),
) {
    for (entity, view, mut targets, mut layers, has_samples) in &mut views {
        let (sorted, side) = (all.0.get(&entity), view.side());
        let places = || sorted.into_iter().flat_map(SortedView::places);
        let beyond = || places().filter(|place| place.may_be_beyond(side));
        layers.content = Beyond {
            distance: sorted.map_or(0.0, |it| it.distance_beyond),
            is_on: beyond().next().is_some().into(),
            has_tints: beyond().any(|place| place.blending != Blending::Over).into(),
        };
        let is_sliced = layers.content.is_on != 0 || (has_volume(view, &air) && places().next().is_some());
        let straddles = !has_samples && beyond().any(|place| place.may_be_near(side));
        let [color, depth] = [view.variant.format, CORE_3D_DEPTH_FORMAT].map(|it| view.target_spec("limpid slice", it));
        let samples = view.variant.samples;
        let bytes =
            targets.color.keep(&device, Spec { usage: color.usage | TextureUsages::COPY_SRC, ..color }, is_sliced)
                + targets.depth.keep(&device, depth, is_sliced)
                + targets.samples.keep(&device, Spec { samples, ..color }, is_sliced && samples > 1)
                + targets.surface_depth.keep(&device, depth, straddles);
        stats.add_memory("transparents", bytes);
    }
}
