//! Follows one train's fronts across the bed, by fast marching (Sethian 1996).

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::FRAC_1_SQRT_2;

use glam::{IVec2, UVec2, Vec2};

use super::dispersion::Dispersion;
use super::seabed::Seabed;
use crate::math::ordered;
use crate::water_map::Grid;

/// West, east, north and south.
const SIDES: [IVec2; 4] = [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y];
/// The most that the lateral distance changes in a metre, and the delay in the time that a group takes to go a metre.
/// Plain waves have 1. Set by eye.
const STEEPEST_GROUP: f32 = 2.5;

/// A node at which a train's waves are given.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub node: usize,
    pub phase: f32,
    pub group: Vec2,
    /// Over the height in deep water, leaving out shoaling.
    pub height: f32,
    pub excess: f32,
}

/// How a front gets to a node: from two neighbours, the first of which has this share.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub node: u32,
    from: [u32; 2],
    share: f32,
}

impl Step {
    /// Whether it is at an [`Entry`].
    pub fn is_first(self) -> bool {
        self.from[0] == self.node
    }

    /// A value interpolated between the two nodes that the front comes from.
    pub fn upwave<T>(self, values: &[T]) -> T
    where
        T: Copy + std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>,
    {
        values[self.from[0] as usize] * self.share + values[self.from[1] as usize] * (1.0 - self.share)
    }
}

pub(super) struct Fronts {
    /// The phase at each node, rad. It is infinite where the waves never come.
    pub phases: Vec<f32>,
    /// The time that a group takes to get there, s; and which ray the node is on, as its distance to one side in deep
    /// water, m.
    pub groups: Vec<Vec2>,
    pub entries: Vec<Entry>,
    /// Every node that is reached, after those that it is reached from.
    steps: Vec<Step>,
    /// How many of the steps reach their node by water.
    afloat: usize,
}

impl Fronts {
    /// The water is marched first and the shore after it, so that waves go round land and not over it.
    ///
    /// `goes_on` is given each step, the phase that it gains, and whether it has come over land. A front that it stops
    /// does not reach that node, and nor does any other.
    pub fn new(
        bed: &Seabed,
        waves: &[Dispersion],
        entries: Vec<Entry>,
        mut goes_on: impl FnMut(Step, f32, bool) -> bool,
    ) -> Self {
        let (grid, cell) = (bed.grid, bed.grid.cell as f32);
        let mut best: Vec<Step> =
            (0..grid.count() as u32).map(|node| Step { node, from: [node; 2], share: 1.0 }).collect();
        let (mut phases, mut groups) = (vec![f32::INFINITY; best.len()], vec![Vec2::ZERO; best.len()]);
        // The least phase that each node has been offered. It is −∞ once the node is done.
        let mut offers = phases.clone();
        let (mut steps, mut afloat, mut open) = (Vec::with_capacity(best.len()), 0, BinaryHeap::new());
        let key = |is_late: bool, phase: f32, index: usize| {
            Reverse(u64::from(is_late) << 63 | u64::from(ordered(phase)) << 31 | index as u64)
        };
        for entry in &entries {
            (offers[entry.node], groups[entry.node]) = (entry.phase, entry.group);
            open.push(key(false, entry.phase, entry.node));
        }
        while let Some(Reverse(popped)) = open.pop() {
            let (index, is_late) = ((popped & 0x7fff_ffff) as usize, popped >> 63 == 1);
            let (phase, step) = (std::mem::replace(&mut offers[index], f32::NEG_INFINITY), best[index]);
            if phase == f32::NEG_INFINITY {
                continue;
            }
            if !step.is_first() {
                let (advance, wave) = (phase - step.upwave(&phases), waves[index]);
                if !goes_on(step, advance, is_late) {
                    continue;
                }
                groups[index] = step.upwave(&groups) + Vec2::X * (advance / (wave.wavenumber * wave.group_speed));
            }
            phases[index] = phase;
            steps.push(step);
            afloat += usize::from(!is_late);

            let at = grid.node(index);
            for (side, next) in beside(grid, index, at).into_iter().enumerate() {
                let Some(next) = next.filter(|&next| offers[next] > f32::NEG_INFINITY) else { continue };
                if (best[next].is_first() && offers[next].is_finite()) || bed.depths[next].is_nan() {
                    continue;
                }
                let around = beside(grid, next, at.wrapping_add_signed(SIDES[side]));
                let [west, east, north, south] =
                    around.map(|from| from.map_or((f32::INFINITY, index), |from| (phases[from], from)));
                let earlier = |a: (f32, usize), b: (f32, usize)| if a.0 <= b.0 { (a, b) } else { (b, a) };
                let (first, second) = earlier(earlier(west, east).0, earlier(north, south).0);
                let (stride, lag) = (waves[next].wavenumber * cell, second.0 - first.0);
                let (advance, share, other) = if lag < stride {
                    let advance = 0.5 * (lag + (2.0 * stride * stride - lag * lag).sqrt());
                    (advance, advance / (2.0 * advance - lag), second.1)
                } else {
                    // Along a slanting shore, the front comes past the corner of the land. If it had to follow the
                    // staircase of nodes it would lag, and bend into the shore.
                    let corners = around.into_iter().flatten().filter(|&land| !is_late && bed.depths[land] <= 0.0);
                    let past = corners.filter_map(|land| phases.get((land + first.1).wrapping_sub(next)));
                    let lead = past.fold(0.0_f32, |most, phase| most.max(first.0 - phase)).min(FRAC_1_SQRT_2 * stride);
                    ((stride * stride - lead * lead).sqrt(), 1.0, first.1)
                };
                // The far side of a wall keeps to the water that it touches, though the way over the wall is shorter.
                let is_short_cut = is_late && offers[next].is_finite() && {
                    let waters = [west, east, north, south].into_iter().filter(|(_, from)| bed.depths[*from] > 0.0);
                    let earliest = waters.fold(f32::INFINITY, |least, (phase, _)| least.min(phase));
                    earliest.is_finite() && first.0 + advance < earliest - stride
                };
                if first.0 + advance < offers[next] && !is_short_cut {
                    offers[next] = first.0 + advance;
                    best[next] = Step { node: next as u32, from: [first.1 as u32, other as u32], share };
                    open.push(key(is_late || bed.depths[next] <= 0.0, offers[next], next));
                }
            }
        }
        Self { phases, groups, entries, steps, afloat }
    }

