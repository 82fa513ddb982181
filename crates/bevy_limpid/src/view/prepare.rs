//! Brings each view's state up to date, and sends it to the GPU.

use bevy::camera::MainPassResolutionOverride;
use bevy::prelude::*;
use bevy::render::camera::{ExtractedCamera, TemporalJitter};
use bevy::render::render_asset::RenderAssets;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use bevy::render::view::ExtractedView;
use limpid_core::Body;

use super::dry_places::SeenDryPlace;
use super::lens::Lens;
use super::sea_uniform::{GpuTrochoid, SeaUniform};
use super::targets::{Needs, Shape, Targets};
use super::{Feature, WaterView};
use crate::bodies::{SeenInfluences, ShoreUniform, Table};
use crate::fields::Fields;
use crate::forward::{ForwardView, Rings};
use crate::frame::extract::{ExtractedCameraSetting, ExtractedWater};
use crate::frame::standby::Standby;
use crate::gpu::pass::{Charting, Variant};
use crate::light::{SkyMaps, mirror_size};
use crate::ripples::{Ripples, Sight};
use crate::spray::bursts_for;
use crate::survey::Ceilings;
use crate::transparents::{Blending, Plan, Plans};
use crate::world::Side;
use crate::{Reflections, Tier, WarmUp, WaterStats};

/// The length of `bursts` in `frame/bindings.wgsl`.
const MOST_FORWARD_BURSTS: usize = 96;

