//! The steps that bring the levels from where they are to this frame. They fall on the log's ticks, so the waves are
//! the same at any frame rate.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use bevy::prelude::*;

use super::level::Level;
use super::shared::{Print, Push, RIPPLE_CELLS, RIPPLE_LEVELS, Row, Tick};
use super::sight::Sight;
use crate::world::{Disturbances, Footprint, Stamp, TICK_RATE, tick_at};

/// A stamp that changes the height by less than this share of a cell in a tick is left out.
const FAINTEST: f32 = 4e-4;

pub(super) struct CatchUp {
    /// The levels after these ticks.
    pub levels: [Level; RIPPLE_LEVELS],
    /// The last one is shown, and has a row for each active level.
    pub ticks: Vec<Tick>,
    pub pushes: Vec<Push>,
}

impl Tick {
    fn push(&mut self, row: Row) {
        self.rows[self.count as usize] = row;
        self.count += 1;
    }
}

impl CatchUp {
    pub fn new(mut levels: [Level; RIPPLE_LEVELS], sight: &Sight, log: &Disturbances, seconds: f64) -> Self {
        let (now, mut kept, mut shown) = (tick_at(seconds), BTreeMap::<i64, Tick>::new(), Tick::default());
        // A binding cannot be empty.
        let mut pushes: Vec<Push> = vec![Push::default()];
        for level in &mut levels {
            if !level.move_to(sight) {
                *level = Level::new(level.index);
                continue;
            }
            let (stride, oldest) = (level.stride(), (now - level.memory()).div_euclid(level.stride()) * level.stride());
            let is_near =
                |corner| (level.corner - corner as bevy::math::I64Vec2).abs().max_element() < RIPPLE_CELLS as i64 / 4;
            if !level.stepped.is_some_and(|(tick, corner)| (oldest..=now).contains(&tick) && is_near(corner)) {
                (level.stepped, level.stirred) = (Some((oldest, level.corner)), None);
            }
            while let Some((from, _)) = level.stepped.filter(|(tick, _)| tick + stride <= now) {
                let to = from + stride;
                let row = row(level, from, stride as f64 / TICK_RATE, log.between(from, to), &mut pushes);
                let stirred = if row.push_count > 0 { Some(to) } else { level.stirred };
                (level.stepped, level.stirred) =
                    (Some((to, level.corner)), stirred.filter(|at| to - at < level.memory()));
                if level.stirred.is_some() {
                    kept.entry(to).or_insert(Tick { is_kept: 1, ..Tick::default() }).push(row);
                }
            }
            let from = level.stepped.map_or(now, |(tick, _)| tick);
            let since = log.between(from, now).chain(&log.pending);
            let row = row(level, from, (seconds - from as f64 / TICK_RATE).max(0.0), since, &mut pushes);
            level.is_being_stirred = row.push_count > 0;
            if level.is_active() {
                shown.push(row);
            }
        }
        Self { levels, ticks: kept.into_values().chain([shown]).collect(), pushes }
    }
}

/// One level's step, of `seconds` from the tick `from`. The stamps in `since` that reach it are added to `pushes`.
fn row<'a>(
    level: &mut Level,
    from: i64,
    seconds: f64,
    since: impl Iterator<Item = &'a Stamp>,
    pushes: &mut Vec<Push>,
) -> Row {
    let (first, mut largest) = (pushes.len(), 0.0);
    for stamp in since {
        if let Some(felt) = level.holds(stamp).then(|| Push::new(stamp, level)).flatten() {
            pushes.push(felt);
            if stamp.after.volume > largest {
                (largest, level.lead) = (stamp.after.volume, stamp.after.centre);
            }
        }
    }
    // A level that was idle holds stale data. A shift of its whole width makes the shader read it as zeros.
    let held = level.stepped.filter(|_| level.stirred.is_some());
    Row {
        level: level.index as u32,
        first_push: first as u32,
        push_count: (pushes.len() - first) as u32,
        seconds: seconds as f32,
        shift: held.map_or(IVec2::splat(RIPPLE_CELLS as i32), |(_, corner)| (level.corner - corner).as_ivec2()),
        lead: (level.within(level.lead) / level.cell() as f32).as_uvec2().min(UVec2::splat(RIPPLE_CELLS as u32 - 1)),
        memory: (level.memory() as f64 / TICK_RATE) as f32,
        seed: from as u32,
    }
}

impl Push {
    /// Each print is widened to what the level's cells can hold, and keeps its volume.
    /// `None` if that leaves too little to show, as it does of a small or slow object on a coarse level.
    fn new(stamp: &Stamp, level: &Level) -> Option<Self> {
        let cell = level.cell() as f32;
        // Something that moves three cells in a step would leave a row of false waves, one for each.
        let cells_moved = stamp.speed * (level.stride() as f64 / TICK_RATE) as f32 / cell;
        let gain = (3.0 - cells_moved).clamp(0.0, 1.0);
        let print = |it: &Footprint| {
            let (centre, radii) = (level.within(it.centre), it.radii.map(|radius| radius.hypot(1.1 * cell)));
            let thickness = gain * it.volume / (PI * radii.element_product());
            // Foam is spread over the wider print, and only that of something large lasts.
            let lasting = (it.radii.min_element() / cell.min(1.0) * 3.0 - 1.2).clamp(0.0, 1.0);
            let cover = (it.radii / radii).min_element() * if level.index > 0 { lasting } else { 1.0 };
            Print { centre, axis: it.axis, radii, thickness, foam: stamp.foam * cover }
        };
        let [before, after] = [&stamp.before, &stamp.after].map(print);
        let way = stamp.before.centre.distance(stamp.after.centre) as f32
            + (stamp.before.reach(stamp.after.axis) - stamp.after.radii.x).abs();
        let change = (after.thickness - before.thickness).abs()
            + after.thickness.max(before.thickness) * way / before.radii.element_product().sqrt();
        (change > FAINTEST * cell || after.foam > 0.01).then_some(Self { before, after })
    }
}
