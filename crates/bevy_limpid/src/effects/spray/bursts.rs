//! Splashes and bubbles, from the disturbers' log.

use bevy::math::DVec3;
use bevy::prelude::*;

use super::shared::{self, BURSTS, MOBILE_BURSTS, SPRITES_PER_BURST};
use crate::WaterStats;
use crate::fields::bodies::shared::WATER;
use crate::fields::patterns::shared::PATTERNS;
use crate::gpu::{Draw, Drawing, Gpu, Pass, Rows, ShareExt};
use crate::shading::sky::shared::SKY;
use crate::surface::samples::shared::MASK;
use crate::view::{AddWaterSystems, ExtractedWater, Prepare, Step, ViewContext, WaterView};
use crate::world::{Burst, Disturbances, Side};

pub(crate) const SPLASHES: Step =
    Step::draw("limpid_spray", &[&PASS], draw).with_state::<BurstRows>().with_plugin(plugin);

const PASS: Pass =
    Pass::draw("effects/spray/bursts", "fragment", &[WATER, &[SKY, BURSTS, PATTERNS, MASK]], Drawing::SPRITES)
        .with_lights();

#[derive(Component, Default)]
pub(super) struct BurstRows(pub Rows);

fn plugin(app: &mut App) {
    app.share(&shared::SHARED).prepare_water(Prepare::Effects, prepare);
}

fn prepare(
    water: If<Res<ExtractedWater>>,
    mut views: Query<(&WaterView, &mut BurstRows)>,
    gpu: Gpu,
    stats: Res<WaterStats>,
) {
    for (view, mut rows) in &mut views {
        let most = if view.variant.has_compute { usize::MAX } else { MOBILE_BURSTS };
        let mut bursts = bursts_for(&water.disturbances, water.seconds, view.camera.pose.eye, view.side(), most);
        if view.variant.has_compute {
            let in_air = bursts.iter().filter(|it| it.depth == 0.0);
            bursts = in_air.map(|it| shared::Burst { is_mirrored: 1, ..*it }).chain(bursts.iter().copied()).collect();
        }
        rows.0.send(&bursts, view.variant.has_compute, &gpu);
        stats.add_memory("tables", rows.0.bytes());
    }
}

/// The bursts that a camera on this side can see, the farthest first. There are no more than `most`.
fn bursts_for(log: &Disturbances, seconds: f64, eye: DVec3, side: Side, most: usize) -> Vec<shared::Burst> {
    let is_seen = |it: &&Burst| {
        // No drop stays up longer than it would with no drag, but mist hangs a little.
        let life = if it.depth > 0.0 { Burst::LONGEST_LIFE as f32 } else { it.seconds + 0.8 + 0.25 * it.velocity.y };
        side != if it.depth > 0.0 { Side::Air } else { Side::Water }
            && (0.0..life).contains(&((seconds - it.birth) as f32))
    };
    let rows = log.bursts.iter().filter(is_seen).map(|it| shared::Burst {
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
        is_sheet: it.is_sheet.into(),
        is_mirrored: 0,
    });
    let mut rows: Vec<shared::Burst> = rows.collect();
    rows.sort_by(|a, b| b.origin.length_squared().total_cmp(&a.origin.length_squared()));
    if rows.len() > most {
        info_once!("This tier draws {most} splashes in a view. The farthest are left out");
    }
    rows.split_off(rows.len().saturating_sub(most))
}

fn draw<'a>(view: &'a ViewContext) -> Option<Draw<'a>> {
    let bursts = view.get::<BurstRows>().filter(|_| view.quality().spray)?.0.count as u32;
    if !view.water.disturbances.is_empty() {
        view.prewarm(&PASS);
    }
    (bursts > 0).then(|| view.triangles(&PASS, bursts * SPRITES_PER_BURST))?
}
