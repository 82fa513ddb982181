//! The surf as a nest sees it: where it needs fine cells, and how two solutions are blended.

use glam::Vec2;

use super::Train;
use super::patch::Patch;
use super::seabed::{FINE_CELL, Seabed};
use super::words::TrainNode;
use crate::math::ease;
use crate::random::fingerprint;
use crate::shared::TRAIN_WORDS;
use crate::water_map::{Coast, Grid, Levels, Solver, Span, Window};

/// The most cells along a side of a map that has only one grid.
const MOST_CELLS: u32 = 512;
/// A tile needs finer cells if its depths differ by this factor, once they are kept within [`FELT_DEPTHS`].
const UNEVEN: f32 = 3.0;
/// Metres.
const FELT_DEPTHS: [f32; 2] = [1.0, 40.0];
/// Two phases are too far apart to blend if they differ by this share of the waves' own change across the blend, or
/// by this many radians if that is more. Set by eye.
const DISCORD: [f32; 2] = [0.7, 2.5];

pub(super) struct Nesting<'a> {
    pub trains: &'a [Train],
    pub coast: &'a Coast,
}

pub(super) fn levels(coast: &Coast, words_per_node: usize) -> Levels {
    let (floor, felt) = (coast.water_map.floor.grid(), |bed: f32| (-bed).clamp(FELT_DEPTHS[0], FELT_DEPTHS[1]));
    let needs = |span: Span| span.highest >= 0.0 || felt(span.lowest) > UNEVEN * felt(span.highest);
    Levels::new(floor, floor.step_for(MOST_CELLS), FINE_CELL, words_per_node, &coast.relief, needs)
}

/// [`Train::scales`] for all levels, from the root's. They are rounded up, so that an edit seldom changes them.
pub(super) fn with_room(scales: Vec2) -> Vec2 {
    scales.map(|scale| (((2.0 * scale.log2()).ceil() + 0.5) / 2.0).exp2())
}

impl Solver for Nesting<'_> {
    fn words_per_node(&self) -> usize {
        TRAIN_WORDS * self.trains.len()
    }

    fn fingerprint(&self, grid: Grid) -> u64 {
        let areas = self.coast.ground().areas_in(grid.region().grown(2.0 * grid.cell));
        let areas = areas.map(|it| (it.center.extend(it.radius).to_array().map(f64::to_bits), it.material));
        fingerprint(&(self.coast.fingerprint(grid), areas.collect::<Vec<_>>()))
    }

    fn solve(&self, window: Window) -> Vec<u32> {
        Patch::solve(self.trains, &Seabed::new(self.coast, window.grid), window.border).words(self.trains)
    }

    fn mix(&self, parts: &[(&[u32], f32)], overlap: Option<f32>, words: &mut Vec<u32>) {
        for (place, train) in self.trains.iter().enumerate() {
            let nodes = parts.iter().filter(|(_, weight)| *weight > 0.0);
            let nodes =
                nodes.map(|(part, weight)| (TrainNode::read(&part[TRAIN_WORDS * place..], train.scales), *weight));
            let mixed = nodes.reduce(|(mean, sum), (node, weight)| {
                let share = weight / (sum + weight);
                (overlap.map_or_else(|| mean.lerp(node, share), |it| blended(mean, node, share, it)), sum + weight)
            });
            words.extend(mixed.into_iter().flat_map(|(node, _)| node.words(train.scales)));
        }
    }
}

/// Phases that are far apart would blend into short, false waves. So one solution then fades out before the other fades
/// in, and the phase changes over where there is no height.
fn blended(first: TrainNode, second: TrainNode, share: f32, overlap: f32) -> TrainNode {
    let mean = first.lerp(second, share);
    let discord =
        (first.phase - second.phase).abs() / (DISCORD[0] * mean.wave_vector.length() * overlap).max(DISCORD[1]);
    if discord <= 1.0 {
        return mean;
    }
    let nearer = if share < 0.5 { first } else { second };
    let faded = TrainNode { height: nearer.height * ease(0.2, 0.9, (2.0 * share - 1.0).abs()), ..nearer };
    TrainNode { height: mean.lerp(faded, ease(1.0, 2.0, discord)).height, ..mean.lerp(faded, ease(2.0, 3.0, discord)) }
}
