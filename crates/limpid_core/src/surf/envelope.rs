//! Diffraction. A train is its fronts' phase times a complex *envelope*, which is solved for here.
//!
//! With shoaling taken out, the mild-slope equation (Berkhoff 1972) for an envelope b that varies slowly along rays is
//!
//! ```text
//! ∂b/∂s + ½ (∇·t) b = (i / 2k) ∂²b/∂n² + i δk b
//! ```
//!
//! where t is the heading, s runs along rays and n along fronts, and δk is what a wave's height does to its wavenumber.
//! This is the parabolic equation (Radder 1979), but about the fronts and not about one fixed direction, so it holds
//! however far they turn. It is marched row by row in each of the grid's four directions, over the nodes whose rays go
//! roughly that way. Where cells are longer than the waves, the right side vanishes and ray theory is left.

use rustfft::num_complex::Complex32;

use super::dispersion::Dispersion;
use super::fronts::Fronts;
use super::rays::{self, Ray};
use super::seabed::Seabed;
use crate::math::ease;

/// A march covers the nodes whose heading has at least this cosine with it: 66°. Marches overlap, and each takes the
/// values at its sides from the others.
const WIDEST_COSINE: f32 = 0.4;
/// The real part that is added to the diffraction's i. It damps ripples finer than a wave, which the parabolic
/// equation would carry on although they are evanescent. Set by eye.
const DAMPING: f32 = 0.06;
/// The most blur that is taken out, as a share of the diffraction. Set by eye.
const MOST_SHARPENING: f32 = 0.5;

pub(super) struct Envelope<'a> {
    bed: &'a Seabed<'a>,
    waves: &'a [Dispersion],
    rays: &'a [Ray],
    is_given: Vec<bool>,
    /// At each node, as the marches along x and along z found it.
    values: Vec<[Complex32; 2]>,
}

/// One equation of a tridiagonal system, after elimination: the value is `rest` plus `per_next` times the next one.
struct Eliminated {
    node: usize,
    rest: Complex32,
    per_next: Complex32,
}

impl<'a> Envelope<'a> {
    /// The envelope at each node, after so many rounds of marches that start from ray theory. No height exceeds its cap.
    /// `speed_up` gives the wavenumber that waves of a height lose at a node, rad/m.
    pub fn solve(
        fronts: &Fronts,
        rays: &'a [Ray],
        bed: &'a Seabed,
        waves: &'a [Dispersion],
        caps: &[f32],
        rounds: usize,
        speed_up: impl Fn(usize, f32) -> f32,
    ) -> Vec<Complex32> {
        let mut is_given = vec![false; rays.len()];
        fronts.entries.iter().for_each(|entry| is_given[entry.node] = true);
        let values = rays::heights(fronts, rays, caps).into_iter().map(|height| [height.into(); 2]).collect();
        let mut envelope = Self { bed, waves, rays, is_given, values };
        let sides = envelope.sides();
        for side in std::iter::repeat_n(&sides, if sides.len() > 1 { rounds } else { 1 }).flatten() {
            envelope.march(side / 2, side % 2 == 1, caps, &speed_up);
        }
        (0..rays.len()).map(|index| envelope.at(index)).collect()
    }

    fn at(&self, index: usize) -> Complex32 {
        let ([along_x, along_z], heading) = (self.values[index], self.rays[index].heading);
        along_x + (along_z - along_x) * ease(0.25, 0.75, heading.y * heading.y / (heading.length_squared() + 1e-12))
    }

    /// Which of west, east, north and south any rays head for, the commonest first.
    fn sides(&self) -> Vec<usize> {
        let mut counts = [0_usize; 4];
        for heading in self.rays.iter().map(|ray| ray.heading) {
            for (count, cosine) in counts.iter_mut().zip([-heading.x, heading.x, -heading.y, heading.y]) {
                *count += usize::from(cosine > WIDEST_COSINE);
            }
        }
        let mut sides: Vec<usize> = (0..4).filter(|&side| counts[side] > 0).collect();
        sides.sort_by_key(|&side| std::cmp::Reverse(counts[side]));
        sides
    }

