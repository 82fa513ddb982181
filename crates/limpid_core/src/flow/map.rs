//! Packs flowing water as a water map, which queries and shaders read as they do any other.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};

use super::falls::{THICKNESS_SHARE, least_drop};
use super::site::VOID;
use super::{FlowSimulation, SLOWEST_PLUME};
use crate::Body;
use crate::math::ease;
use crate::shallows::{Plane, SIDE, WALL, WAYS, Window};
use crate::water_map::{Grid, RunningNode, RunningTile, WaterMap};

/// A tile's nodes depend on the cells up to this far outside it.
const MARGIN: usize = 4;
const N: usize = SIDE + 2 * MARGIN;
/// Thinner water is not shown: this share of a cell, up to this many metres.
const THINNEST: f32 = 0.004;
/// The wind raises ripples on it as it would over this fetch, m. Set by eye.
const FETCH: f32 = 20.0;
/// In a host, its own surface shows where it stands higher than the host's by these, m, or runs at these, m/s: from the
/// first, and fully at the second. Set by eye.
const PLUME_RISES: [f32; 2] = [0.02, 0.12];
const PLUME_SPEEDS: [f32; 2] = [1.5 * SLOWEST_PLUME, 0.9];

/// The water of a [`FlowSimulation`] at one tick. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct FlowSurface {
    water_map: Arc<WaterMap>,
    hosts: [Option<usize>; 2],
}

impl FlowSurface {
    /// Gives this water to the flow's body from an [`Atlas`](crate::Atlas), which is dry.
    pub fn fill(&self, body: Body) -> Body {
        Body { water_map: Some(self.water_map.clone()), level: self.water_map.level, hosts: self.hosts, ..body }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Dry,
    Wet,
    /// The cell after a lip. It keeps the lip's level and is cut out, so that the surface ends cleanly there.
    PastLip,
    /// Dry, and next to water. It has that water's level, so that the ground cuts the surface.
    Bank,
}

/// A tile and its margin.
struct Cells {
    bed: [[f32; N]; N],
    depth: [[f32; N]; N],
    foam: [[f32; N]; N],
    flow: [[Vec2; N]; N],
    level: [[f32; N]; N],
    /// How far it has blended into a host, with the sign of that host.
    blend: [[f32; N]; N],
    kind: [[Kind; N]; N],
    cell: f32,
}

fn square(margin: usize) -> impl Iterator<Item = (usize, usize)> {
    let range = MARGIN - margin..MARGIN + SIDE + 1 + margin;
    range.clone().flat_map(move |z| range.clone().map(move |x| (z, x)))
}

fn around(z: usize, x: usize) -> impl Iterator<Item = (usize, usize, IVec2)> {
    WAYS.into_iter().map(move |way| (z.wrapping_add_signed(way.y as isize), x.wrapping_add_signed(way.x as isize), way))
}

impl Cells {
    fn cut_past_lips(&mut self) {
        let (drop, wet) = (least_drop(self.cell), self.kind);
        for (z, x) in square(2) {
            let own = self.bed[z][x] + self.depth[z][x];
            let is_above = |&(z, x, way): &(usize, usize, IVec2)| {
                wet[z][x] == Kind::Wet
                    && self.bed[z][x] - own > drop * way.as_vec2().length() + THICKNESS_SHARE * self.depth[z][x]
            };
            let lip = around(z, x).filter(is_above).map(|(z, x, _)| self.bed[z][x] + self.depth[z][x]).reduce(f32::max);
            if let Some(lip) = lip.filter(|_| self.bed[z][x] != VOID) {
                (self.kind[z][x], self.level[z][x]) = (Kind::PastLip, lip);
            }
        }
    }

