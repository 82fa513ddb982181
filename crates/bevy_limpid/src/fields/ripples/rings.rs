//! Ripples and wakes with no simulation: each stamp of the log spreads as rings, and the rings add up.

use std::f32::consts::PI;

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;
use bevy::render::view::ExtractedView;

use super::RippleHeights;
use super::shared::{RIPPLE_CELLS, RingRow, RippleLevel, RippleLevels};
use super::sight::Sight;
use crate::WaterStats;
use crate::fields::bodies::shared::WATER;
use crate::fields::nearby::NearbyMaps;
use crate::gpu::shared::LIST;
use crate::gpu::{Drawing, Geometry, Gpu, Pass, Words, color_attachment};
use crate::view::{AddWaterSystems, ExtractedWater, Prepare, Step, ViewContext, WaterView};
use crate::world::{Stamp, TICK_RATE, tick_at};

pub(crate) const RINGS: Step = Step::new("limpid_wake_rings", &[&ADD_RINGS], draw).with_state::<Rings>();

/// Each window's cell, m; how long its rings last, s; and the ticks that one of them stands for.
const WINDOWS: [(f64, f32, i64); 2] = [(0.0625, 2.5, 1), (0.375, 10.0, 4)];
/// Once a window's rings cover this many texels, the fainter ones are left out.
const MOST_TEXELS: f32 = 1.2e6;
/// The mesh is made for rings this high, m, in its second level of ripples. Set by eye.
const USUAL_HEIGHT: f32 = 0.15;

const fn adding(operation: BlendOperation) -> BlendComponent {
    BlendComponent { src_factor: BlendFactor::One, dst_factor: BlendFactor::One, operation }
}
const ADD_RINGS: Pass = Pass::draw(
    "fields/ripples/rings",
    "fragment",
    &[WATER, &[LIST]],
    Drawing {
        geometry: Geometry::Own,
        blend: Some(BlendState { color: adding(BlendOperation::Add), alpha: adding(BlendOperation::Max) }),
        ..Drawing::own(&[TextureFormat::Rgba16Float])
    },
);

#[derive(Component, Default)]
struct Rings {
    list: Option<Words>,
    /// Where each window's rings end in the list.
    ends: [u32; 2],
}

/// One stamp for each object, from those of a few ticks. An object's stamp starts as its last one ended.
fn joined<'a>(stamps: impl Iterator<Item = &'a Stamp>) -> Vec<Stamp> {
    let mut all: Vec<Stamp> = Vec::new();
    for stamp in stamps {
        let goes_on = |it: &&mut Stamp| {
            (it.after.volume, it.after.radii) == (stamp.before.volume, stamp.before.radii)
                && it.after.centre.distance(stamp.before.centre) < 0.5
        };
        match all.iter_mut().find(goes_on) {
            Some(last) => {
                last.before.centre += stamp.before.centre - last.after.centre;
                (last.after, last.foam) = (stamp.after, last.foam.max(stamp.foam));
            }
            None => all.push(*stamp),
        }
    }
    all
}

impl RingRow {
    /// A stamp's row, and a measure of how visible it is. `corner` is the window's.
    fn new(stamp: &Stamp, age: f32, window: usize, corner: DVec2) -> Option<(f32, Self)> {
        let (cell, life) = (WINDOWS[window].0 as f32, WINDOWS[window].1);
        let radii = stamp.after.radii.max(stamp.before.radii).map(|radius| radius.hypot(cell));
        let [before, after] = [stamp.before, stamp.after].map(|it| (it.centre - corner).as_vec2());
        let moved = stamp.after.volume * before.distance(after) / radii.element_product().sqrt();
        let change = ((stamp.after.volume - stamp.before.volume).abs() + moved) / (PI * radii.element_product());
        // Waves of wavenumber k have come t √(g / 4k) by the time t.
        let least_wavenumber = [3.0, 0.55_f32.min(1.0 / radii.x)][window];
        let reach = 2.0 * radii.x
            + before.distance(after)
            + age * (limpid_core::shared::GRAVITY as f32 / (4.0 * least_wavenumber)).sqrt();
        let (half, fading) = (0.5 * RIPPLE_CELLS as f32 * cell, 1.0 - (age / life).powi(2));
        let foam = stamp.foam * (stamp.after.radii / radii).min_element().powi(2);
        let ring = Self {
            centres: vec4(before.x, before.y, after.x, after.y),
            ellipse: stamp.after.axis.extend(radii.x).extend(radii.y),
            amounts: vec4(stamp.before.volume, stamp.after.volume, age, foam),
            bounds: vec4(reach, fading, window as f32, 0.0),
        };
        let shows = change / cell + 0.1 * foam;
        (fading > 0.0 && shows > 1e-3 && (after - half).abs().max_element() < half + reach)
            .then_some((shows * fading, ring))
    }
}

