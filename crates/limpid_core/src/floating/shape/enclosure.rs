//! Finds the hull of a mesh: what its triangles enclose, without masts, sails and oars.

use glam::{UVec2, UVec3, Vec2, Vec3, Vec3Swizzles};

use super::holding_something;
use super::voxels::{Voxels, indices};

/// Voxels along each side. Every count of cells divides it.
const SIDE: u32 = 72;
/// A slice with less than this share of the largest one's area is of masts, a bowsprit or oars. Set by eye.
const THIN: f32 = 0.1;

/// Finds the hull within the whole mesh's bounds, and then again, more finely, within its own.
pub fn hull(triangles: &[[Vec3; 3]]) -> Option<Voxels> {
    let corners = || triangles.as_flattened().iter().copied();
    let (min, max) = (corners().reduce(Vec3::min)?, corners().reduce(Vec3::max)?);
    let size = holding_something(max - min).filter(|_| corners().all(Vec3::is_finite))?;
    Some(solid(triangles, stout_bounds(solid(triangles, (min, size)))?))
}

/// A point is inside if the mesh walls it in on five sides of six, which lets a boat lack its deck or its bottom.
/// If that leaves next to nothing, as in an open boat with no transom, four will do.
fn solid(triangles: &[[Vec3; 3]], bounds: (Vec3, Vec3)) -> Voxels {
    let walls = Walls::new(triangles, bounds);
    let [tight, loose] = [5, 4].map(|sides| Voxels::from_fn(bounds, SIDE, |at| walls.round(at) >= sides));
    let mut voxels = if (tight.filled().count() as f32) < THIN * loose.filled().count() as f32 { loose } else { tight };
    caulk(&mut voxels);
    strike_sails(&mut voxels);
    voxels
}

/// The first and last surface on each line of voxels, along each axis, in voxels.
struct Walls([Vec<Vec2>; 3]);

impl Walls {
    fn new(triangles: &[[Vec3; 3]], (min, size): (Vec3, Vec3)) -> Self {
        let mut spans = [(); 3].map(|()| vec![Vec2::new(f32::MAX, f32::MIN); SIDE.pow(2) as usize]);
        for triangle in triangles {
            let corners = triangle.map(|corner| (corner - min) / size * SIDE as f32 - 0.5);
            cover(&mut spans[0], corners.map(Vec3::yzx));
            cover(&mut spans[1], corners.map(Vec3::xzy));
            cover(&mut spans[2], corners);
        }
        Self(spans)
    }

    /// In how many of the six directions a voxel sees a surface.
    fn round(&self, at: UVec3) -> u32 {
        let along = |axis: usize, line: UVec2| {
            let span = self.0[axis][(line.y * SIDE + line.x) as usize];
            u32::from(span.x < at[axis] as f32) + u32::from(span.y >= at[axis] as f32)
        };
        along(0, at.yz()) + along(1, at.xz()) + along(2, at.xy())
    }
}

/// Widens the span of each line along Z that passes through a triangle.
fn cover(spans: &mut [Vec2], triangle: [Vec3; 3]) {
    /// Lines on an edge belong to the triangles either side, whatever the rounding.
    const MARGIN: f32 = 1e-4;
    let [a, b, c] = triangle.map(Vec3::truncate);
    let area = (b - a).perp_dot(c - a);
    if area.abs() < 1e-6 {
        return;
    }
    let first = (a.min(b).min(c) - MARGIN).ceil().as_uvec2();
    let end = (a.max(b).max(c) + MARGIN + 1.0).as_uvec2().min(UVec2::splat(SIDE));
    for line in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| UVec2::new(x, y))) {
        let at = line.as_vec2();
        let weights = Vec3::from([(b, c), (c, a), (a, b)].map(|(from, to)| (from - at).perp_dot(to - at))) / area;
        if weights.min_element() >= -MARGIN {
            let crossing = weights.dot(triangle.map(|corner| corner.z).into());
            let span = &mut spans[(line.y * SIDE + line.x) as usize];
            *span = Vec2::new(span.x.min(crossing), span.y.max(crossing));
        }
    }
}

/// Fills any single layer of voxels that a seam between planks has left empty.
fn caulk(voxels: &mut Voxels) {
    indices(UVec3::new(SIDE, SIDE - 2, SIDE)).for_each(|below| {
        if voxels.is_filled(below) && voxels.is_filled(below + 2 * UVec3::Y) {
            voxels.set(below + UVec3::Y, true);
        }
    });
}

/// Above the hull's widest layer, empties whatever does not stand on the layer below, such as the belly of a sail.
fn strike_sails(voxels: &mut Voxels) {
    let [_, layers, _] = voxels.slice_counts();
    let Some(widest) = main_layers(&layers).max_by_key(|&layer| layers[layer]) else { return };
    let aloft: Vec<UVec3> = voxels.filled().filter(|at| at.y as usize > widest).collect();
    for at in aloft {
        let mut below = indices(UVec3::new(3, 1, 3)).map(|offset| (at + offset).wrapping_sub(UVec3::ONE));
        let stands = below.any(|below| voxels.is_filled(below));
        voxels.set(at, stands);
    }
}

/// The unbroken run of layers, none of them thin, that holds the most.
fn main_layers(counts: &[u32]) -> std::ops::Range<usize> {
    let is_stout = stout_among(counts);
    let run_from = |first: usize| first..first + counts[first..].iter().take_while(|count| is_stout(count)).count();
    (0..counts.len()).map(run_from).max_by_key(|run| counts[run.clone()].iter().sum::<u32>()).unwrap_or_default()
}

fn stout_among(counts: &[u32]) -> impl Fn(&u32) -> bool {
    let least = THIN * counts.iter().copied().max().unwrap_or(0) as f32;
    move |&count| count as f32 > least
}

/// The bounds without the thin slices at the sides and the top, but with one to spare for a tapering end.
/// A keel stays, however thin.
fn stout_bounds(mut voxels: Voxels) -> Option<(Vec3, Vec3)> {
    let top = main_layers(&voxels.slice_counts()[1]).last()?;
    // Sails on their masts would make the hull's ends look thin.
    indices(UVec3::splat(SIDE)).filter(|at| at.y as usize > top).for_each(|at| voxels.set(at, false));
    let [along_x, layers, along_z] = voxels.slice_counts();
    let ends =
        |counts: &[u32]| counts.iter().position(stout_among(counts)).zip(counts.iter().rposition(stout_among(counts)));
    let (x, z) = (ends(&along_x)?, ends(&along_z)?);
    let y = (layers.iter().position(|&count| count > 0)?, top);
    let [first, last] = [[x.0, y.0, z.0], [x.1, y.1, z.1]].map(|at| UVec3::from(at.map(|slice| slice as u32)));
    Some(voxels.bounds_of(first.saturating_sub(UVec3::ONE), (last + 1).min(UVec3::splat(SIDE - 1))))
}
