//! Heights on a regular grid.

use glam::{DVec2, UVec2, Vec2};

use super::Guess;
use crate::OutOfRange;

/// Heights of the ground, m, centred on the origin. The first row is the northern edge, at the least z.
#[derive(Clone)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::TypePath))]
pub struct Heightmap {
    samples: UVec2,
    cell: Vec2,
    /// NaN where there is no ground.
    pub(super) heights: Vec<f32>,
    /// Which samples were filled in. It is empty if none was.
    pub(crate) is_guessed: Vec<bool>,
    /// What the reader of its file had to assume. These are not saved, and do not count in comparisons.
    pub guesses: Vec<Guess>,
}

impl Heightmap {
    /// The most samples along a side.
    pub const MAX_SIDE: u32 = 16_385;
    /// No ground is higher or lower than this, m. Anything else stands for no ground.
    pub const MAX_HEIGHT: f32 = 1e5;
    /// It reaches this far beyond its samples, in cells, so that rounding opens no gap between two tiles.
    pub(super) const SLACK: f64 = 1e-3;

    /// `samples` is columns and rows, `cell` the metres between them, and `heights` goes row by row from the north.
    pub fn new(samples: UVec2, cell: Vec2, mut heights: Vec<f32>) -> Result<Self, OutOfRange> {
        for axis in 0..2 {
            OutOfRange::check("samples", samples[axis] as f32, 2.0..=Self::MAX_SIDE as f32)?;
            OutOfRange::check("cell", cell[axis], 1e-3..=1e4)?;
        }
        let count = samples.element_product() as usize;
        if heights.len() != count {
            return Err(OutOfRange {
                field: "heights count",
                value: heights.len() as f32,
                range: count as f32..=count as f32,
            });
        }
        heights.iter_mut().filter(|height| height.abs() > Self::MAX_HEIGHT).for_each(|height| *height = f32::NAN);
        Ok(Self { samples, cell, heights, is_guessed: Vec::new(), guesses: Vec::new() })
    }

    /// Samples `height`, a function of (x, z).
    pub fn from_fn(samples: UVec2, cell: Vec2, height: impl Fn(Vec2) -> f32) -> Result<Self, OutOfRange> {
        OutOfRange::check("samples", samples.max_element() as f32, 2.0..=Self::MAX_SIDE as f32)?;
        let middle = (samples.as_vec2() - 1.0) / 2.0;
        let places = (0..samples.y).flat_map(|row| (0..samples.x).map(move |column| UVec2::new(column, row)));
        Self::new(samples, cell, places.map(|at| height((at.as_vec2() - middle) * cell)).collect())
    }

    /// The same samples with other heights.
    pub(crate) fn with_heights(&self, heights: Vec<f32>) -> Self {
        Self { heights, is_guessed: self.is_guessed.clone(), guesses: self.guesses.clone(), ..*self }
    }

    /// Columns and rows.
    pub fn samples(&self) -> UVec2 {
        self.samples
    }

    /// The step between samples along x and z, m.
    pub fn cell(&self) -> Vec2 {
        self.cell
    }

    /// From the first sample to the last, m.
    pub fn size(&self) -> DVec2 {
        (self.samples - 1).as_dvec2() * self.cell.as_dvec2()
    }

    /// Every sample, row by row from the north. NaN is no ground.
    pub fn heights(&self) -> &[f32] {
        &self.heights
    }

    /// The height at (x, z), interpolated between the four samples round it.
    pub fn height_at(&self, position: DVec2) -> Option<f32> {
        let parts = self
            .corners(position)?
            .map(|(index, weight)| if weight > 0.0 { self.heights[index] * weight } else { 0.0 });
        Some(parts.iter().sum::<f32>()).filter(|height| !height.is_nan())
    }

    /// Whether the height at (x, z) rests on a sample that was filled in.
    pub fn is_guessed_at(&self, position: DVec2) -> bool {
        let mut corners = self.corners(position).into_iter().flatten();
        corners.any(|(index, weight)| weight > 0.0 && self.is_guessed.get(index) == Some(&true))
    }

    fn corners(&self, position: DVec2) -> Option<[(usize, f32); 4]> {
        let last = (self.samples - 1).as_dvec2();
        let at = position / self.cell.as_dvec2() + last / 2.0;
        if !(at.cmpge(DVec2::splat(-Self::SLACK)).all() && at.cmple(last + Self::SLACK).all()) {
            return None;
        }
        let corner = at.as_uvec2().min(self.samples - 2);
        let [x, z] = (at - corner.as_dvec2()).as_vec2().clamp(Vec2::ZERO, Vec2::ONE).to_array();
        let (first, row) = (corner.y as usize * self.samples.x as usize + corner.x as usize, self.samples.x as usize);
        Some([
            (first, (1.0 - x) * (1.0 - z)),
            (first + 1, x * (1.0 - z)),
            (first + row, (1.0 - x) * z),
            (first + row + 1, x * z),
        ])
    }
}

impl PartialEq for Heightmap {
    fn eq(&self, other: &Self) -> bool {
        let Self { samples, cell, heights, is_guessed, guesses: _ } = self;
        (samples, cell, heights, is_guessed) == (&other.samples, &other.cell, &other.heights, &other.is_guessed)
    }
}

impl std::fmt::Debug for Heightmap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Heightmap of {} samples, {} m apart", self.samples, self.cell)
    }
}
