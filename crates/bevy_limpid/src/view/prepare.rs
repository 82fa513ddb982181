//! Brings each view's state up to date, and sends it to the GPU.

use bevy::camera::MainPassResolutionOverride;
use bevy::core_pipeline::prepass::MotionVectorPrepass;
use bevy::light::ShadowFilteringMethod;
use bevy::pbr::ExtractedAtmosphere;
use bevy::pbr::resources::AtmosphereTransforms;
use bevy::prelude::*;
use bevy::render::camera::{ExtractedCamera, TemporalJitter};
use bevy::render::render_asset::RenderAssets;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use bevy::render::view::ExtractedView;

use super::lens::Lens;
use super::sea_uniform::{GpuTrochoid, SeaUniform};
use super::targets::{Shape, Targets};
use super::{Feature, WaterView};
use crate::bodies::{ShoreUniform, Table};
use crate::fields::Fields;
use crate::forward::{ForwardView, Rings};
use crate::frame::extract::{ExtractedCameraSetting, ExtractedWater};
use crate::gpu::pass::{self, Charting, Variant};
use crate::light::{SkyMaps, mirror_size};
use crate::ripples::{Ripples, Sight};
use crate::spray::bursts_for;
use crate::survey::Ceilings;
use crate::transparents::Plans;
use crate::water::Side;
use crate::{Reflections, Tier, WarmUp, WaterDevice, WaterStats};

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
        &Msaa,
        Option<&TemporalJitter>,
        Option<&MainPassResolutionOverride>,
    )>,
    set_ups: Query<(
        Has<MotionVectorPrepass>,
        Has<ExtractedAtmosphere>,
        Has<DistanceFog>,
        Option<&ShadowFilteringMethod>,
    )>,
    (plans, images, warm_up): (Res<Plans>, Res<RenderAssets<GpuImage>>, Option<Res<WarmUp>>),
    // Bevy has these only where it can draw its atmosphere.
    (abilities, air): (Res<WaterDevice>, Option<Res<AtmosphereTransforms>>),
    (device, queue, stats): (Res<RenderDevice>, Res<RenderQueue>, Res<WaterStats>),
) {
    let _timer = stats.time_aside();
    for (entity, state, setting, ripples) in &mut cameras {
        let (side, home) = (setting.immersion.side, setting.immersion.home);
        let is_forward = setting.quality.tier.is_forward();
        let in_view = water.as_deref().zip(fields.as_deref()).and_then(|(water, fields)| {
            let (view, camera, msaa, jitter, resolution) = active.get(entity).ok()?;
            let lens = Lens::new(view, jitter, resolution, setting, water)?;
            let table = Table::new(
                water,
                setting,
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
                samples: msaa.samples(),
            };
            let has_work = warm_up.is_some() || water.mist.is_some() || water.air.has_clouds();
            (!table.patches.is_empty() || side != Side::Air || has_work).then_some((
                water,
                fields.charts[usize::from(is_forward)].as_ref()?,
                view,
                camera,
                lens,
                table,
                shape,
            ))
        });
        let (
            Some((water, charts, view, camera, lens, mut table, shape)),
            Ok((has_motion, has_atmosphere, has_fog, shadow_filter)),
        ) = (in_view, set_ups.get(entity))
        else {
            if state.is_some() {
                commands.entity(entity).remove::<WaterView>();
            }
            continue;
        };

        let dry_places = lens.dry_places(water);
        let variant = Variant {
            format: shape.format,
            samples: shape.samples,
            has_motion,
            has_atmosphere: has_atmosphere && air.is_some(),
            is_forward,
            can_read_depth: shape.samples == 1 || abilities.reads_multisampled_depth,
            has_fog,
            charts: water.charts,
            has_dry_places: !dry_places.is_empty(),
            shadow_filter: pass::shadow_filter(shadow_filter.copied().unwrap_or_default()),
        };
        let mut fresh = None;
        let state: &mut WaterView = match state.filter(|state| state.variant.is_forward == is_forward) {
            Some(state) => state.into_inner(),
            None => fresh.insert(WaterView::new(&device, variant, shape)),
        };
        (state.variant, state.eye) = (variant, lens.eye);
        state.dry_rows = (table.dry_rows * f64::from(lens.viewport.w)) as u32;
        state.have_images_changed = images.is_changed();
        state.sees_through_dry_place =
            side == Side::Air && !is_forward && dry_places.iter().any(|place| place.hull.columns().is_empty());
        state.send_hulls(&dry_places, &device, &queue);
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
        let places = || plans.0.get(&entity).into_iter().flat_map(|[plan, _]| &plan.runs).map(|run| run.place);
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
            (Feature::Beyond, places().any(|place| place.may_be_beyond(side))),
            (Feature::Straddling, places().any(|place| place.may_be_beyond(side) && place.may_be_near(side))),
            (
                Feature::BothSides,
                side == Side::Waterline
                    || state.sees_through_dry_place
                    || (side == Side::Water && variant.has_dry_places),
            ),
            (Feature::WaveShadows, quality.wave_shadows),
            (Feature::ContactFoam, quality.contact_foam),
        ];
        let last = state.last_frame.replace(lens.moment).unwrap_or(lens.moment);
        state.uniform.set(lens.uniform(last, camera.exposure, setting, &dry_places, mirror, water));
        state.uniform.get_mut().features =
            features.iter().filter(|(_, is_used)| *is_used).map(|(feature, _)| *feature as u32).sum();
        state.uniform.get_mut().layer_distance = plans.0.get(&entity).map_or(0.0, |[plan, _]| plan.distance_beyond);
        state.uniform.get_mut().vantages =
            state.vantages.follow(lens.eye, water.seconds, lens.eye - lens.viewpoint.eye);
        state.uniform.write_buffer(&device, &queue);

        let anchor = lens.viewpoint.anchor;
        let mut sea = SeaUniform::new(water, &lens.viewpoint, home.body, table.reach(), is_forward);
        sea.body_count = table.body_count();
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
        if water.charts != Charting::None || state.shore.buffer().is_none() {
            state.shore.set(ShoreUniform::new(water, charts, &lens.viewpoint, home.level, last.seconds));
            state.shore.write_buffer(&device, &queue);
        }
        let (rows, trochoids) = table.rows(charts, &lens.viewpoint, home.level);
        state.bodies.send(&rows, is_forward, &device, &queue);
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
        let needs_mask = side == Side::Waterline || (is_wet && variant.has_dry_places);
        let needs_froxels = (is_wet && (quality.light_shafts || water.lights.has_lamps())) || water.mist.is_some();
        let needs_layers = state.has(Feature::Beyond) || (is_wet && places().next().is_some());
        state.targets.keep(&device, needs_mask && !is_forward, needs_froxels && !is_forward, needs_layers);
        if let Some(fresh) = fresh {
            commands.entity(entity).insert(fresh);
        }
    }
}