/// One window's rings, the most visible first. `corner` is the window's, m.
fn rings_in(window: usize, corner: DVec2, water: &ExtractedWater) -> impl Iterator<Item = RingRow> {
    let ((cell, life, stride), log, seconds) = (WINDOWS[window], &water.disturbances, water.seconds);
    let now = tick_at(seconds);
    let mut rings: Vec<(f32, RingRow)> = Vec::new();
    for from in
        ((now - (f64::from(life) * TICK_RATE) as i64).div_euclid(stride)..=now.div_euclid(stride)).map(|it| it * stride)
    {
        let pending = log.pending.iter().filter(|_| from + stride > now);
        let age = seconds - (from as f64 / TICK_RATE).midpoint(((from + stride) as f64 / TICK_RATE).min(seconds));
        let stamps = joined(log.between(from, from + stride).chain(pending));
        rings.extend(stamps.iter().filter_map(|stamp| RingRow::new(stamp, age as f32, window, corner)));
    }
    rings.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut texels = 0.0;
    rings.into_iter().map(|(_, ring)| ring).take_while(move |ring| {
        texels += (2.0 * ring.bounds.x / cell as f32).min(RIPPLE_CELLS as f32).powi(2);
        texels < MOST_TEXELS
    })
}

pub(super) fn plugin(app: &mut App) {
    app.prepare_water(Prepare::Find, expect).prepare_water(Prepare::Fields, prepare);
}

fn expect(water: If<Res<ExtractedWater>>, mut views: Query<(&WaterView, &mut RippleHeights)>) {
    for (view, mut heights) in &mut views {
        if view.path.has(&RINGS) && view.setting.quality.ripples {
            heights.0[1] = water.wake_reach().min(USUAL_HEIGHT);
        }
    }
}

fn prepare(
    water: If<Res<ExtractedWater>>,
    mut views: Query<(&mut WaterView, &ExtractedView, &mut Rings, &mut NearbyMaps)>,
    (gpu, stats): (Gpu, Res<WaterStats>),
) {
    for (mut view, extracted, mut rings, mut nearby) in &mut views {
        rings.ends = [0; 2];
        let sight = Sight::new(extracted, water.space, view.reference().level);
        let Some(sight) = sight.filter(|_| view.setting.quality.ripples && !water.disturbances.is_empty()) else {
            continue;
        };
        let (mut list, mut block) = (Vec::<RingRow>::new(), RippleLevels { reach: water.wake_reach(), ..default() });
        for (window, (cell, ..)) in WINDOWS.into_iter().enumerate() {
            let Some(corner) = sight.window(cell).map(|corner| corner.as_dvec2() * cell) else { continue };
            let first = list.len();
            list.extend(rings_in(window, corner, &water));
            if list.len() > first {
                let corner = (corner - view.camera.viewpoint.anchor).as_vec2();
                block.levels[window] = RippleLevel { corner, first_texel: UVec2::ZERO, cell: cell as f32 };
            }
            rings.ends[window..].fill(list.len() as u32);
        }
        if !list.is_empty() {
            let words = rings.list.get_or_insert_with(|| Words::new(&gpu.device, view.variant.has_compute, 0));
            words.fill(bytemuck::cast_slice(&list), &gpu);
            stats.add_memory("ripples", words.bytes());
            view.frame.write(&block);
            nearby.require(WINDOWS.len() as u32 - 1);
        }
    }
}

fn draw(view: &ViewContext, context: &mut RenderContext) {
    let Some(Rings { list: Some(list), ends: [near, all @ (1..)] }) = view.get() else { return };
    let Some(NearbyMaps { texture: Some(maps), .. }) = view.get() else { return };
    let Some(pipeline) = view.bind(&ADD_RINGS, &[(LIST, list.binding())]) else { return };
    view.timed(context, |context| {
        for (window, rings) in (0..).zip([0..*near, *near..*all]).filter(|(_, it)| !it.is_empty()) {
            let target = maps.target(window, 0);
            let mut pass = view.begin_whole(context, &[Some(color_attachment(&target, true))], None);
            view.draw(&mut pass, &pipeline, 2 * rings.start..2 * rings.end, 0..1);
        }
    });
}