    /// Gives each dry cell that is next to one of `kinds` their mean level, depth, current and foam. Returns those cells.
    fn extend(&mut self, margin: usize, kinds: &[Kind]) -> Vec<(usize, usize)> {
        let mut found = Vec::new();
        for (z, x) in square(margin) {
            if self.kind[z][x] != Kind::Dry {
                continue;
            }
            let (mut count, mut level, mut depth, mut foam, mut flow) = (0.0, 0.0, 0.0, 0.0, Vec2::ZERO);
            for (z, x, _) in around(z, x).filter(|&(z, x, _)| kinds.contains(&self.kind[z][x])) {
                (count, level, depth) = (count + 1.0, level + self.level[z][x], depth + self.depth[z][x]);
                (foam, flow) = (foam + self.foam[z][x], flow + self.flow[z][x]);
            }
            if count > 0.0 {
                (self.foam[z][x], self.flow[z][x]) = (foam / count, flow / count);
                if self.blend[z][x] == 0.0 {
                    let (level, depth, bed) = (level / count, depth / count, self.bed[z][x]);
                    (self.level[z][x], self.depth[z][x]) = match bed {
                        VOID => (level, depth),
                        // A front comes down to the ground, and a wall cuts the surface halfway.
                        _ => (level.min(bed), (level - bed).clamp(-depth.max(self.cell), 0.0)),
                    };
                }
                found.push((z, x));
            }
        }
        found
    }

    fn node(&self, z: usize, x: usize) -> RunningNode {
        let rise = |a: (usize, usize), b: (usize, usize)| {
            let is_joined = [a, b].iter().all(|&(z, x)| matches!(self.kind[z][x], Kind::Wet | Kind::Bank));
            if is_joined { self.level[b.0][b.1] - self.level[a.0][a.1] } else { 0.0 }
        };
        let rises = Vec2::new(
            rise((z, x - 1), (z, x)) + rise((z, x), (z, x + 1)),
            rise((z - 1, x), (z, x)) + rise((z, x), (z + 1, x)),
        );
        let edge = match self.kind[z][x] {
            Kind::Wet => 1.0,
            Kind::Bank if self.bed[z][x] != VOID => -0.02,
            _ => -1.0,
        };
        RunningNode {
            edge: edge * self.cell,
            level: self.level[z][x],
            depth: self.depth[z][x],
            slope: rises / (2.0 * self.cell),
            flow: self.flow[z][x],
            foam: self.foam[z][x],
            blend: self.blend[z][x],
        }
    }
}

impl FlowSimulation {
    /// Its water as it now is. This costs several times as much as a tick.
    pub fn surface(&mut self) -> FlowSurface {
        self.spread();
        self.solver.longest_step();
        let waterfalls = self.waterfalls();
        let (mut hosts, tiles) = ([None; 2], self.solver.tiles());
        for host in self.held.iter().filter_map(|held| held.as_ref()?.host) {
            if !hosts.contains(&Some(host)) && hosts[0].is_none() {
                hosts = [hosts[1], Some(host)];
            }
        }
        let is_near_water = |&index: &usize| {
            tiles[index]
                .around
                .iter()
                .zip(WAYS)
                .any(|(&other, way)| tiles[other as usize].wet.nears(-way, MARGIN as u32))
        };
        let near: Vec<usize> = self.solver.laid().filter(is_near_water).collect();
        let batches = crate::parallel::map(near.chunks(256), |batch| {
            batch.iter().filter_map(|&index| Some((tiles[index].key, self.pack(index, hosts)?))).collect::<Vec<_>>()
        });
        let packed: Vec<(IVec2, RunningTile)> = batches.into_iter().flatten().collect();
        let keys = || packed.iter().map(|(key, _)| *key);
        let (first, last) =
            (keys().reduce(IVec2::min).unwrap_or_default(), keys().reduce(IVec2::max).unwrap_or_default());
        let nodes: UVec2 = (last - first + 1).as_uvec2() * SIDE as u32 + 1;
        let grid = Grid { origin: self.lattice.position(first * SIDE as i32), cell: self.lattice.cell, nodes };
        let packed = packed.into_iter().map(|(key, tile)| ((key - first).as_uvec2(), tile)).collect();
        FlowSurface { water_map: Arc::new(WaterMap::running(0.0, grid, packed, FETCH, waterfalls, Vec::new())), hosts }
    }

