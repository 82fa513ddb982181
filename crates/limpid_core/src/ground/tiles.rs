//! The ground as a whole, from any number of heightmaps.

use std::collections::HashSet;
use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec2, DVec3, UVec2, Vec3Swizzles};

use super::{Heightmap, Region, ShoreArea, ShoreMaterial};

/// A heightmap in its place.
#[derive(Clone, Debug)]
pub struct Tile {
    /// Its heights.
    pub map: Arc<Heightmap>,
    /// The world (x, z) of its middle.
    pub center: DVec2,
    /// Added to its heights, m.
    pub lift: f32,
}

impl From<Arc<Heightmap>> for Tile {
    fn from(map: Arc<Heightmap>) -> Self {
        Self { map, center: DVec2::ZERO, lift: 0.0 }
    }
}

impl PartialEq for Tile {
    /// The same heightmap, not merely an equal one, in the same place.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.map, &other.map) && (self.center, self.lift) == (other.center, other.lift)
    }
}

impl Tile {
    /// A heightmap under a transform, which may turn it about Y and scale it. `None` if that leaves it no area.
    pub fn placed(map: Arc<Heightmap>, transform: DAffine3) -> Option<Self> {
        let (center, lift) = (transform.translation.xz(), transform.translation.y as f32);
        if transform.matrix3.abs_diff_eq(DMat3::IDENTITY, 1e-7) {
            return Some(Self { map, center, lift });
        }
        let (stretch, inverse) = (transform.matrix3, transform.matrix3.inverse());
        let level = |point: DVec2| DVec3::new(point.x, 0.0, point.y);
        let size =
            Region::of(Region::around(DVec2::ZERO, map.size() / 2.0).corners().map(|it| (stretch * level(it)).xz()))
                .size();
        let cell = (map.cell().as_dvec2() * DVec2::new(stretch.x_axis.length(), stretch.z_axis.length())).min_element();
        let steps = (size / cell).round().clamp(DVec2::ONE, DVec2::splat(8192.0));
        let height = |at: glam::Vec2| {
            map.height_at((inverse * level(at.as_dvec2())).xz()).unwrap_or(f32::NAN) * stretch.y_axis.y as f32
        };
        let map = Heightmap::from_fn(steps.as_uvec2() + 1, (size / steps).as_vec2(), height).ok()?;
        Some(Self { map: Arc::new(map), center, lift })
    }

    pub(crate) fn region(&self) -> Region {
        Region::around(self.center, self.map.size() / 2.0)
    }

    pub(crate) fn height_at(&self, position: DVec2) -> Option<f32> {
        Some(self.map.height_at(position - self.center)? + self.lift)
    }

    /// Raises `heights` to [`Self::height_at`] each node of a grid, several times faster. They go row by row.
    pub(crate) fn raise(&self, origin: DVec2, cell: f64, nodes: UVec2, heights: &mut [f32]) {
        /// In cells: a node this near a sample is on it, whatever the rounding.
        const ON_SAMPLE: f64 = 1e-6;
        let (samples, own_cell, first) = (self.map.samples(), self.map.cell().as_dvec2(), self.region().min);
        // For each column or row of nodes that it covers: the samples on either side, and the share of the second.
        let [columns, rows] = [0, 1].map(|axis| {
            let last = f64::from(samples[axis] - 1);
            let between = |node: u32| {
                let at = (origin[axis] + f64::from(node) * cell - first[axis]) / own_cell[axis];
                let within = at.clamp(0.0, last);
                let (before, after) = ((within + ON_SAMPLE).floor(), (within - ON_SAMPLE).ceil());
                let found = (node as usize, before as usize, after as usize, (within - before) as f32);
                ((at - within).abs() <= Heightmap::SLACK).then_some(found)
            };
            (0..nodes[axis]).filter_map(between).collect::<Vec<_>>()
        });
        let lerp = |from: f32, to: f32, share: f32| from + (to - from) * share;
        for &(row, north, south, down) in &rows {
            let [north, south] = [north, south].map(|row| &self.map.heights()[row * samples.x as usize..]);
            let heights = &mut heights[row * nodes.x as usize..];
            for &(column, west, east, across) in &columns {
                let height = lerp(lerp(north[west], north[east], across), lerp(south[west], south[east], across), down);
                heights[column] = heights[column].max(height + self.lift);
            }
        }
    }
}

