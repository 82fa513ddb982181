//! Divides the ground into squares, always splitting the one whose error shows most, until a budget is spent.

use std::collections::BinaryHeap;

use bevy::math::{DVec2, DVec3, FloatOrd, IVec2, Vec3Swizzles, ivec2};

use super::ground::Ground;
use crate::landform::ramp;
use crate::scene::Camera;

/// A square becomes about five triangles.
const MOST_SQUARES: usize = 190_000;
/// Lattice steps along a cell of the heightmap. The smallest square has two.
const STEPS_PER_CELL: i32 = 16;
/// The height of the picture that the error is judged in.
const PIXELS: f64 = 1000.0;
/// Ground counts as this much farther from the camera than it is, m, so that the camera may move a little.
pub(super) const LEEWAY: f64 = 10.0;
/// The error allowed on gentle ground by the water, m: a fraction of the thinnest swash that runs up a beach.
const WATERLINE_ERROR: f32 = 0.005;
/// How far below and above the water's level that holds, m.
const SWASH: (f32, f32) = (-1.0, 2.0);
/// Tuned by eye: the error assumed to lie between a square's samples, as a share of its side.
const HIDDEN_ERROR: f32 = 0.02;
/// Tuned by eye: how many times greater the error may be on the apron, and in deep water.
const APRON_SLACK: f32 = 2.5;
const DEEP_SLACK: f32 = 6.0;

/// A square of the lattice. It is drawn as a fan of triangles round its centre.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Square {
    north_west: [i32; 2],
    pub side: i32,
}

impl Square {
    /// Anticlockwise seen from above.
    pub fn corners(self) -> [IVec2; 4] {
        [ivec2(0, 0), ivec2(0, 1), ivec2(1, 1), ivec2(1, 0)].map(|unit| IVec2::from(self.north_west) + unit * self.side)
    }

    pub fn centre(self) -> IVec2 {
        IVec2::from(self.north_west) + self.side / 2
    }

    /// In the order of [`Self::corners`].
    pub fn quarters(self) -> [Self; 4] {
        self.corners().map(|corner| Self { north_west: corner.min(self.centre()).into(), side: self.side / 2 })
    }

    pub fn holds(self, point: IVec2) -> bool {
        (point - self.centre()).abs().max_element() <= self.side / 2
    }
}

/// Whole-number coordinates that fall on the heightmap's samples, so that squares never straddle a crease.
pub(super) struct Lattice {
    origin: DVec2,
    /// Metres along x and z.
    pub step: DVec2,
    /// Covers the ground.
    pub root: Square,
}

impl Lattice {
    pub fn over(ground: &Ground) -> Self {
        let (cell, corner) = (ground.heightmap.cell().as_dvec2(), ground.heightmap.size() / 2.0);
        let step = cell / f64::from(STEPS_PER_CELL);
        let half = (((corner + ground.reach()) / step).max_element() as u32).min(1 << 28).next_power_of_two() as i32;
        let origin = (ground.heightmap.samples() / 2).as_dvec2() * cell - corner;
        Self { origin, step, root: Square { north_west: [-half; 2], side: 2 * half } }
    }

    /// The (x, z) of a point.
    pub fn place(&self, point: IVec2) -> DVec2 {
        self.origin + point.as_dvec2() * self.step
    }
}

/// Squares that cover the lattice, finest near the camera and the waterline.
pub(super) fn divide(ground: &Ground, lattice: &Lattice, camera: &Camera) -> Vec<Square> {
    let judged = |square| (FloatOrd(urgency(ground, lattice, camera, square)), square);
    let mut squares = BinaryHeap::from([(FloatOrd(f32::MAX), lattice.root)]);
    while squares.len() < MOST_SQUARES
        && let Some(&(FloatOrd(1.0..), worst)) = squares.peek()
    {
        squares.pop();
        squares.extend(worst.quarters().map(judged));
    }
    squares.into_iter().map(|(_, square)| square).collect()
}

/// The square's error over what is allowed there.
fn urgency(ground: &Ground, lattice: &Lattice, camera: &Camera, square: Square) -> f32 {
    let centre = lattice.place(square.centre());
    let side = f64::from(square.side) * lattice.step.max_element();
    let beyond_edge = ground.beyond_edge(centre) - side / 2.0;
    if square.side < 4 || beyond_edge > ground.reach() {
        return 0.0;
    }
    let Fit { error, lowest, highest } = Fit::of(square, |point| ground.height(lattice.place(point)));
    let nearest = camera
        .position
        .clamp((centre - side / 2.0).extend(lowest.into()).xzy(), (centre + side / 2.0).extend(highest.into()).xzy());
    let level = ground.level(centre);
    let slack = 1.0 + (DEEP_SLACK - 1.0) * ramp(2.0, 30.0, level - highest);
    let pixel = pixel_size(camera, nearest);
    // Within a cell the ground is bilinear, and hides nothing.
    let hidden = if square.side > STEPS_PER_CELL { HIDDEN_ERROR * side as f32 } else { 0.0 };
    let in_pixels = (error + hidden) / (slack * pixel);
    if beyond_edge > 0.0 {
        in_pixels / APRON_SLACK
    } else if lowest < level + SWASH.1 && highest > level + SWASH.0 {
        // On a steep shore an error in height hardly moves the waterline.
        let steepness = ramp(0.15, 1.0, (highest - lowest) / side as f32);
        in_pixels.max((error + 0.1 * hidden) / (WATERLINE_ERROR + pixel * (0.008 + 0.5 * steepness)))
    } else {
        in_pixels
    }
}

/// The width of a pixel at `point`, m.
fn pixel_size(camera: &Camera, point: DVec3) -> f32 {
    let span = match camera.orthographic_height {
        None => (camera.position.distance(point) + LEEWAY) * f64::from(camera.fov_deg.clamp(20.0, 60.0).to_radians()),
        Some(height) => {
            let axis = (camera.look_at - camera.position).normalize();
            f64::from(height) + (point - camera.position).reject_from_normalized(axis).length()
        }
    };
    (span / PIXELS) as f32
}

/// How a square's triangles fit the ground at the points that splitting it would add, m.
struct Fit {
    error: f32,
    lowest: f32,
    highest: f32,
}

impl Fit {
    fn of(square: Square, height: impl Fn(IVec2) -> f32) -> Self {
        let vertices = square.corners().map(|corner| (corner, height(corner)));
        let hub = (square.centre(), height(square.centre()));
        let mut fit = Self { error: 0.0, lowest: hub.1, highest: hub.1 };
        for (index, start) in vertices.into_iter().enumerate() {
            for end in [hub, vertices[(index + 1) % 4]] {
                let halfway = height((start.0 + end.0) / 2);
                fit.error = fit.error.max((halfway - start.1.midpoint(end.1)).abs());
                fit.lowest = fit.lowest.min(halfway).min(start.1);
                fit.highest = fit.highest.max(halfway).max(start.1);
            }
        }
        fit
    }
}
