//! Follows one train's fronts across the bed, by fast marching (Sethian 1996).

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::FRAC_PI_3;

use glam::{UVec2, Vec2, Vec3};

use super::Train;
use super::dispersion::Dispersion;
use super::seabed::Seabed;
use crate::math::ordered;

/// Waves that enter over the map's border regain their height over this distance from land, m. Set by eye.
const LEE_OF_BORDER: f32 = 60.0;
/// Waves are refracted as if by a straight coast beyond the map, up to this angle from shoreward, rad. Beyond it, the
/// train's one direction would bring no energy ashore, although nearby directions would. Set by eye.
const MOST_OBLIQUE: f32 = 1.15;
/// Waves that head this far from shoreward, rad, are going out to sea and are not turned at all. Set by eye.
const OFFSHORE: f32 = 2.0 * FRAC_PI_3;
/// The angle that is used falls to zero at this rate as waves near that heading. Set by eye.
const EASING_RATE: f32 = 1.22;

/// How a front gets to a node: from two neighbours, the first of which has this share.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub node: u32,
    from: [u32; 2],
    share: f32,
}

impl Step {
    /// Whether it comes from over the border.
    pub fn is_first(self) -> bool {
        self.from[0] == self.node
    }

    /// A value interpolated between the two nodes that the front comes from.
    pub fn upwave(self, values: &[f32]) -> f32 {
        values[self.from[0] as usize] * self.share + values[self.from[1] as usize] * (1.0 - self.share)
    }
}

pub(super) struct Fronts {
    /// The phase at each node, rad. It is infinite where the waves never come.
    pub phases: Vec<f32>,
    /// The time that a group takes to get there, s.
    pub delays: Vec<f32>,
    /// Which ray each node is on, as its distance to one side in deep water, m.
    pub laterals: Vec<f32>,
    /// The share of the height that gets over the border, on the nodes there.
    pub admitted: Vec<f32>,
    pub waves: Vec<Dispersion>,
    /// Every node that is reached, after those that it is reached from.
    pub steps: Vec<Step>,
}

impl Fronts {
    /// Water shallower than `least_depth`, m, and the shore, count as that deep: a bore does not slow to a halt.
    pub fn new(train: &Train, bed: &Seabed, least_depth: f32) -> Self {
        let count = bed.grid.count();
        let mut fronts = Self {
            phases: vec![f32::INFINITY; count],
            delays: vec![0.0; count],
            laterals: vec![0.0; count],
            admitted: vec![0.0; count],
            waves: bed
                .depths
                .iter()
                .map(|depth| Dispersion::new(train.angular_frequency as f32, depth.max(least_depth)))
                .collect(),
            steps: Vec::with_capacity(count),
        };
        let entries = fronts.enter(train, bed);
        fronts.march(bed, entries);
        fronts
    }

    /// Sets the waves on the borders that they come in by, as if a straight coast went on beyond (Snell's law).
    fn enter(&mut self, train: &Train, bed: &Seabed) -> Vec<usize> {
        let (grid, heading) = (bed.grid, train.direction.as_vec2());
        let deep = Dispersion::new(train.angular_frequency as f32, f32::INFINITY);
        let obliquity = bed.shoreward().map_or(0.0, |shoreward| heading.angle_to(shoreward.as_vec2()));
        let turn = obliquity.abs().min((OFFSHORE - obliquity.abs()).max(0.0) * EASING_RATE).min(MOST_OBLIQUE);
        let shoreward = Vec2::from_angle(turn.copysign(obliquity)).rotate(heading);
        let (cosine, sine) = (heading.dot(shoreward), heading.dot(shoreward.perp()));
        // The rates of phase, delay and lateral distance along a unit vector.
        let rates = |wave: Dispersion, along: Vec2| {
            let alongshore = deep.wavenumber * sine;
            let onshore = (wave.wavenumber.powi(2) - alongshore.powi(2)).max(1e-12).sqrt();
            let lag = sine / deep.group_speed;
            let delay = Vec2::new((wave.wavenumber / wave.group_speed - alongshore * lag) / onshore, lag);
            let wave_vector = Vec2::new(onshore, alongshore);
            let along = Vec2::new(along.dot(shoreward), along.dot(shoreward.perp()));
            Vec3::new(wave_vector.dot(along), delay.dot(along), wave_vector.perp().dot(along) * cosine / onshore)
        };

        let corner = UVec2::select(heading.cmplt(Vec2::ZERO), grid.nodes - 1, UVec2::ZERO);
        let offset = corner.as_vec2() * grid.cell as f32;
        let at_corner = rates(deep, offset);
        let mut entries: Vec<usize> = Vec::new();
        for axis in (0..2).filter(|axis| heading[1 - axis].abs() > 0.01) {
            let along = Vec2::AXES[axis] * if corner[axis] == 0 { 1.0 } else { -1.0 };
            let (mut values, mut admitted, mut last_rates) = (at_corner, 1.0_f32, None);
            for step in 0..grid.nodes[axis] {
                let index = grid.index((corner.as_vec2() + along * step as f32).as_uvec2());
                let here = rates(self.waves[index], along);
                values += last_rates.replace(here).map_or(Vec3::ZERO, |last| (last + here) * 0.5 * grid.cell as f32);
                admitted = (admitted + grid.cell as f32 * heading[1 - axis].powi(2) / LEE_OF_BORDER).min(1.0);
                if bed.depths[index] > 0.0 {
                    (self.phases[index], self.delays[index], self.laterals[index]) = values.into();
                    self.admitted[index] = admitted;
                    entries.push(index);
                } else {
                    admitted = 0.0;
                }
            }
        }
        entries
    }

