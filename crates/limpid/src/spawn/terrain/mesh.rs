//! Turns the quadtree's squares into meshes with no cracks between them.

use bevy::asset::RenderAssetUsages;
use bevy::math::DVec2;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::ground::Ground;
use super::quadtree::{self, Lattice, Square};
use crate::scene::Camera;

/// Chunks are small enough to be worth culling, and large enough to keep draw calls few.
const MOST_SQUARES_IN_CHUNK: usize = 6000;
/// Tuned by eye: hollowness and ruggedness are measured over this many times the span of the slope.
const SHAPE_SPAN: f64 = 2.5;

/// The ground in pieces, in world space.
///
/// The first UV set holds the height above water, m, and 0. The second holds [`Vertex::hollowness`] and
/// [`Vertex::ruggedness`].
pub(super) fn chunks(ground: &Ground, camera: &Camera) -> Vec<Mesh> {
    let lattice = Lattice::over(ground);
    let squares = quadtree::divide(ground, &lattice, camera);
    let mut finest_side = HashMap::new();
    for square in &squares {
        for corner in square.corners() {
            let side = finest_side.entry(corner).or_insert(square.side);
            *side = square.side.min(*side);
        }
    }
    let mesher = Mesher { ground, lattice: &lattice, finest_side };
    group(lattice.root, squares).iter().map(|squares| mesher.mesh(squares)).collect()
}

fn group(within: Square, squares: Vec<Square>) -> Vec<Vec<Square>> {
    if squares.len() <= MOST_SQUARES_IN_CHUNK {
        return vec![squares];
    }
    let held_by = |quarter: Square| squares.iter().copied().filter(|square| quarter.holds(square.centre())).collect();
    within.quarters().into_iter().flat_map(|quarter| group(quarter, held_by(quarter))).collect()
}

struct Mesher<'a> {
    ground: &'a Ground<'a>,
    lattice: &'a Lattice,
    /// For each corner, the side of the smallest square that has it.
    finest_side: HashMap<IVec2, i32>,
}

impl Mesher<'_> {
    fn mesh(&self, squares: &[Square]) -> Mesh {
        let (mut vertices, mut indices, mut rim) = (Vec::new(), Vec::new(), Vec::new());
        let mut index_of = HashMap::new();
        for square in squares {
            let mut index = |point: IVec2| {
                *index_of.entry(point).or_insert_with(|| {
                    let side = self.finest_side.get(&point).unwrap_or(&square.side);
                    let spacing = f64::from(*side) * self.lattice.step / 2.0;
                    vertices.push(Vertex::at(self.ground, self.lattice.place(point), spacing));
                    vertices.len() as u32 - 1
                })
            };
            let (corners, hub) = (square.corners(), index(square.centre()));
            for edge in 0..4 {
                self.trace(corners[edge], corners[(edge + 1) % 4], &mut rim);
            }
            indices.extend(rim.drain(..).flat_map(|[start, end]| [hub, index(start), index(end)]));
        }
        let vectors = |read: fn(&Vertex) -> Vec3| vertices.iter().map(read).collect::<Vec<_>>();
        let pairs = |read: fn(&Vertex) -> Vec2| vertices.iter().map(read).collect::<Vec<_>>();
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, vectors(|vertex| vertex.position))
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vectors(|vertex| vertex.normal))
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, pairs(|vertex| vec2(vertex.above_water, 0.0)))
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_1, pairs(|vertex| vec2(vertex.hollowness, vertex.ruggedness)))
            .with_inserted_indices(Indices::U32(indices))
    }

    /// Adds an edge to `rim`, broken at every corner of the smaller squares beside it.
    fn trace(&self, start: IVec2, end: IVec2, rim: &mut Vec<[IVec2; 2]>) {
        let middle = (start + end) / 2;
        if self.finest_side.contains_key(&middle) {
            self.trace(start, middle, rim);
            self.trace(middle, end, rim);
        } else {
            rim.push([start, end]);
        }
    }
}

struct Vertex {
    position: Vec3,
    normal: Vec3,
    above_water: f32,
    /// The mean slope up to the ground round it: positive in a gully, and negative on a ridge.
    hollowness: f32,
    /// How far the ground round it is from a plane, as a slope.
    ruggedness: f32,
}

impl Vertex {
    /// `spacing` is the distance to its neighbours along x and z, m.
    fn at(ground: &Ground, place: DVec2, spacing: DVec2) -> Self {
        let height = ground.height(place);
        // The slopes to the east, west, south and north.
        let slopes = |span: DVec2| {
            let offsets = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].map(|direction| direction * span);
            Vec4::from(offsets.map(|offset| (ground.height(place + offset) - height) / offset.length() as f32))
        };
        // Across less than a cell, the slope would show the creases between cells.
        let span = spacing.max(0.75 * ground.heightmap.cell().as_dvec2());
        let (near, far) = (slopes(span), slopes(SHAPE_SPAN * span));
        let gradient = (near.xz() - near.yw()) / 2.0;
        let departures = far - vec4(gradient.x, -gradient.x, gradient.y, -gradient.y);
        Self {
            position: vec3(place.x as f32, height, place.y as f32),
            normal: vec3(-gradient.x, 1.0, -gradient.y).normalize(),
            above_water: height - ground.level(place),
            hollowness: departures.element_sum() / 4.0,
            ruggedness: departures.abs().element_sum() / 4.0,
        }
    }
}
