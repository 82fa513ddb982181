//! Waves displace water horizontally. This uses Newton's method to find the rest position of the water that is now
//! above a point.

use std::ops::Range;

use fearless_simd::prelude::*;

use fearless_simd_macros::simd;

use super::Surface;
use super::grid::Linearised;
use super::places::Places;
use super::surface::Weights;
use super::synthesis::Quantity;
use crate::lanes::{Lanes, Pair, Triple};
use crate::shared::DISPLACING_CASCADES;

/// The search stops once its next step is this short, m. That step is still taken, along the tangent, which leaves an
/// error of about its square.
pub(super) const CLOSE_ENOUGH: f32 = 0.01;
/// The same, where the waves' weights vary with position. The tangent ignores that, so it is trusted less far.
pub(super) const CLOSE_ENOUGH_IF_VARYING: f32 = 0.003;
/// After the first guess one step is enough as a rule; a crest that folds over takes many.
const MOST_STEPS: usize = 16;
/// Where the Jacobian is under `CUSP`, its inverse is unreliable, and a fixed-point step is taken. The first guess
/// cannot undo a bad step, so it uses the higher threshold.
const CUSP: f32 = 0.005;
const NEAR_CUSP: f32 = 0.2;

/// The cascades that each step of the first guess adds, from long waves to short.
const STAGES: [Range<usize>; 4] = [0..2, 2..3, 3..DISPLACING_CASCADES, 0..0];

impl Surface {
    /// An estimate of the offset from each target to its water's rest position, m.
    ///
    /// Short waves can be read at the right place only once the longer waves have been undone. By then the steps are so
    /// short that the longer waves can be extrapolated. So each step reads the values of one stage, and the tangents of
    /// the stage before.
    #[simd]
    pub(super) fn first_guess<S: Simd>(&self, targets: &Places<S>, weights: &Weights<S>) -> Pair<S> {
        let (simd, grids) = (targets.token(), self.grids(Quantity::Displacement));
        let (mut offset, mut tangent, mut before) = (Pair::zero(simd), Linearised::zero(simd), 0..0);
        for stage in STAGES {
            let (rest, mut value) = (targets.moved(offset), Triple::zero(simd));
            for grid in grids {
                if before.contains(&grid.cascade) {
                    self.add_linearised(&rest, grid, weights, &mut tangent);
                } else if stage.contains(&grid.cascade) {
                    self.add_value(&rest, grid, weights, &mut value);
                }
            }
            let mut moved = tangent;
            weights.add_orbits(&rest, &mut moved);
            let step = newton_step(&moved, Pair::zero(simd) - offset - (moved.value + value).xz(), NEAR_CUSP);
            (offset, tangent.value, before) = (offset + step, tangent.ahead(step), stage);
        }
        offset
    }
}

/// Where the water above each target rests, and its displacement. A lane that has arrived waits for the others.
#[inline(always)]
pub(super) fn find_water<S: Simd>(
    targets: &Places<S>,
    guess: Pair<S>,
    close_enough: f32,
    displacement: impl Fn(&Places<S>) -> Linearised<S>,
) -> (Places<S>, Linearised<S>) {
    let (zero, one) = (Pair::zero(targets.token()), Lanes::splat(targets.token(), 1.0));
    let (mut offset, mut moved, mut caution) = (guess, displacement(&targets.moved(guess)), one);
    let mut steps = 0;
    loop {
        let miss = zero - offset - moved.value.xz();
        let step = newton_step(&moved, miss, CUSP);
        let is_close = step.length_squared().below(close_enough * close_enough);
        if is_close.all_true() || steps == MOST_STEPS {
            let step = step.if_else(is_close, zero);
            moved.value = moved.ahead(step);
            return (targets.moved(offset + step), moved);
        }
        let next = offset + step * caution;
        let next_moved = displacement(&targets.moved(next));
        let is_better = (next + next_moved.value.xz()).length_squared().below(miss.length_squared()) & !is_close;
        offset = next.if_else(is_better, offset);
        moved.replace(is_better, &next_moved);
        caution = one.if_else(is_better, caution * 0.4);
        steps += 1;
    }
}

#[inline(always)]
fn newton_step<S: Simd>(moved: &Linearised<S>, miss: Pair<S>, least_area: f32) -> Pair<S> {
    let stretch_x = Pair { x: 1.0 + moved.along_x.x, y: moved.along_x.z };
    let stretch_z = Pair { x: moved.along_z.x, y: 1.0 + moved.along_z.z };
    let area = stretch_x.perp_dot(stretch_z);
    let step = Pair { x: miss.perp_dot(stretch_z), y: stretch_x.perp_dot(miss) } * (1.0 / area);
    step.if_else(area.above(least_area), miss)
}