/// All the ground that the water knows of. Where tiles overlap, the highest counts. It is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ground {
    tiles: Arc<[Tile]>,
    /// From the smallest to the largest.
    areas: Arc<[ShoreArea]>,
}

impl FromIterator<Tile> for Ground {
    fn from_iter<Tiles: IntoIterator<Item = Tile>>(tiles: Tiles) -> Self {
        let tiles = tiles.into_iter().filter(|tile| tile.center.is_finite() && tile.lift.is_finite()).collect();
        Self { tiles, areas: Arc::default() }
    }
}

impl Ground {
    /// Says what its shores are made of. Where areas overlap, the smallest counts.
    #[must_use]
    pub fn with_shores(self, areas: impl IntoIterator<Item = ShoreArea>) -> Self {
        let mut areas: Vec<ShoreArea> =
            areas.into_iter().filter(|it| it.center.is_finite() && it.radius > 0.0).collect();
        areas.sort_by(|a, b| a.radius.total_cmp(&b.radius).then((a.material as u8).cmp(&(b.material as u8))));
        Self { areas: areas.into(), ..self }
    }

    /// What the shore at (x, z) has been said to be made of.
    pub fn material_at(&self, position: DVec2) -> Option<ShoreMaterial> {
        self.areas.iter().find(|area| area.center.distance(position) <= area.radius).map(|area| area.material)
    }

    /// The areas that may reach into a region.
    pub(crate) fn areas_in(&self, region: Region) -> impl Iterator<Item = &ShoreArea> {
        self.areas.iter().filter(move |area| region.grown(area.radius).holds(area.center))
    }

    /// The world height at (x, z), m.
    pub fn height_at(&self, position: DVec2) -> Option<f32> {
        self.tiles.iter().filter_map(|tile| tile.height_at(position)).reduce(f32::max)
    }

    /// Likewise, but `None` in the holes that were filled in.
    pub fn measured_height_at(&self, position: DVec2) -> Option<f32> {
        let measured = self.tiles.iter().filter(|tile| !tile.map.is_guessed_at(position - tile.center));
        measured.filter_map(|tile| tile.height_at(position)).reduce(f32::max)
    }

    pub(crate) fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub(crate) fn region(&self) -> Option<Region> {
        self.tiles.iter().map(Tile::region).reduce(Region::union)
    }

    pub(crate) fn within(&self, region: Region) -> Self {
        self.tiles.iter().filter(|tile| tile.region().meets(region)).cloned().collect()
    }

    /// Where each tile lies that only one of the two has.
    pub(crate) fn changes_from(&self, former: &Self) -> Vec<Region> {
        let identity =
            |tile: &Tile| (Arc::as_ptr(&tile.map), tile.center.to_array().map(f64::to_bits), tile.lift.to_bits());
        let only_in = |own: &Self, other: &Self| {
            let others: HashSet<_> = other.tiles.iter().map(identity).collect();
            own.tiles.iter().filter(|tile| !others.contains(&identity(tile))).map(Tile::region).collect::<Vec<_>>()
        };
        [only_in(self, former), only_in(former, self)].concat()
    }

    /// A sample of the finest tile, and its cell, m. A grid that shares them holds that tile exactly.
    pub(crate) fn lattice(&self) -> Option<(DVec2, f64)> {
        let lattices = self.tiles.iter().map(|tile| (tile.region().min, f64::from(tile.map.cell().min_element())));
        // Ties go by place, so that the order of the tiles does not matter.
        lattices.min_by(|a, b| a.1.total_cmp(&b.1).then(a.0.y.total_cmp(&b.0.y)).then(a.0.x.total_cmp(&b.0.x)))
    }
}
