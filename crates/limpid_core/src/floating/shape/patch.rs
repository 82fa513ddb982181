//! Groups of cells that share one sample of the water.

use std::ops::Range;

use glam::{UVec3, Vec3};

use crate::floating::cell::Cell;

/// Neighbouring cells, over which the surface is taken to be a plane.
#[derive(Clone, Debug)]
pub struct Patch {
    /// Their centroid, m.
    pub centre: Vec3,
    /// Their indices in the shape's list.
    pub cells: Range<usize>,
}

/// A patch is no wider than this, m, until there are too many. It is about the shortest wave that moves the surface.
const WIDTH: f32 = 1.25;
/// The most patches along a shape, and across it. A large body averages short waves out in any case.
const MOST_ALONG: f32 = 12.0;
const MOST_ACROSS: f32 = 3.0;

/// How many patches a shape of this size has along each axis.
pub fn counts(size: Vec3) -> UVec3 {
    let mut most = Vec3::splat(MOST_ACROSS);
    most[size.max_position()] = MOST_ALONG;
    // A body floats with its thinnest side upright, where one patch is enough, unless it is a great cube.
    let (thinnest, middle) = (size.min_element(), size.element_sum() - size.min_element() - size.max_element());
    if thinnest <= (2.0 * WIDTH).max(middle / 2.0) {
        most[if size.y == thinnest { 1 } else { size.min_position() }] = 1.0;
    }
    (size / WIDTH).ceil().clamp(Vec3::ONE, most).as_uvec3()
}

/// Sorts cells into a grid of patches over the bounds.
pub fn group(mut cells: Vec<Cell>, (min, size): (Vec3, Vec3), counts: UVec3) -> (Vec<Cell>, Vec<Patch>) {
    let place = |cell: &Cell| ((cell.centre - min) / size * counts.as_vec3()).as_uvec3().to_array();
    cells.sort_by_key(place);
    let mut end = 0;
    let patches = cells.chunk_by(|a, b| place(a) == place(b)).map(|cells| {
        let volume: f32 = cells.iter().map(Cell::volume).sum();
        end += cells.len();
        let centre = cells.iter().map(|cell| cell.centre * (cell.volume() / volume)).sum();
        Patch { centre, cells: end - cells.len()..end }
    });
    let patches = patches.collect();
    (cells, patches)
}
