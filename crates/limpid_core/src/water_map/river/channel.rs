//! A river's channel, as sections across it: how deep each is, and how much water it carries.

use std::f64::consts::TAU;

use glam::{DVec2, FloatExt};

use crate::math::ease;
use crate::shallows::SIDE;
use crate::{Course, Ground, Station};

/// The step along the centreline, in widths.
pub(super) const STEP: f64 = 0.25;
/// Sections in each step, so that a section's cells are square.
pub(super) const SECTIONS_PER_STEP: usize = (STEP * SIDE as f64) as usize;
/// A river counts as raised, as on an aqueduct, where the ground is more than this many natural depths below it.
const RAISED_DEPTHS: f32 = 3.0;
/// Water starts to turn white at the first slope and is all white at the second, which is where riffles give way to
/// cascades (Montgomery and Buffington 1997).
const RAPIDS_SLOPES: [f32; 2] = [0.02, 0.16];
/// Rapids have a step every so many widths (Chin 1999).
const STEP_WIDTHS: f64 = 0.8;
/// How much of a rapid's fall is gathered into steps. Under 1, the water never climbs. Set by eye.
const STEPPED_SHARE: f64 = 0.8;
/// The current at a bank, over that beside it. Set by eye.
pub(super) const BANK_CURRENT: f32 = 0.75;

/// The cells across a river at one place, from its left bank.
#[derive(Clone, Copy)]
pub(super) struct Section {
    pub station: Station,
    /// Downstream.
    pub heading: DVec2,
    /// The height of the surface above the station's, m, before the current shapes it.
    pub rises: [f32; SIDE],
    /// Metres. It is negative where the ground is dry.
    pub depths: [f32; SIDE],
    /// The height of the ground under each, if there is any.
    pub grounds: [Option<f32>; SIDE],
    /// Foam that the steepness of the bed makes.
    pub rapids: [f32; SIDE],
    /// The depth at which it ends where no ground stops it sooner, m.
    pub floor: Option<f32>,
}

/// How far a cell's middle is to the right of the centreline, in widths.
pub(super) fn offset_of(cell: usize) -> f64 {
    (cell as f64 + 0.5) / SIDE as f64 - 0.5
}

/// The share of the current in midstream that the banks leave a cell.
pub(super) fn bank_share(cell: usize) -> f32 {
    if cell == 0 || cell == SIDE - 1 { BANK_CURRENT } else { 1.0 }
}

impl Section {
    /// A reach's sections: [`SECTIONS_PER_STEP`] from each station, and one at the last.
    pub fn all(line: &[Station], course: &Course, ground: &Ground) -> Vec<Self> {
        let way = |index: usize| line[(index + 1).min(line.len() - 1)].point - line[index.max(1) - 1].point;
        let section = |count: usize| {
            let index = (count / SECTIONS_PER_STEP).min(line.len() - 2);
            let along = count as f64 / SECTIONS_PER_STEP as f64 - index as f64;
            let [from, to] = [index, index + 1].map(|index| way(index) / way(index).with_y(0.0).length().max(1e-9));
            let (station, way) = (line[index].lerp(&line[index + 1], along), from.lerp(to, along));
            Self::new(station, DVec2::new(way.x, way.z).normalize_or(DVec2::X), -way.y, count, course, ground)
        };
        (0..=SECTIONS_PER_STEP * (line.len() - 1)).map(section).collect()
    }

    fn new(station: Station, heading: DVec2, slope: f64, count: usize, course: &Course, ground: &Ground) -> Self {
        let (width, natural) = (f64::from(station.width), course.natural_depth() * course.deepening(&station));
        let at = |widths: f64| station.place() + heading.perp() * widths * width;
        // It is in the air if the ground is far below it, and does not rise on both sides to hold it.
        let far_below = station.point.y as f32 - RAISED_DEPTHS * natural;
        let is_low = |widths: f64| ground.height_at(at(widths)).is_some_and(|height| height < far_below);
        let is_raised =
            is_low(0.0) && [-1.0, 1.0].iter().any(|side| [0.5, 1.0, 1.4].iter().all(|out| is_low(side * out)));
        let floor = station.depth.or(is_raised.then_some(natural));
        let grounds = std::array::from_fn(|cell| ground.height_at(at(offset_of(cell))));
        let mut section =
            Self { station, heading, grounds, rises: [0.0; SIDE], depths: [0.0; SIDE], rapids: [0.0; SIDE], floor };
        let steepness = ease(RAPIDS_SLOPES[0], RAPIDS_SLOPES[1], slope as f32);
        for (cell, ground) in grounds.into_iter().enumerate() {
            if steepness > 0.0 {
                // Steep water falls in steps with pools between, and breaks below each step. The wander of the steps and
                // the pattern of their foam are set by eye.
                let own = DVec2::new(count as f64 / SIDE as f64, offset_of(cell));
                let wander = |x: f64, z: f64| own.dot(DVec2::new(x, z)).sin();
                let phase = TAU / STEP_WIDTHS * own.x + 1.1 * wander(1.7, 4.1) + 0.8 * wander(-2.9, 9.7);
                let fall = slope * width * STEP_WIDTHS / TAU;
                section.rises[cell] = (-STEPPED_SHARE * f64::from(steepness.sqrt()) * fall * phase.sin()) as f32;
                let broken = -0.25 + 1.0 * (phase - 1.3).cos() + 0.7 * wander(3.3, -13.0);
                section.rapids[cell] =
                    steepness * (broken as f32).clamp(0.0, 1.0).lerp(1.0, ease(0.2, 0.6, slope as f32));
            }
            let level = station.point.y as f32 + section.rises[cell];
            section.depths[cell] = section.depth_over(ground, level, course);
        }
        section
    }

    /// The depth of water at `level` over any ground. With none, the river is at least as deep as it is wide.
    pub fn depth_over(&self, ground: Option<f32>, level: f32, course: &Course) -> f32 {
        let unknown = self.floor.unwrap_or_else(|| course.width_range()[1] * course.deepening(&self.station));
        ground.map_or(unknown, |height| (level - height).min(self.floor.unwrap_or(f32::MAX)))
    }

    pub fn greatest_depth(&self) -> f32 {
        self.depths.into_iter().fold(0.0, f32::max)
    }

    /// Each cell's speed over that of the deepest, on an even slope (Manning).
    pub fn profile(&self) -> [f32; SIDE] {
        let deepest = self.greatest_depth().max(1e-6);
        self.depths.map(|depth| (depth.max(0.0) / deepest).powi(2).cbrt())
    }

    /// The side of a cell, m.
    pub fn cell(&self) -> f32 {
        self.station.width / SIDE as f32
    }

    /// The discharge for each m/s in midstream, m².
    pub fn capacity(&self) -> f32 {
        let profile = self.profile();
        (0..SIDE).map(|cell| self.depths[cell].max(0.0) * profile[cell] * bank_share(cell)).sum::<f32>() * self.cell()
    }
}

pub(super) fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    let middle = values.len() / 2;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(middle, f32::total_cmp).1 }
}

/// The discharge, m³/s, that gives a river its speed at its source, if the ground there is as it typically is.
pub(super) fn own_discharge(reaches: &[Vec<Section>], course: &Course) -> f32 {
    let size = |it: &Station| it.width * it.depth.unwrap_or_else(|| course.deepening(it));
    let own = reaches.iter().flatten().filter(|it| it.station.strength == 1.0 && it.greatest_depth() > 0.0);
    let source = reaches[0][0].station;
    source.speed * size(&source) * median(own.map(|section| section.capacity() / size(&section.station)))
}