    /// `None` if no water shows in the tile.
    fn pack(&self, index: usize, hosts: [Option<usize>; 2]) -> Option<RunningTile> {
        let mut cells = self.cells_round(index, hosts);
        let levels = square(2).filter(|&(z, x)| cells.kind[z][x] == Kind::Wet).map(|(z, x)| cells.level[z][x]);
        let lowest = levels.reduce(f32::min)?;
        if self.solver.tiles()[index].around.iter().any(|&other| !self.cliffs[other as usize].is_empty()) {
            cells.cut_past_lips();
        }
        cells.extend(1, &[Kind::Wet]).into_iter().for_each(|(z, x)| cells.kind[z][x] = Kind::Bank);
        for (z, x) in square(0).filter(|&(z, x)| cells.kind[z][x] == Kind::Dry && cells.blend[z][x] == 0.0) {
            (cells.level[z][x], cells.depth[z][x]) = (lowest, -cells.cell);
        }
        cells.extend(0, &[Kind::Bank, Kind::PastLip]);
        Some(RunningTile::new(0.0, square(0).map(|(z, x)| cells.node(z, x))))
    }

    fn cells_round(&self, index: usize, hosts: [Option<usize>; 2]) -> Cells {
        let (tiles, free) = (self.solver.tiles(), Plane::splat(-1.0));
        let tile = |place: usize| tiles[index].around[place] as usize;
        let gather = |plane: fn(&crate::shallows::Tile) -> &Plane| Window::<N>::gather(|it| plane(&tiles[tile(it)])).0;
        let held = Window::<N>::gather(|it| self.held[tile(it)].as_ref().map_or(&free, |held| &held.depths)).0;
        let [p, q] = [gather(|it| &it.motion.discharge[0]), gather(|it| &it.motion.discharge[1])];
        let [u, v] = [gather(|it| &it.motion.velocity[0]), gather(|it| &it.motion.velocity[1])];
        let mut cells = Cells {
            bed: gather(|it| &it.bed),
            depth: gather(|it| &it.store.depth),
            foam: gather(|it| &it.store.foam),
            flow: [[Vec2::ZERO; N]; N],
            level: [[0.0; N]; N],
            blend: [[0.0; N]; N],
            kind: [[Kind::Dry; N]; N],
            cell: self.solver.cell,
        };
        let thinnest = THINNEST * cells.cell.min(1.0);
        for (z, x) in (0..N).flat_map(|z| (0..N).map(move |x| (z, x))) {
            let (depth, east, south) = (cells.depth[z][x], (x + 1).min(N - 1), (z + 1).min(N - 1));
            cells.level[z][x] = cells.bed[z][x] + depth;
            if depth > thinnest {
                // The discharge over the depth, but no faster than at either face.
                let fastest = Vec2::new(u[z][x].abs().max(u[z][east].abs()), v[z][x].abs().max(v[south][x].abs()));
                let flow = Vec2::new(p[z][x] + p[z][east], q[z][x] + q[south][x]) * (0.5 / depth);
                (cells.flow[z][x], cells.kind[z][x]) = (flow.min(1.5 * fastest).max(-1.5 * fastest), Kind::Wet);
            }
            if held[z][x] >= 0.0 && ![VOID, WALL].contains(&cells.bed[z][x]) {
                let band = |at: usize| (at + SIDE - MARGIN) / SIDE;
                let host = self.held[tile(3 * band(z) + band(x))].as_ref().and_then(|held| held.host);
                let own = ease(PLUME_RISES[0], PLUME_RISES[1], depth - held[z][x]).max(ease(
                    PLUME_SPEEDS[0],
                    PLUME_SPEEDS[1],
                    cells.flow[z][x].length(),
                ));
                // A body has room for two hosts. It ends at the shore of any other.
                let side = hosts.iter().position(|it| *it == host);
                cells.blend[z][x] = (1.0 - own) * side.map_or(1e-3, |side| [-1.0, 1.0][side]);
                if own == 0.0 || side.is_none() {
                    cells.kind[z][x] = Kind::Dry;
                }
            }
        }
        cells
    }
}
