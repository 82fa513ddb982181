//! A train's *echo*: the waves that get to a place after its first front has. They come back from steep shores, and
//! carry on through the lines where two of its fronts cross. Such a line acts as a mirror, so one march finds both.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};

use super::dispersion::Dispersion;
use super::fronts::{Entry, Fronts};
use super::rays::{self, GRAZING, Ray};
use super::seabed::Seabed;
use super::{Train, ramps};
use crate::ShoreMaterial;
use crate::math::ease;

/// A slope reflects this times the square of its surf similarity ξ (Battjes 1974).
const REFLECTION_PER_SIMILARITY: f32 = 0.1;
/// Reflections fade in over this range, so that a beach has no echo to draw. Set by eye.
const FAINT_REFLECTION: [f32; 2] = [0.1, 0.25];
/// An echo starts only where it has this share of the train's height in deep water. Set by eye.
const FAINTEST_ECHO: f32 = 0.06;
/// A shore's slope is measured out to this distance, in wavelengths. Set by eye.
const SLOPE_REACH: f32 = 0.15;
/// The echo of a long shore travels this many wavelengths, and that of one shorter than a wave proportionally fewer.
/// Each place holds one echo, so this keeps a rock's from hiding a cliff's. It also bounds the cost. Set by eye.
const LONGEST_LIFE: f32 = 7.0;
/// An echo fades out over the last this many wavelengths of its life. Set by eye.
const FADING_LIFE: f32 = 3.0;
/// An echo that runs beside the first front is part of it, and ages this many times faster. Set by eye.
const AGEING_ALONGSIDE: f32 = 12.0;
/// An echo fades out over this distance from where it ends, in wavelengths. Set by eye.
const FRINGE: f32 = 0.35;

/// The solved train that an echo comes from.
pub(super) struct Incident<'a> {
    pub train: &'a Train,
    pub fronts: &'a Fronts,
    pub rays: &'a [Ray],
    pub waves: &'a [Dispersion],
    /// Over the height in deep water, leaving out shoaling.
    pub heights: &'a [f32],
    /// The significant height of the whole sea, m.
    pub sea_height: f32,
}

