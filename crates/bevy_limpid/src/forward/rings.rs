//! Ripples and wakes with no simulation: each stamp of the log spreads as rings, and the rings add up.

use std::f32::consts::PI;

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue};
use bytemuck::{Pod, Zeroable};

use crate::gpu::lists::Words;
use crate::gpu::painter::Painter;
use crate::gpu::pass::{Drawing, Geometry, Pass};
use crate::gpu::resources::{Map, color_attachment};
use crate::gpu::slots::Slot::List;
use crate::light::SceneGroup;
use crate::ripples::{GpuRippleLevel, LEVELS, Sight};
use crate::world::{Disturbances, Stamp, TICK_RATE, tick_at};

/// Texels along each side of a map.
const SIZE: u32 = 256;
/// Each window's cell, m; how long its rings last, s; and the ticks that one of them stands for.
const WINDOWS: [(f64, f32, i64); 2] = [(0.0625, 2.5, 1), (0.375, 10.0, 4)];
/// The faintest rings are left out once a window's cover this many texels.
const MOST_TEXELS: f32 = 1.2e6;

const fn adding(operation: BlendOperation) -> BlendComponent {
    BlendComponent { src_factor: BlendFactor::One, dst_factor: BlendFactor::One, operation }
}
pub(super) const RINGS: Pass = Pass::draw(
    "forward/rings",
    "fragment",
    SceneGroup::Empty,
    &[List],
    Drawing {
        geometry: Geometry::Own,
        blend: Some(BlendState { color: adding(BlendOperation::Add), alpha: adding(BlendOperation::Max) }),
        ..Drawing::own(TextureFormat::Rgba16Float)
    },
);

/// See `rings.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Ring {
    centres: [f32; 4],
    axis: [f32; 2],
    radii: [f32; 2],
    volumes: [f32; 2],
    age: f32,
    foam: f32,
    reach: f32,
    fading: f32,
    window: f32,
    padding: f32,
}

pub(crate) struct Rings {
    /// For each window: the height, m; its slopes; and the foam.
    pub maps: Map,
    list: Words,
    /// Where each window's rings end in the list.
    ends: [u32; 2],
    pub levels: [GpuRippleLevel; LEVELS],
}

/// One stamp for each thing, from those of a few ticks. A thing's stamp starts as its last one ended.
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

impl Ring {
    /// With how much it shows. `corner` is the window's.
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
        let (half, fading) = (0.5 * SIZE as f32 * cell, 1.0 - (age / life).powi(2));
        let ring = Self {
            centres: [before.x, before.y, after.x, after.y],
            axis: stamp.after.axis.into(),
            radii: radii.into(),
            volumes: [stamp.before.volume, stamp.after.volume],
            age,
            foam: stamp.foam * (stamp.after.radii / radii).min_element().powi(2),
            reach,
            fading,
            window: window as f32,
            padding: 0.0,
        };
        let shows = change / cell + 0.1 * ring.foam;
        (fading > 0.0 && shows > 1e-3 && (after - half).abs().max_element() < half + reach)
            .then_some((shows * fading, ring))
    }
}

impl Rings {
    pub fn new(device: &RenderDevice) -> Self {
        let maps = Map::with_usage(device, "limpid rings", uvec3(SIZE, SIZE, 2), 1, TextureUsages::RENDER_ATTACHMENT);
        Self { maps, list: Words::new(device, true, 0), ends: [0; 2], levels: default() }
    }

    pub fn bytes(&self) -> u64 {
        self.maps.bytes() + self.list.bytes()
    }

    /// How high the waves of each of the mesh's levels of ripple may be, m.
    pub fn heights(reach: f32) -> [f32; LEVELS] {
        [0.0, reach.min(0.15), 0.0, 0.0]
    }

    /// `sight` is `None` for a view with no ripples.
    pub fn plan(
        &mut self,
        sight: Option<Sight>,
        log: &Disturbances,
        (seconds, anchor): (f64, DVec2),
        device: &RenderDevice,
        queue: &RenderQueue,
    ) {
        (self.ends, self.levels) = default();
        let Some(sight) = sight.filter(|_| !log.is_empty()) else { return };
        let (now, mut list) = (tick_at(seconds), Vec::<Ring>::new());
        for (window, (cell, life, stride)) in WINDOWS.into_iter().enumerate() {
            let Some(corner) = sight.window(cell).map(|corner| corner.as_dvec2() * cell) else { continue };
            let mut rings: Vec<(f32, Ring)> = Vec::new();
            for from in ((now - (f64::from(life) * TICK_RATE) as i64).div_euclid(stride)..=now.div_euclid(stride))
                .map(|it| it * stride)
            {
                let pending = log.pending.iter().filter(|_| from + stride > now);
                let age =
                    seconds - (from as f64 / TICK_RATE).midpoint(((from + stride) as f64 / TICK_RATE).min(seconds));
                let stamps = joined(log.between(from, from + stride).chain(pending));
                rings.extend(stamps.iter().filter_map(|stamp| Ring::new(stamp, age as f32, window, corner)));
            }
            rings.sort_by(|a, b| b.0.total_cmp(&a.0));
            let (first, mut texels) = (list.len(), 0.0);
            list.extend(rings.into_iter().map(|(_, ring)| ring).take_while(|ring| {
                texels += (2.0 * ring.reach / cell as f32).min(SIZE as f32).powi(2);
                texels < MOST_TEXELS
            }));
            if list.len() > first {
                self.levels[window] = GpuRippleLevel::new((corner - anchor).as_vec2(), cell as f32);
            }
            self.ends[window..].fill(list.len() as u32);
        }
        self.list.fill(bytemuck::cast_slice(&list), device, queue);
    }

    pub fn is_empty(&self) -> bool {
        self.ends[1] == 0
    }

    pub(super) fn draw(&self, painter: &Painter, context: &mut RenderContext) {
        let brush = (!self.is_empty()).then(|| painter.brush_with(&RINGS, &[(List, self.list.binding())]));
        let Some(Some(brush)) = brush else { return };
        painter.timed(context, "limpid_ripples", |context| {
            for (window, rings) in
                (0..).zip([0..self.ends[0], self.ends[0]..self.ends[1]]).filter(|(_, it)| !it.is_empty())
            {
                let target = self.maps.target(window, 0);
                let attachments = [Some(color_attachment(&target, true))];
                let mut pass = context
                    .begin_tracked_render_pass(RenderPassDescriptor { color_attachments: &attachments, ..default() });
                brush.load(&mut pass);
                pass.draw(6 * rings.start..6 * rings.end, 0..1);
                painter.count_draw(2 * rings.len() as u32);
            }
        });
    }
}