    /// The steps that reach their node by water.
    pub fn afloat(&self) -> &[Step] {
        &self.steps[..self.afloat]
    }

    /// The steps that come over land.
    pub fn ashore(&self) -> &[Step] {
        &self.steps[self.afloat..]
    }

    /// Where fronts meet behind an island, their groups differ, which would tear the surface. This spreads each such
    /// jump to both sides, as the mean of the least upper and greatest lower bounds that are no steeper than
    /// [`STEEPEST_GROUP`] (McShane 1934). Groups that are smooth already do not change.
    pub fn join_groups(&mut self, bed: &Seabed, waves: &[Dispersion]) {
        let (row, most) = (bed.grid.nodes.x as usize, STEEPEST_GROUP * bed.grid.cell as f32);
        let mut bounds = vec![None; self.groups.len()];
        for step in self.afloat() {
            bounds[step.node as usize] = Some([self.groups[step.node as usize]; 2]);
        }
        let mut carry = |from: usize, to: usize| {
            if let (Some([low, high]), Some(Some(own))) = (bounds[from], bounds.get_mut(to)) {
                let change = Vec2::new(most / waves[to].group_speed, most);
                *own = [own[0].min(low + change), own[1].max(high - change)];
            }
        };
        for start in (0..self.groups.len()).step_by(row) {
            (start.max(row)..start + row).for_each(|index| carry(index - row, index));
            (start + 1..start + row).for_each(|index| carry(index - 1, index));
        }
        for start in (0..self.groups.len()).step_by(row).rev() {
            (start + 1..start + row).rev().for_each(|index| carry(index, index - 1));
            (start.max(row)..start + row).for_each(|index| carry(index, index - row));
        }
        let change = |(bounds, group): (&Option<[Vec2; 2]>, &Vec2)| {
            bounds.map_or(Vec2::ZERO, |[low, high]| low.midpoint(high) - *group)
        };
        let mut changes: Vec<Vec2> = bounds.iter().zip(&self.groups).map(change).collect();
        self.ashore().iter().for_each(|step| changes[step.node as usize] = step.upwave(&changes));
        self.groups.iter_mut().zip(changes).for_each(|(group, change)| *group += change);
    }

    /// The direction in which the phase grows at a node. It uses only nodes on the same side of the shoreline if it
    /// can, and none across a jump of more than `most` radians.
    pub fn heading(&self, bed: &Seabed, index: usize, most: f32) -> Option<Vec2> {
        let is_alike = |next: &usize| {
            (self.phases[*next] - self.phases[index]).abs() < most
                && (bed.depths[*next] > 0.0 || bed.depths[index] <= 0.0)
        };
        let [west, east, north, south] = bed.grid.around(index).map(|next| next.filter(is_alike));
        let rate = |before: Option<usize>, after: Option<usize>| {
            let cells = before.iter().chain(&after).count().max(1);
            (self.phases[after.unwrap_or(index)] - self.phases[before.unwrap_or(index)]) / cells as f32
        };
        Vec2::new(rate(west, east), rate(north, south)).try_normalize()
    }
}

/// [`Grid::around`], without its division, for a node whose place is known.
fn beside(grid: Grid, index: usize, at: UVec2) -> [Option<usize>; 4] {
    let row = grid.nodes.x as usize;
    [
        (at.x > 0).then(|| index - 1),
        (at.x + 1 < grid.nodes.x).then(|| index + 1),
        (at.y > 0).then(|| index - row),
        (at.y + 1 < grid.nodes.y).then(|| index + row),
    ]
}
