//! Water in the air and air in the water: splashes, bubbles, and the spray of breakers and gales. None of it keeps any state.

use bevy::math::DVec3;
use bevy::prelude::*;
use bevy::render::render_resource::ShaderType;
use bevy::render::renderer::RenderContext;

use crate::gpu::painter::Painter;
use crate::gpu::pass::{Drawing, Pass};
use crate::gpu::slots::Slot::*;
use crate::light::SceneGroup;
use crate::view::Feature;
use crate::world::Side;
use crate::world::{Burst, Disturbances};

/// As in `records.wgsl`.
pub(crate) const SPRITES_PER_BURST: u32 = 256;
/// A third of them for each square of `scattered_start`.
const SPINDRIFT_SPRITES: u32 = 3 * 16_384;
const BREAKER_SPRITES: u32 = 3 * 1152;
/// Surf with less variance than this, m², is too low to throw up any spray.
const LEAST_SURF: f32 = 0.002;
/// WMO: crests begin to break into spindrift at force 8, which starts a little above this, m/s.
const SPINDRIFT_WIND: f32 = 15.0;

pub(crate) const BURSTS: Pass =
    Pass::draw("spray/bursts", "fragment", SceneGroup::Lights, &[Sky, Bursts, Patterns, Mask], Drawing::SPRITES);
pub(crate) const BREAKERS: Pass =
    Pass::draw("spray/breakers", "fragment", SceneGroup::Lights, &[Sky, Patterns, Mask], Drawing::SPRITES);
pub(crate) const SPINDRIFT: Pass = Pass::draw(
    "spray/spindrift",
    "fragment",
    SceneGroup::Lights,
    &[Sky, Slopes, Nearby, Patterns, Mask],
    Drawing::SPRITES,
);

/// See `records.wgsl`.
#[derive(ShaderType, Clone, Copy, Default)]
pub(crate) struct GpuBurst {
    origin: Vec3,
    age: f32,
    velocity: Vec3,
    outward: f32,
    axis: Vec2,
    radii: Vec2,
    carried: Vec2,
    seconds: f32,
    drop_radius: f32,
    amount: f32,
    depth: f32,
    seed: u32,
}

/// Those that a lens on this side can see, the farthest first. There are no more than `most`.
pub(crate) fn bursts_for(log: &Disturbances, seconds: f64, eye: DVec3, side: Side, most: usize) -> Vec<GpuBurst> {
    let is_seen = |it: &&Burst| {
        // No drop stays up longer than it would with no drag, but mist hangs a little.
        let life = if it.depth > 0.0 { Burst::LONGEST_LIFE as f32 } else { it.seconds + 0.8 + 0.25 * it.velocity.y };
        side != if it.depth > 0.0 { Side::Air } else { Side::Water }
            && (0.0..life).contains(&((seconds - it.birth) as f32))
    };
    let rows = log.bursts.iter().filter(is_seen).map(|it| GpuBurst {
        origin: (it.origin - eye).as_vec3(),
        age: (seconds - it.birth) as f32,
        velocity: it.velocity,
        outward: it.outward,
        axis: it.ring.axis,
        radii: it.ring.radii,
        carried: it.carried,
        seconds: it.seconds,
        drop_radius: it.drop_radius,
        amount: it.amount,
        depth: it.depth,
        seed: it.seed,
    });
    let mut rows: Vec<GpuBurst> = rows.collect();
    rows.sort_by(|a, b| b.origin.length_squared().total_cmp(&a.origin.length_squared()));
    if rows.len() > most {
        info_once!("This tier draws {most} splashes in a view. The farthest are left out");
    }
    rows.split_off(rows.len().saturating_sub(most))
}

pub(crate) fn draw(painter: &Painter, context: &mut RenderContext) {
    let bursts = painter.view.bursts.count as u32;
    let is_gale = painter.water.statistics.wind_velocity.length() as f32 > SPINDRIFT_WIND;
    let sees_air = painter.setting.immersion.side != Side::Water;
    if sees_air && is_gale {
        painter.sprites(context, "limpid_spindrift", &SPINDRIFT, SPINDRIFT_SPRITES);
    }
    if sees_air && painter.view.has(Feature::Physical) && painter.water.relief(default()).surf_variance > LEAST_SURF {
        painter.sprites(context, "limpid_breakers", &BREAKERS, BREAKER_SPRITES);
    }
    if bursts > 0 {
        painter.sprites(context, "limpid_spray", &BURSTS, bursts * SPRITES_PER_BURST);
    } else if !painter.water.disturbances.is_empty() {
        painter.foresee(&[&BURSTS]);
    }
}