    /// Each row across the march is one implicit step, solved by the Thomas algorithm.
    fn march(&mut self, axis: usize, is_forward: bool, caps: &[f32], speed_up: &impl Fn(usize, f32) -> f32) {
        let (nodes, cell) = (self.bed.grid.nodes, self.bed.grid.cell as f32);
        let (rows, width) = (nodes[axis] as usize, nodes[1 - axis] as usize);
        let (onward, across) = if axis == 0 { (1, rows) } else { (width, 1) };
        let sign = if is_forward { 1.0 } else { -1.0 };
        let rays = self.rays;
        let is_covered = |index: usize| rays[index].heading[axis] * sign > WIDEST_COSINE;
        let mut run: Vec<Eliminated> = Vec::with_capacity(width);
        for count in 1..rows {
            let (row, last_row) = if is_forward { (count, count - 1) } else { (rows - 1 - count, rows - count) };
            let is_unknown = |index: usize| is_covered(index) && !self.is_given[index];
            let known = |index: usize| if is_covered(index) { self.values[index][axis] } else { self.at(index) };
            for place in 0..width {
                let (node, behind) = (row * onward + place * across, last_row * onward + place * across);
                if !is_unknown(node) {
                    continue;
                }
                let Ray { heading, growth, .. } = rays[node];
                let (cosine, sine, before) = (heading[axis] * sign, heading[1 - axis], known(behind));
                let (inflow, height) = (cosine + sine.abs(), before.norm_sqr().sqrt());
                // Breaking is part of the equation, or waves could cross a reef within one row before they were capped.
                let loss = if caps[node] < 1.0 && sine != 0.0 {
                    let aside = known(if sine > 0.0 { behind - across } else { behind + across });
                    ((cosine * height + sine.abs() * aside.norm_sqr().sqrt()) / (inflow * caps[node])).max(1.0 / growth)
                } else {
                    1.0 / growth
                };
                let diffraction = 0.5 / (self.waves[node].wavenumber * cell * cosine * cosine);
                // Upwind differences blur. Where diffraction keeps the envelope smooth, that blur is taken out again.
                let sharpening = (0.5 * sine.abs()).min(MOST_SHARPENING * diffraction);
                let spread = Complex32::new(DAMPING * diffraction - sharpening, diffraction);
                let mut own = Complex32::new(inflow * loss, speed_up(node, height) * cell);
                let (mut rest, mut per_next) = (before * cosine, Complex32::ZERO);
                let sides = [(place > 0, node.wrapping_sub(across), sine), (place + 1 < width, node + across, -sine)];
                for (is_inside, other, flow) in sides {
                    // Land reflects, and so does a front that goes another way.
                    if !is_inside || !rays[other].is_afloat() {
                        continue;
                    }
                    let is_solved = is_unknown(other);
                    let mut weight = Complex32::from(flow.max(0.0));
                    if is_solved || rays[other].heading.dot(heading) > 0.5 {
                        (own, weight) = (own + spread, weight + spread);
                    }
                    match run.last() {
                        _ if !is_solved => rest += weight * known(other),
                        _ if other > node => per_next = weight,
                        Some(last) => (own, rest) = (own - weight * last.per_next, rest + weight * last.rest),
                        None => {}
                    }
                }
                let inverse = own.conj() * own.norm_sqr().recip();
                run.push(Eliminated { node, rest: rest * inverse, per_next: per_next * inverse });
            }
            let mut value = Complex32::ZERO;
            for Eliminated { node, rest, per_next } in run.drain(..).rev() {
                value = rest + per_next * value;
                let height = value.norm_sqr().sqrt();
                // The floor keeps deep shadows clear of slow subnormal numbers.
                value = if height < 1e-6 { Complex32::ZERO } else { value };
                self.values[node][axis] = if height > caps[node] { value * (caps[node] / height) } else { value };
            }
        }
    }
}
