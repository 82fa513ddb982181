//! The space inside a boat, a cabin or a tunnel, worked out from its triangles.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::shared::HULL_NODES;

/// The space that a mesh holds, whether or not it is watertight or has a lid.
///
/// Over each point of a grid it runs from the mesh's lowest surface up to its roof, or to the rim if it is open.
#[derive(Clone, Debug, PartialEq)]
pub struct Hull {
    min: Vec3,
    size: Vec3,
    columns: Vec<[u16; 2]>,
}

/// A steeper triangle is a wall, whose top may lie between the points of the grid.
const WALL_SLOPE: f32 = 4.0;

impl Hull {
    /// A box of this size, m, centred on the origin. `None` unless every side is positive and finite.
    pub fn cuboid(size: Vec3) -> Option<Self> {
        (size.is_finite() && size.min_element() > 0.0).then(|| Self { min: -size / 2.0, size, columns: Vec::new() })
    }

    /// What these triangles hold, with Y up. `None` if they are flat, or any is not finite.
    pub fn from_triangles(triangles: &[[Vec3; 3]]) -> Option<Self> {
        let corners = || triangles.as_flattened().iter().copied();
        let (min, max) = (corners().reduce(Vec3::min)?, corners().reduce(Vec3::max)?);
        let bounds = Self::cuboid(max - min).filter(|_| corners().all(Vec3::is_finite))?;

        let mut spans = vec![Vec2::new(1.0, 0.0); HULL_NODES * HULL_NODES];
        for triangle in triangles {
            let in_cube = triangle.map(|corner| (corner - min) / bounds.size);
            cover(&mut spans, in_cube);
            let normal = (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]);
            if normal.xz().length() > WALL_SLOPE * normal.y.abs() {
                raise_wall(&mut spans, in_cube);
            }
        }
        let rims = rims(&spans);
        let column =
            |(node, rim): (usize, f32)| [floor(&spans, node), rim].map(|height| (height * 65_535.0).round() as u16);
        Some(Self { min, columns: rims.into_iter().enumerate().map(column).collect(), ..bounds })
    }

    /// The least corner and the size of the box round it, m.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        (self.min, self.size)
    }

    /// Floor and rim over each point of the grid, row by row along Z, in 65,535ths of the box's height.
    /// A cuboid has none.
    #[doc(hidden)]
    pub fn columns(&self) -> &[[u16; 2]] {
        &self.columns
    }

    /// Whether a point, in the hull's own space, is inside it.
    pub fn contains(&self, point: Vec3) -> bool {
        self.floor_and_rim(point.xz()).is_some_and(|[floor, rim]| (floor..=rim).contains(&point.y))
    }

    /// The heights of its floor and its rim over a place (x, z) of its own space. `None` where it holds nothing.
    pub fn floor_and_rim(&self, place: Vec2) -> Option<[f32; 2]> {
        let place =
            Some((place - self.min.xz()) / self.size.xz()).filter(|it| it.clamp(Vec2::ZERO, Vec2::ONE) == *it)?;
        let span = if self.columns.is_empty() { Vec2::Y } else { self.span(place) };
        (span.x < span.y).then(|| (self.min.y + span * self.size.y).into())
    }

    /// Floor and rim, as shares of the height, over a place in the unit square.
    fn span(&self, place: Vec2) -> Vec2 {
        let node = place.min(Vec2::splat(0.99999)) * (HULL_NODES - 1) as f32;
        let index = node.y as usize * HULL_NODES + node.x as usize;
        let [a, b, c, d] =
            [0, 1, HULL_NODES, HULL_NODES + 1].map(|step| Vec2::from(self.columns[index + step].map(f32::from)));
        a.lerp(b, node.x.fract()).lerp(c.lerp(d, node.x.fract()), node.y.fract()) / 65_535.0
    }
}

/// Widens the span of each node under a triangle of the unit cube to take the triangle in.
fn cover(spans: &mut [Vec2], triangle: [Vec3; 3]) {
    /// Nodes on an edge belong to the triangles either side, whatever the rounding.
    const MARGIN: f32 = 1e-4;
    let [a, b, c] = triangle.map(|corner| corner.xz() * (HULL_NODES - 1) as f32);
    let area = (b - a).perp_dot(c - a);
    let (first, last) = ((a.min(b).min(c) - MARGIN).ceil().as_uvec2(), (a.max(b).max(c) + MARGIN).as_uvec2());
    for (z, x) in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| (z as usize, x as usize))) {
        let node = Vec2::new(x as f32, z as f32);
        let weights = Vec3::from([(b, c), (c, a), (a, b)].map(|(from, to)| (from - node).perp_dot(to - node))) / area;
        if area.abs() > 1e-6 && weights.min_element() >= -MARGIN {
            let height = weights.dot(triangle.map(|corner| corner.y).into()).clamp(0.0, 1.0);
            let span = &mut spans[z * HULL_NODES + x];
            *span = Vec2::new(span.x.min(height), span.y.max(height));
        }
    }
}