impl Incident<'_> {
    fn wavelength(&self) -> f32 {
        TAU / self.train.wavenumber() as f32
    }

    /// The echo's fronts, and the share of its height that its age leaves at each node. `None` if there is no echo.
    /// `entries` are where it comes over the border.
    pub fn echo(&self, bed: &Seabed, mut entries: Vec<Entry>) -> Option<(Fronts, Vec<f32>)> {
        entries.retain(|entry| entry.height > FAINTEST_ECHO && self.rays[entry.node].is_afloat());
        entries.extend((0..bed.grid.count()).filter_map(|node| self.entry(bed, node)));
        if entries.is_empty() {
            return None;
        }
        // The share of its life that the echo has left, and how long that life is, rad.
        let mut lives = vec![Vec2::ZERO; bed.grid.count()];
        for (entry, life) in entries.iter().zip(self.lives(bed, &entries)) {
            lives[entry.node] = Vec2::new(1.0, life);
        }
        let fronts = Fronts::new(bed, self.waves, entries, |step, advance, is_ashore| {
            let (index, phases) = (step.node as usize, &self.fronts.phases);
            let cosine = (phases[index] - step.upwave(phases)) / advance;
            let alongside = if is_ashore { 0.0 } else { ease(0.8, 0.97, cosine) };
            let life = step.upwave(&lives);
            lives[index] = life - Vec2::X * (advance * (1.0 + AGEING_ALONGSIDE * alongside) / life.y);
            lives[index].x > 0.0 && !(is_ashore && bed.depths[index] > 0.0)
        });
        Some((fronts, lives.into_iter().map(|life| ease(0.0, FADING_LIFE / LONGEST_LIFE, life.x)).collect()))
    }

    fn entry(&self, bed: &Seabed, node: usize) -> Option<Entry> {
        let ray = self.rays[node];
        if !ray.is_afloat() {
            return None;
        }
        let is_dry = |next: usize| !self.rays[next].is_afloat();
        let (height, path) = match bed.grid.around(node).into_iter().flatten().any(is_dry) {
            true => self.reflected(bed, node)?,
            false => (self.heights[node] * ray.crossing, 0.0),
        };
        let (wave, group) = (self.waves[node], self.fronts.groups[node]);
        // A mirror swaps left and right.
        let group = Vec2::new(group.x + path / wave.group_speed, -group.y);
        let phase = self.fronts.phases[node] + path * wave.wavenumber;
        (height > FAINTEST_ECHO).then_some(Entry { node, phase, group, height, excess: 1.0 })
    }

    /// At a node beside land: the height that comes back, and how much farther it has gone than the first front, m.
    fn reflected(&self, bed: &Seabed, node: usize) -> Option<(f32, f32)> {
        let (grid, cell, at) = (bed.grid, bed.grid.cell as f32, bed.grid.node(node));
        let index_at = |offset: IVec2| grid.index(at.saturating_add_signed(offset));
        let (landward, distance) = rays::shore(self.rays, grid, node)?;
        let incidence = self.rays[node].heading.dot(landward);

        // A slope that reflects does so before the waves break on it, so look out to sea for the most that comes back.
        let steepness = self.sea_height / self.wavelength();
        let reach = (SLOPE_REACH * self.wavelength() / cell).ceil() as u32;
        let finer = bed.shore_from(node, landward, SLOPE_REACH * self.wavelength());
        let distance = finer.map_or(distance * cell, |(distance, _)| distance);
        let material = bed.coast.ground().material_at(grid.position(at) + (landward * distance).as_dvec2());
        let most = material.unwrap_or(ShoreMaterial::Rock).reflection();
        let seaward = (0..=reach).map(|cells| (cells, index_at((-landward * cells as f32).round().as_ivec2())));
        let returned = seaward.take_while(|(_, index)| self.rays[*index].is_afloat()).map(|(cells, index)| {
            let slope = finer.map_or(bed.depths[index] / ((cells + 1) as f32 * cell), |(_, slope)| slope);
            let reflection = most * (REFLECTION_PER_SIMILARITY * slope * slope / steepness).tanh();
            self.heights[index] * reflection * ease(FAINT_REFLECTION[0], FAINT_REFLECTION[1], reflection)
        });
        Some((returned.fold(0.0, f32::max) * ease(GRAZING[0], GRAZING[1], incidence), 2.0 * distance * incidence))
    }

    /// The life of each entry's echo, rad, from how much shore reflects within about a wavelength of it.
    fn lives(&self, bed: &Seabed, entries: &[Entry]) -> Vec<f32> {
        let cells = (0.5 * self.wavelength() / bed.grid.cell as f32).max(1.0);
        let (place, row) =
            (|node| bed.grid.node(node).as_vec2() / cells, (bed.grid.nodes.x as f32 / cells) as usize + 2);
        // The entries' heights are shared out between the corners of a coarse grid, and read back from them.
        let corners = |node: usize| {
            let (first, within) = (place(node).as_uvec2(), place(node).fract());
            [(0, 1.0 - within.y), (row, within.y)].into_iter().flat_map(move |(down, weight)| {
                let index = first.y as usize * row + first.x as usize + down;
                [(index, weight * (1.0 - within.x)), (index + 1, weight * within.x)]
            })
        };
        let mut sums = vec![0.0; row * ((bed.grid.nodes.y as f32 / cells) as usize + 2)];
        for entry in entries {
            corners(entry.node).for_each(|(index, weight)| sums[index] += weight * entry.height / cells);
        }
        let life = |entry: &Entry| {
            let strength: f32 = corners(entry.node).map(|(index, weight)| weight * sums[index]).sum();
            TAU * LONGEST_LIFE * (3.0 * strength).clamp(0.1, 1.0)
        };
        entries.iter().map(life).collect()
    }

    /// Fades an echo's heights to zero where its phase jumps: at the edge of the water that it reaches, and at the
    /// patch's border.
    pub fn fade_fringes(&self, bed: &Seabed, rays: &[Ray], heights: &mut [f32]) {
        let (grid, row) = (bed.grid, bed.grid.nodes.x as usize);
        let is_end = |(first, echo): (&Ray, &Ray)| first.is_afloat() && !echo.is_afloat();
        // In cells.
        let mut distances: Vec<f32> =
            self.rays.iter().zip(rays).map(|rays| if is_end(rays) { 0.0 } else { f32::INFINITY }).collect();
        grid.border().for_each(|index| distances[index] = 0.0);
        ramps::spread(&mut distances, row, 1.0, |index| rays[index].is_afloat());
        let width = (FRINGE * self.wavelength() / grid.cell as f32).max(1.0);
        heights.iter_mut().zip(distances).for_each(|(height, distance)| *height *= ease(1.5, 1.5 + width, distance));
    }
}
