//! The bed as waves feel it. A wave is far longer than a step in the bed, so its height and shape cannot jump there.

use super::seabed::Seabed;

/// Waves feel a step as a ramp of this slope, on its deep side. Set by eye.
const RAMP_SLOPE: f32 = 0.25;
/// The ramp starts this many nodes beyond the level ground, because the step can be anywhere between them.
const LIP_CELLS: usize = 2;

/// The bed with a ramp up to each shelf, such as a reef's top. A cliff has no shelf, and stays sheer.
pub(super) fn ramped<'a>(bed: &Seabed<'a>) -> Seabed<'a> {
    let (grid, row, rise) = (bed.grid, bed.grid.nodes.x as usize, RAMP_SLOPE * bed.grid.cell as f32);
    let is_steep = |index: usize| {
        let is_apart = |next: usize| (bed.depths[next] - bed.depths[index]).abs() > rise || bed.depths[next].is_nan();
        bed.depths[index] > 0.0 && grid.around(index).into_iter().flatten().any(is_apart)
    };
    let steep: Vec<usize> = (0..grid.count()).filter(|&index| is_steep(index)).collect();
    let mut felt: Vec<f32> = bed.depths.iter().map(|&depth| if depth > 0.0 { depth } else { f32::INFINITY }).collect();
    steep.iter().for_each(|&index| felt[index] = f32::INFINITY);
    for _ in 0..LIP_CELLS {
        let least = |&index: &usize| grid.around(index).into_iter().flatten().fold(felt[index], |a, b| a.min(felt[b]));
        let lips: Vec<f32> = steep.iter().map(least).collect();
        steep.iter().zip(lips).for_each(|(&index, lip)| felt[index] = lip);
    }
    if !steep.is_empty() {
        spread(&mut felt, row, rise, |index| bed.depths[index] > 0.0);
    }
    let depth = |(&depth, felt): (&f32, f32)| if felt < depth { felt } else { depth };
    Seabed { depths: bed.depths.iter().zip(felt).map(depth).collect(), ..*bed }
}

/// Whether each node is a corner of a cell that has some of a ramp. `ramped` is what [`ramped`] makes of `bed`.
pub(super) fn is_at_step(bed: &Seabed, ramped: &Seabed) -> impl Iterator<Item = bool> + use<> {
    let on_ramp = |(felt, depth): (&f32, &f32)| if felt < depth { 0.0 } else { f32::INFINITY };
    let mut distances: Vec<f32> = ramped.depths.iter().zip(&bed.depths).map(on_ramp).collect();
    spread(&mut distances, bed.grid.nodes.x as usize, 1.0, |index| bed.depths[index] > 0.0);
    distances.into_iter().map(|cells| cells < 1.5)
}

/// Lowers each value where `is_open` to the least of any other plus `rise` for each cell between them, by a chamfer
/// distance transform (Borgefors 1986). `row` is the number of nodes in a row.
pub(super) fn spread(values: &mut [f32], row: usize, rise: f32, is_open: impl Fn(usize) -> bool) {
    let (count, slant) = (values.len(), rise * std::f32::consts::SQRT_2);
    for is_forward in [true, false] {
        let at = |place: usize| if is_forward { place } else { count - 1 - place };
        for start in (0..count).step_by(row) {
            for place in (start..start + row).filter(|&place| is_open(at(place))) {
                let (has_before, has_after, has_above) = (place > start, place + 1 < start + row, start > 0);
                let steps = [
                    (has_above && has_before, row + 1, slant),
                    (has_above, row, rise),
                    (has_above && has_after, row - 1, slant),
                    (has_before, 1, rise),
                ];
                let offers = steps.into_iter().filter(|step| step.0).map(|step| values[at(place - step.1)] + step.2);
                values[at(place)] = offers.fold(values[at(place)], f32::min);
            }
        }
    }
}