/// Raises the top of each node's span to any edge of a triangle of the unit cube that passes nearest to that node.
fn raise_wall(spans: &mut [Vec2], [a, b, c]: [Vec3; 3]) {
    let last = (HULL_NODES - 1) as f32;
    for (from, to) in [(a, b), (b, c), (c, a)] {
        let steps = ((to - from).xz().abs().max_element() * last).ceil().max(1.0);
        for point in (0..=steps as u32).map(|step| from.lerp(to, step as f32 / steps)) {
            let node = (point.xz() * last).round().as_usizevec2();
            let top = &mut spans[node.y * HULL_NODES + node.x].y;
            *top = top.max(point.y);
        }
    }
}

/// The height of the floor at a node. Where the hull is thick enough it is moved in by one node, so that no dry space
/// pokes out.
fn floor(spans: &[Vec2], node: usize) -> f32 {
    let neighbours = [node.wrapping_sub(1), node + 1, node.wrapping_sub(HULL_NODES), node + HULL_NODES];
    let highest = neighbours.iter().filter_map(|&node| spans.get(node)).fold(0.0, |highest, span| span.x.max(highest));
    highest.min(spans[node].x.midpoint(spans[node].y)).max(spans[node].x)
}

/// The height to which each node is walled in, looking both ways along X and along Z.
fn rims(spans: &[Vec2]) -> Vec<f32> {
    let mut rims = vec![1.0_f32; spans.len()];
    for line in 0..HULL_NODES {
        for (start, stride) in [(line * HULL_NODES, 1), (line, HULL_NODES)] {
            let nodes = (0..HULL_NODES).map(|step| start + step * stride);
            for nodes in [nodes.clone().collect::<Vec<_>>(), nodes.rev().collect()] {
                let mut highest: f32 = 0.0;
                for node in nodes {
                    highest = highest.max(spans[node].y);
                    rims[node] = rims[node].min(highest);
                }
            }
        }
    }
    rims
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An open bowl, y = r², as one sheet with no lid.
    fn bowl() -> Vec<[Vec3; 3]> {
        let point = |ring: u32, spoke: u32| {
            let at = Vec2::from_angle(spoke as f32 * std::f32::consts::TAU / 48.0) * ring as f32 / 12.0;
            Vec3::new(3.0 * at.x, at.length_squared(), at.y)
        };
        let quad = |(ring, spoke): (u32, u32)| {
            let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(out, round)| point(ring + out, spoke + round));
            [[a, b, c], [a, c, d]]
        };
        (0..12).flat_map(|ring| (0..48).map(move |spoke| (ring, spoke))).flat_map(quad).collect()
    }

    #[test]
    fn an_open_hull_holds_the_space_up_to_its_rim() {
        let hull = Hull::from_triangles(&bowl()).unwrap();
        for inside in
            [Vec3::new(0.0, 0.05, 0.0), Vec3::new(0.0, 0.9, 0.0), Vec3::new(2.0, 0.5, 0.0), Vec3::new(0.0, 0.5, -0.68)]
        {
            assert!(hull.contains(inside), "{inside}");
        }
        for outside in [Vec3::new(0.0, 1.05, 0.0), Vec3::new(2.2, 0.5, 0.0), Vec3::new(2.9, 0.9, 0.9), Vec3::NAN] {
            assert!(!hull.contains(outside), "{outside}");
        }
    }

    #[test]
    fn upright_walls_of_no_thickness_hold_the_space_up_to_their_tops() {
        let corner = |index: u8| Vec2::from_angle(0.3 + f32::from(index) * std::f32::consts::FRAC_PI_2);
        let quarter = |index: u8| {
            let [a, b] = [index, index + 1].map(|index| corner(index).extend(0.0).xzy());
            [[Vec3::ZERO, a, b], [a, b, b + Vec3::Y], [a, b + Vec3::Y, a + Vec3::Y]]
        };
        let hull = Hull::from_triangles(&(0..4).flat_map(quarter).collect::<Vec<_>>()).unwrap();
        assert!(hull.contains(Vec3::new(0.0, 0.95, 0.0)) && hull.contains(Vec3::new(0.5, 0.5, 0.2)));
        assert!(!hull.contains(Vec3::new(0.8, 0.5, 0.8)));
    }

    #[test]
    fn a_closed_hull_ends_at_its_roof() {
        let lid = bowl().into_iter().map(|triangle| triangle.map(|corner| corner.with_y(2.0 - corner.y)));
        let hull = Hull::from_triangles(&bowl().into_iter().chain(lid).collect::<Vec<_>>()).unwrap();
        assert!(hull.contains(Vec3::new(0.0, 1.9, 0.0)) && hull.contains(Vec3::new(2.0, 1.5, 0.0)));
        assert!(!hull.contains(Vec3::new(2.0, 1.6, 0.0)));
    }

    #[test]
    fn what_holds_nothing_is_no_hull() {
        assert_eq!(Hull::from_triangles(&[]), None);
        assert_eq!(Hull::from_triangles(&[[Vec3::ZERO, Vec3::X, Vec3::Z]]), None);
        assert_eq!(Hull::from_triangles(&[[Vec3::ZERO, Vec3::ONE, Vec3::NAN]]), None);
        assert_eq!(Hull::cuboid(Vec3::new(1.0, -1.0, 1.0)), None);
    }
}
