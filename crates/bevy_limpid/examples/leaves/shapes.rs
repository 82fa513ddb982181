//! The meshes of three kinds of leaf. All the numbers are set by eye.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

/// Half of a leaf's outline, from its tip to the end of its stalk. Each point is an angle from the tip, in degrees, and
/// a distance from the middle, in hundredths of the tip's.
type HalfOutline = &'static [(u8, u8)];

#[rustfmt::skip]
const MAPLE: HalfOutline = &[
    (0, 100), (9, 76), (17, 80), (24, 45), (33, 72), (40, 70), (50, 92), (60, 66), (68, 68), (78, 40), (92, 52),
    (106, 64), (120, 40), (145, 32), (168, 12), (178, 65),
];
#[rustfmt::skip]
const OAK: HalfOutline = &[
    (0, 100), (6, 94), (8, 75), (15, 84), (22, 77), (23, 47), (35, 67), (46, 62), (50, 28), (72, 46), (92, 41),
    (122, 21), (128, 39), (146, 48), (165, 48), (177, 72), (179, 98),
];
const BIRCH: HalfOutline =
    &[(0, 85), (11, 60), (30, 46), (58, 40), (90, 39), (120, 41), (150, 42), (176, 44), (178, 74)];

/// Each lies flat, with its tip at most 1 m from its origin.
pub fn meshes() -> [Mesh; 3] {
    [MAPLE, OAK, BIRCH].map(mesh)
}

/// A fan of triangles about the leaf's middle.
fn mesh(half: HalfOutline) -> Mesh {
    let point = |&(degrees, distance): &(u8, u8)| {
        Vec2::from_angle(f32::from(degrees).to_radians()) * f32::from(distance) / 100.0
    };
    let (left, right) = (half.iter().map(point), half[1..].iter().rev().map(|it| point(it) * vec2(1.0, -1.0)));
    let points: Vec<Vec2> = [Vec2::ZERO].into_iter().chain(left).chain(right).collect();
    let rim = points.len() as u16 - 1;

    // A dry leaf curls up at its sides, and browns towards its edge.
    let curled = |at: &Vec2| vec3(at.x, 0.1 * at.x * at.x + 0.3 * at.y * at.y + 0.08 * at.y.abs(), at.y);
    let shade = |at: &Vec2| Vec4::ONE.lerp(vec4(0.75, 0.4, 0.4, 1.0), at.length());
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points.iter().map(curled).collect::<Vec<_>>())
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, points.iter().map(shade).collect::<Vec<_>>())
        .with_inserted_indices(Indices::U16((1..=rim).flat_map(|corner| [0, corner % rim + 1, corner]).collect()))
        .with_computed_area_weighted_normals()
}