    /// The water is marched first and the shore after it, so that waves go round land and not over it.
    fn march(&mut self, bed: &Seabed, entries: Vec<usize>) {
        let (grid, cell) = (bed.grid, bed.grid.cell as f32);
        let mut best: Vec<Step> =
            (0..grid.count() as u32).map(|node| Step { node, from: [node; 2], share: 1.0 }).collect();
        let mut is_done = vec![false; grid.count()];
        let key = |is_late: bool, phase: f32, index: usize| {
            Reverse(u64::from(is_late) << 63 | u64::from(ordered(phase)) << 31 | index as u64)
        };
        let mut open: BinaryHeap<Reverse<u64>> =
            entries.iter().map(|&index| key(false, self.phases[index], index)).collect();
        while let Some(Reverse(popped)) = open.pop() {
            let (index, is_late) = ((popped & 0x7fff_ffff) as usize, popped >> 63 == 1);
            if std::mem::replace(&mut is_done[index], true) {
                continue;
            }
            let step = best[index];
            if !step.is_first() {
                let advance = (self.phases[index] - step.upwave(&self.phases)) / self.waves[index].wavenumber;
                self.delays[index] = step.upwave(&self.delays) + advance / self.waves[index].group_speed;
                self.laterals[index] = step.upwave(&self.laterals);
            }
            self.steps.push(step);

            for next in grid.around(index).into_iter().flatten() {
                let is_entry = best[next].is_first() && self.phases[next].is_finite();
                if is_done[next] || is_entry || bed.depths[next].is_nan() {
                    continue;
                }
                let [west, east, north, south] = grid.around(next).map(|from| {
                    from.filter(|&from| is_done[from]).map_or((f32::INFINITY, index), |from| (self.phases[from], from))
                });
                let earlier = |a: (f32, usize), b: (f32, usize)| if a.0 <= b.0 { (a, b) } else { (b, a) };
                let (first, second) = earlier(earlier(west, east).0, earlier(north, south).0);
                let (stride, lag) = (self.waves[next].wavenumber * cell, second.0 - first.0);
                let (advance, share) = if lag < stride {
                    let advance = 0.5 * (lag + (2.0 * stride * stride - lag * lag).sqrt());
                    (advance, advance / (2.0 * advance - lag))
                } else {
                    (stride, 1.0)
                };
                if first.0 + advance < self.phases[next] {
                    self.phases[next] = first.0 + advance;
                    best[next] = Step { node: next as u32, from: [first.1 as u32, second.1 as u32], share };
                    open.push(key(is_late || bed.depths[next] <= 0.0, self.phases[next], next));
                }
            }
        }
    }

    /// The gradient of one of its values at a node, per metre. It uses only nodes on the same side of the shoreline if
    /// it can.
    pub fn gradient(&self, values: &[f32], bed: &Seabed, index: usize) -> Vec2 {
        let is_alike =
            |next: &usize| self.phases[*next].is_finite() && (bed.depths[*next] > 0.0 || bed.depths[index] <= 0.0);
        let [west, east, north, south] = bed.grid.around(index).map(|next| next.filter(is_alike));
        let rate = |before: Option<usize>, after: Option<usize>| {
            let cells = before.iter().chain(&after).count().max(1);
            (values[after.unwrap_or(index)] - values[before.unwrap_or(index)]) / (cells as f32 * bed.grid.cell as f32)
        };
        Vec2::new(rate(west, east), rate(north, south))
    }
}
