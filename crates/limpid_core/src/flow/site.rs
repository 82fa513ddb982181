//! What lies under and round flowing water: the ground, and the bodies that it can run into.

use std::sync::Arc;

use glam::{DVec2, IVec2, UVec2};

use crate::shallows::{Plane, SIDE, SIDES, WALL};
use crate::{Body, Catchment, Edges, Ground, NoWater, Region, Waters};

/// The height of the bed where water leaves, m.
pub(super) const VOID: f32 = -WALL;
/// A host's level can move this far, m, before the flow follows it.
const TIDE_STEP: f32 = 0.01;
/// A host's floor can be this far above the ground, m. Any higher, it passes over.
const FLOOR_SLACK: f32 = 1.0;
/// A host hangs where it stands this far above dry ground beside it, m.
const HANGING: f32 = 0.1;
/// The samples along a side of a tile with a margin of one.
const SAMPLES: usize = SIDE + 2;

/// The ground and the other water round a [`FlowSimulation`](crate::FlowSimulation).
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    pub(super) ground: Ground,
    /// Each with its index in [`Waters`].
    pub(super) hosts: Vec<(usize, Body)>,
}

impl Surroundings {
    /// The ground of `waters`, and its ocean, lakes and rivers that come near a catchment.
    pub fn new(waters: &Waters, catchment: &Catchment) -> Self {
        let near = waters.bodies().filter(|(_, body, region)| !body.is_flow && region.meets(catchment.region()));
        Self { ground: waters.ground().clone(), hosts: near.map(|(index, body, _)| (index, body.clone())).collect() }
    }

    /// The same water round other ground.
    #[must_use]
    pub fn with_ground(self, ground: Ground) -> Self {
        Self { ground, ..self }
    }

    /// Where flowing water would feel a difference from `former`.
    pub fn changes_from(&self, former: &Self) -> Vec<Region> {
        let is_same = |(index, a): &(usize, Body), (other, b): &(usize, Body)| {
            (index, a.map_from_world) == (other, b.map_from_world)
                && (a.level - b.level).abs() < TIDE_STEP
                && a.water_map.as_ref().map(Arc::as_ptr) == b.water_map.as_ref().map(Arc::as_ptr)
        };
        let only_in = |own: &Self, other: &Self| {
            let changed = own.hosts.iter().filter(|host| !other.hosts.iter().any(|it| is_same(host, it)));
            changed.map(|(_, body)| body.region()).collect::<Vec<_>>()
        };
        [self.ground.changes_from(&former.ground), only_in(self, former), only_in(former, self)].concat()
    }
}

/// Where a simulation's cells lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lattice {
    /// The middle of the cell in column 0 and row 0.
    pub origin: DVec2,
    /// Metres.
    pub cell: f64,
}

impl Lattice {
    /// It shares the samples of the largest piece of ground.
    pub fn over(catchment: &Catchment, ground: &Ground) -> Result<Self, NoWater> {
        let near = ground.tiles().iter().filter(|tile| tile.region().meets(catchment.region()));
        let key = |tile: &crate::Tile| [tile.map.size().element_product(), tile.center.x, tile.center.y];
        let largest = near.reduce(|a, b| if key(b) > key(a) { b } else { a }).ok_or(NoWater::NoGroundToFlowOver)?;
        let cell = f64::from(catchment.cell.unwrap_or(largest.map.cell().min_element()));
        Ok(Self { origin: largest.region().min, cell })
    }

    pub fn position(self, node: IVec2) -> DVec2 {
        self.origin + node.as_dvec2() * self.cell
    }

    pub fn nearest(self, position: DVec2) -> IVec2 {
        ((position - self.origin) / self.cell).round().clamp(DVec2::splat(-1e7), DVec2::splat(1e7)).as_ivec2()
    }

    /// The cells of a tile, and those next to it.
    pub fn region(self, key: IVec2) -> Region {
        Region::of([key, key + 1].map(|corner| self.position(corner * SIDE as i32))).grown(self.cell)
    }
}