pub(crate) fn prepare_views(
    mut commands: Commands,
    water: Option<Res<ExtractedWater>>,
    fields: Option<Res<Fields>>,
    mut cameras: Query<(Entity, Option<&mut WaterView>, &ExtractedCameraSetting, Option<&Ripples>)>,
    active: Query<(
        &ExtractedView,
        &ExtractedCamera,
        Option<&Standby>,
        Option<&TemporalJitter>,
        Option<&MainPassResolutionOverride>,
    )>,
    (plans, images, warm_up): (Res<Plans>, Res<RenderAssets<GpuImage>>, Option<Res<WarmUp>>),
    (device, queue, stats): (Res<RenderDevice>, Res<RenderQueue>, Res<WaterStats>),
) {
    let _timer = stats.time_aside();
    for (entity, state, setting, ripples) in &mut cameras {
        let (side, home) = (setting.immersion.side, setting.immersion.reference);
        let is_forward = setting.quality.tier.is_forward();
        let plan = plans.0.get(&entity);
        let has_glass_side = plan.is_some_and(|plan| plan.has_glass_side);
        let in_view = water.as_deref().zip(fields.as_deref()).and_then(|(water, fields)| {
            let (view, camera, standby, jitter, resolution) = active.get(entity).ok()?;
            let standby = standby?;
            let lens = Lens::new(view, jitter, resolution, setting, water)?;
            let table = Table::new(
                water,
                setting,
                standby,
                &lens.viewpoint,
                match ripples {
                    Some(ripples) => ripples.heights(water.wake_reach()),
                    None if is_forward && setting.quality.ripples => Rings::heights(water.wake_reach()),
                    None => default(),
                },
            )?;
            let shape = Shape {
                viewport: view.viewport.zw(),
                target: camera.physical_target_size?,
                format: view.target_format,
                samples: standby.variant.samples,
            };
            let has_work = has_glass_side || warm_up.is_some() || water.mist.is_some() || water.air.has_clouds();
            (!table.patches.is_empty() || side != Side::Air || has_work).then_some((
                water,
                fields.charts[usize::from(is_forward)].as_ref()?,
                standby,
                view,
                camera,
                lens,
                table,
                shape,
            ))
        });
        let Some((water, charts, standby, view, camera, lens, mut table, shape)) = in_view else {
            if state.is_some() {
                commands.entity(entity).remove::<WaterView>();
            }
            continue;
        };

        let dry_places = SeenDryPlace::all(&lens, water);
        let variant = Variant { has_dry_places: !dry_places.is_empty(), ..standby.variant };
        let mut fresh = None;
        let state: &mut WaterView = match state.filter(|state| state.variant.is_forward == is_forward) {
            Some(state) => state.into_inner(),
            None => fresh.insert(WaterView::new(&device, variant, shape)),
        };
        (state.variant, state.eye) = (variant, lens.eye);
        state.dry_rows = (table.dry_rows * f64::from(lens.viewport.w)) as u32;
        state.have_images_changed = images.is_changed();
        let has_shaft = !is_forward && dry_places.iter().any(|place| place.hull.columns().is_empty());
        state.sees_in_sideways = side == Side::Air && (has_shaft || has_glass_side);
        let influences = SeenInfluences::new(water, charts, &lens.viewpoint, home.level);
        state.words.send((&dry_places, &influences), &lens, &device, &queue);
        // Room for a power of two keeps a turning camera from making a new buffer every frame.
        state.patches.reserve(table.patches.len().next_power_of_two(), &device);
        *state.patches.values_mut() = std::mem::take(&mut table.patches);
        state.patches.write_buffer(&device, &queue);

        let (quality, mirror) =
            (&setting.quality, setting.mirror.and_then(|mirror| active.get(mirror).ok()).map(|(view, ..)| view));
        if let (Some(mirror), Reflections::Planar { resolution, .. }) = (mirror, &quality.reflections)
            && mirror.viewport.zw() != mirror_size(shape.viewport, *resolution)
        {
            stats.note_unfinished();
        }
        let beyond = || plan.into_iter().flat_map(Plan::places).filter(|place| place.may_be_beyond(side));
        let features = [
            (Feature::ScreenRays, quality.reflections != Reflections::Sky && !is_forward),
            (Feature::Mirror, mirror.is_some() && quality.reflections != Reflections::Probe),
            (Feature::Ceiling, !setting.overhangs.is_empty()),
            (Feature::Physical, table.has_look(false)),
            (Feature::Stylized, table.has_look(true)),
            (Feature::Caustics, quality.caustics && table.has_look(false)),
            (Feature::Shafts, quality.light_shafts),
            (Feature::Lamps, water.lights.has_lamps()),
            (Feature::Steady, quality.tier == Tier::Vr),
            (Feature::Beyond, beyond().next().is_some()),
            (Feature::Filters, beyond().any(|place| place.blending != Blending::Over)),
            (Feature::OpenSides, home.body != Body::OCEAN && (side != Side::Air || has_glass_side)),
            (
                Feature::BothSides,
                side == Side::Waterline || state.sees_in_sideways || (side == Side::Water && variant.has_dry_places),
            ),
            (Feature::WaveShadows, quality.wave_shadows),
            (Feature::ContactFoam, quality.contact_foam),
        ];
        let last = state.last_frame.replace(lens.moment).unwrap_or(lens.moment);
        state.uniform.set(lens.uniform(last, camera.exposure, setting, mirror, water));
        state.uniform.get_mut().features =
            features.iter().filter(|(_, is_used)| *is_used).map(|(feature, _)| *feature as u32).sum();
        state.uniform.get_mut().layer_distance = plan.map_or(0.0, |plan| plan.distance_beyond);
        state.uniform.get_mut().dry_count = dry_places.len() as u32;
        state.uniform.get_mut().vantages =
            state.vantages.follow(lens.eye, water.seconds, lens.eye - lens.viewpoint.eye);
        state.uniform.write_buffer(&device, &queue);

        let anchor = lens.viewpoint.anchor;
        let mut sea = SeaUniform::new(water, &lens.viewpoint, home.body, table.reach(), is_forward);
        sea.body_count = table.batches[0].bodies.len() as u32;
        if let Some(ripples) = ripples {
            (sea.ripples, sea.ripple_reach) = (ripples.for_shaders(anchor), water.wake_reach());
        }
        if let Some(ForwardView { rings, .. }) = &mut state.forward {
            let sight = Sight::new(view, water.space, home.level).filter(|_| quality.ripples);
            rings.plan(sight, &water.disturbances, (water.seconds, anchor), &device, &queue);
            (sea.ripples, sea.ripple_reach) = (rings.levels, if rings.is_empty() { 0.0 } else { water.wake_reach() });
        } else {
            state.nearby.keep(&device, water.air.is_raining(), ripples.is_some());
        }
        state.is_plain = sea.is_plain()
            && water.lights.sun_count <= 1
            && ![Feature::Mirror, Feature::Lamps, Feature::Beyond].into_iter().any(|it| state.has(it));
        state.sea.set(sea);
        let most_bursts = if is_forward { MOST_FORWARD_BURSTS } else { usize::MAX };
        let bursts = bursts_for(&water.disturbances, water.seconds, lens.eye, side, most_bursts);
        state.bursts.send(&bursts, is_forward, &device, &queue);
        if variant.charts != Charting::None || state.shore.buffer().is_none() {
            state.shore.set(ShoreUniform::new(water, charts, &lens.viewpoint, last.seconds));
            state.shore.get_mut().influence_count = influences.count;
            state.shore.write_buffer(&device, &queue);
        }
        let (rows, trochoids) = table.rows(charts, &lens.viewpoint, home.level);
        state.bodies.resize_with(rows.len(), default);
        state.bodies.iter_mut().zip(&rows).for_each(|(held, rows)| held.send(rows, is_forward, &device, &queue));
        state.batches = table.batches;
        let trochoids = trochoids.iter().map(|wave| GpuTrochoid::new(wave, anchor, water.seconds, last.seconds));
        state.trochoids.send(&trochoids.collect::<Vec<_>>(), is_forward, &device, &queue);

        if state.targets.shape != shape {
            state.targets = Targets::new(&device, shape, is_forward);
            state.forward.iter_mut().for_each(|it| it.scene = ForwardView::scene(&device, shape.viewport));
        }
        if !is_forward && state.sky.maps.size(0).z as usize != 1 + setting.probes.len() {
            state.sky = SkyMaps::new(&device, setting.probes.len(), false);
        }
        state.ceilings =
            state.has(Feature::Ceiling).then(|| state.ceilings.take().unwrap_or_else(|| Ceilings::new(&device)));
        let is_wet = side != Side::Air;
        let has_near_slices =
            state.slices_near_things(side, water) && plan.is_some_and(|it| it.places().next().is_some());
        let needs = Needs {
            mask: !is_forward && (side == Side::Waterline || (is_wet && variant.has_dry_places)),
            froxels: !is_forward
                && ((is_wet && (quality.light_shafts || water.lights.has_lamps())) || water.mist.is_some()),
            layers: state.has(Feature::Beyond),
            slice: state.has(Feature::Beyond) || has_near_slices,
            surface_depth: is_forward && beyond().any(|place| place.may_be_near(side)),
            depth_search: !variant.can_read_depth,
        };
        state.targets.keep(&device, needs);
        if let Some(fresh) = fresh {
            commands.entity(entity).insert(fresh);
        }
    }
}