/// The cells of a tile whose depth is set from outside: those of a host, and those where water leaves.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Held {
    /// The depth of each, m. It is negative in a free cell.
    pub depths: Plane,
    /// The index in [`Waters`] of the tile's host.
    pub host: Option<usize>,
    /// The faces at which the host hangs above the ground beside it, each as a place and a way. The host would pour out
    /// there for ever, so water only comes in by them.
    pub valves: Vec<(usize, IVec2)>,
}

impl Surroundings {
    /// A tile's bed, and its held cells if it has any.
    pub(super) fn survey(&self, catchment: &Catchment, lattice: Lattice, key: IVec2) -> (Plane, Option<Box<Held>>) {
        let first = lattice.position(key * SIDE as i32 - 1);
        let position =
            |index: usize| first + DVec2::new((index % SAMPLES) as f64, (index / SAMPLES) as f64) * lattice.cell;
        let (area, mut heights) = (catchment.region().grown(1e-3 * lattice.cell), self.heights(lattice, key));
        heights
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| !area.holds(position(*index)))
            .for_each(|it| *it.1 = f32::NAN);

        let mut held = Held { depths: Plane::splat(-1.0), host: None, valves: Vec::new() };
        let mut levels = [f32::NAN; SAMPLES * SAMPLES];
        for (host, body) in self.hosts.iter().filter(|(_, body)| body.region().meets(lattice.region(key))) {
            for (index, level) in levels.iter_mut().enumerate() {
                let water = body.level_and_floor(position(index));
                if let Some((own, _)) = water.filter(|it| (it.1 - FLOOR_SLACK..it.0).contains(&heights[index])) {
                    (*level, held.host) = (own, Some(*host));
                }
            }
        }
        let mut bed = Plane::default();
        for (place, (bed, depth)) in bed.values_mut().iter_mut().zip(held.depths.values_mut()).enumerate() {
            let index = (place / SIDE + 1) * SAMPLES + place % SIDE + 1;
            let (height, level) = (heights[index], levels[index]);
            let is_low = |way: &IVec2| {
                let next = index.wrapping_add_signed(way.x as isize + way.y as isize * SAMPLES as isize);
                levels[next].is_nan() && heights[next] < level - HANGING
            };
            held.valves.extend(SIDES.into_iter().filter(is_low).map(|way| (place, way)));
            (*bed, *depth) = match (height.is_nan(), catchment.edges) {
                (true, Edges::Open) => (VOID, 0.0),
                (true, Edges::Closed) => (WALL, -1.0),
                _ if level.is_nan() => (height, -1.0),
                _ => (height, level - height),
            };
        }
        (bed, held.depths.values().iter().any(|depth| *depth >= 0.0).then(|| Box::new(held)))
    }

    /// The ground at a tile's cells and those next to them, or NaN. Ground that is finer than the cells is also searched
    /// for walls, so that a gate a third of a cell thick holds.
    fn heights(&self, lattice: Lattice, key: IVec2) -> [f32; SAMPLES * SAMPLES] {
        let (first, nodes) = (lattice.position(key * SIDE as i32 - 1), UVec2::splat(SAMPLES as u32));
        let [mut heights, mut tops] = [[f32::NAN; SAMPLES * SAMPLES]; 2];
        for tile in
            self.ground.tiles().iter().filter(|tile| tile.region().meets(lattice.region(key).grown(lattice.cell)))
        {
            tile.raise(first, lattice.cell, nodes, &mut heights);
            if f64::from(tile.map.cell().min_element()) < 0.5 * lattice.cell {
                for way in crate::shallows::WAYS {
                    tile.raise(first + way.as_dvec2() * lattice.cell / 3.0, lattice.cell, nodes, &mut tops);
                }
            }
        }
        let walls = heights.iter_mut().zip(tops).filter(|(height, top)| *top > **height + lattice.cell as f32);
        walls.for_each(|(height, top)| *height = top);
        heights
    }
}
