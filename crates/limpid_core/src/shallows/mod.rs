//! Solves the shallow-water equations, with wetting, drying, friction and jumps, over the tiles that have water.
//!
//! It knows nothing of the world: its users lay the tiles, and add or take water between steps.

mod extent;
mod plane;
mod step;

use std::collections::HashMap;

use fearless_simd::{Level, dispatch};
use glam::{IVec2, Vec2};

pub(crate) use self::extent::Extent;
use self::extent::Reading;
pub(crate) use self::plane::{Plane, SIDE, Window};
pub(crate) use self::step::FASTEST;
use self::step::Step;
use crate::parallel;

/// M/s².
pub(crate) const GRAVITY: f32 = crate::shared::GRAVITY as f32;
/// Thinner water does not move, m.
pub(crate) const DRY: f32 = 1e-5;
/// The height of a bed that no water tops, m. Where no tile has been laid, the bed is this.
pub(crate) const WALL: f32 = 1e6;
/// The way to each of [`Tile::around`].
pub(crate) const WAYS: [IVec2; 9] = {
    let (mut ways, mut place) = ([IVec2::ZERO; 9], 0);
    while place < 9 {
        ways[place] = IVec2::new(place as i32 % 3 - 1, place as i32 / 3 - 1);
        place += 1;
    }
    ways
};
/// The way out of a cell by each of its faces.
pub(crate) const SIDES: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];
/// The share of a cell that a wave may cross in a step.
const COURANT: f32 = 0.5;
/// A thread takes this many tiles at a time. Fewer are not worth starting one for.
const BATCH: usize = 768;

/// What a tile's cells hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Store {
    /// Metres.
    pub depth: Plane,
    /// The share of the surface that is white.
    pub foam: Plane,
}

/// What crosses each cell's west face eastward, and its north face southward.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Motion {
    /// M/s.
    pub velocity: [Plane; 2],
    /// M²/s.
    pub discharge: [Plane; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct Tile {
    /// Its first cell's column and row, over [`SIDE`].
    pub key: IVec2,
    /// The indices of the tiles round it and of itself, row by row. Where there is none, it is 0, which is all wall.
    pub around: [u32; 9],
    pub bed: Plane,
    pub store: Box<Store>,
    pub motion: Box<Motion>,
    /// As of the last [`Solver::longest_step`].
    pub wet: Extent,
    /// The greatest speed of a wave over the ground, m/s.
    fastest: f32,
    is_measured: bool,
}

/// Where a cell is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub tile: usize,
    /// Its place in a [`Plane`]'s values.
    pub place: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Solver {
    /// The side of a cell, m.
    pub cell: f32,
    pub manning: f32,
    /// How many times as fast as usual foam fades.
    pub fading: f32,
    tiles: Vec<Tile>,
    indices: HashMap<IVec2, usize>,
    /// Where a step writes, one for each tile that it changes.
    spares: Vec<(Box<Store>, Box<Motion>, Reading)>,
}

impl Cell {
    pub fn within(self) -> IVec2 {
        IVec2::new((self.place % SIDE) as i32, (self.place / SIDE) as i32)
    }

    fn place_of(node: IVec2) -> usize {
        (node.y as usize % SIDE) * SIDE + node.x as usize % SIDE
    }

    pub fn all_in(tile: usize) -> impl Iterator<Item = Self> + Clone {
        (0..SIDE * SIDE).map(move |place| Self { tile, place })
    }
}

/// The key of the tile that holds a cell, given that cell's column and row.
pub(crate) fn key_of(node: IVec2) -> IVec2 {
    node >> SIDE.ilog2()
}

impl Solver {
    pub fn new(cell: f32, manning: f32) -> Self {
        let mut solver =
            Self { cell, manning, fading: 1.0, tiles: Vec::new(), indices: HashMap::new(), spares: Vec::new() };
        solver.lay(IVec2::splat(i32::MIN / 32), Plane::splat(WALL));
        solver.indices.clear();
        solver
    }

    /// Adds a dry tile, and returns its index.
    pub fn lay(&mut self, key: IVec2, bed: Plane) -> usize {
        let index = self.tiles.len();
        self.indices.insert(key, index);
        let around = WAYS.map(|way| self.indices.get(&(key + way)).map_or(0, |&other| other as u32));
        let (store, motion, wet) = Default::default();
        self.tiles.push(Tile { key, around, bed, store, motion, wet, fastest: 0.0, is_measured: true });
        for (place, other) in around.into_iter().enumerate().filter(|&(_, other)| other != 0) {
            self.tiles[other as usize].around[8 - place] = index as u32;
        }
        index
    }

    /// The first stands for every tile that has not been laid.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The indices of the tiles that have been laid.
    pub fn laid(&self) -> std::ops::Range<usize> {
        1..self.tiles.len()
    }

    pub fn tile_mut(&mut self, index: usize) -> &mut Tile {
        self.tiles[index].is_measured = false;
        &mut self.tiles[index]
    }

    /// The cell in a column and row, if its tile has been laid.
    pub fn find(&self, node: IVec2) -> Option<Cell> {
        Some(Cell { tile: *self.indices.get(&key_of(node))?, place: Cell::place_of(node) })
    }

    pub fn node(&self, cell: Cell) -> IVec2 {
        self.tiles[cell.tile].key * SIDE as i32 + cell.within()
    }

    /// The cell so many columns and rows away, up to a tile's side.
    pub fn beside(&self, cell: Cell, offset: IVec2) -> Cell {
        let node = cell.within() + offset;
        let way = key_of(node) + 1;
        Cell { tile: self.tiles[cell.tile].around[(3 * way.y + way.x) as usize] as usize, place: Cell::place_of(node) }
    }

    pub fn bed(&self, cell: Cell) -> f32 {
        self.tiles[cell.tile].bed.values()[cell.place]
    }

    pub fn depth(&self, cell: Cell) -> f32 {
        self.tiles[cell.tile].store.depth.values()[cell.place]
    }

    pub fn level(&self, cell: Cell) -> f32 {
        self.bed(cell) + self.depth(cell)
    }

    /// It does nothing in a tile that has not been laid.
    pub fn set_depth(&mut self, cell: Cell, depth: f32) {
        if cell.tile != 0 {
            self.tile_mut(cell.tile).store.depth.values_mut()[cell.place] = depth;
        }
    }

    /// The velocity, m/s, and the discharge, m²/s, out of a cell by the face that lies this `way`.
    pub fn outflow(&self, cell: Cell, way: IVec2) -> (f32, f32) {
        let (face, axis) = (self.beside(cell, way.max(IVec2::ZERO)), usize::from(way.y != 0));
        let (motion, sign) = (&self.tiles[face.tile].motion, way.element_sum() as f32);
        (sign * motion.velocity[axis].values()[face.place], sign * motion.discharge[axis].values()[face.place])
    }

    /// Stops the water at the face of a cell that lies this `way`.
    pub fn stop(&mut self, cell: Cell, way: IVec2) {
        let (face, axis) = (self.beside(cell, way.max(IVec2::ZERO)), usize::from(way.y != 0));
        if face.tile != 0 {
            let motion = &mut *self.tile_mut(face.tile).motion;
            (motion.velocity[axis].values_mut()[face.place], motion.discharge[axis].values_mut()[face.place]) =
                (0.0, 0.0);
        }
    }

    /// The mean of the velocities at a cell's faces, m/s.
    pub fn velocity(&self, cell: Cell) -> Vec2 {
        IVec2::AXES.map(|way| 0.5 * (self.outflow(cell, way).0 - self.outflow(cell, -way).0)).into()
    }

    /// The longest step that is stable, s. It is infinite with no water.
    pub fn longest_step(&mut self) -> f32 {
        dispatch!(Level::new(), simd => {
            for tile in self.tiles.iter_mut().filter(|tile| !tile.is_measured) {
                tile.measure(simd);
            }
        });
        COURANT * self.cell / self.tiles.iter().map(|tile| tile.fastest).fold(0.0, f32::max)
    }

    /// Moves the water on by no more than the last [`Self::longest_step`], s. Returns how many tiles that took.
    pub fn step(&mut self, seconds: f32) -> usize {
        let reached = self.laid().map(|index| (index, self.tiles[index].rows_reached(&self.tiles)));
        let active: Vec<(usize, u16)> = reached.filter(|&(_, rows)| rows != 0).collect();
        self.spares.resize_with(active.len().max(self.spares.len()), Default::default);
        let step = Step { seconds, cell: self.cell, manning: self.manning, fading: self.fading };
        for is_carrying in [false, true] {
            let tiles = &self.tiles;
            parallel::map(active.chunks(BATCH).zip(self.spares.chunks_mut(BATCH)), |(indices, spares)| {
                dispatch!(Level::new(), simd => {
                    for (&(index, rows), (store, motion, reading)) in indices.iter().zip(spares) {
                        match is_carrying {
                            false => step.accelerate(simd, tiles, index, rows, motion),
                            true => *reading = step.carry(simd, tiles, index, rows, store),
                        }
                    }
                });
            });
            for (&(index, _), (store, motion, reading)) in active.iter().zip(&mut self.spares) {
                let tile = &mut self.tiles[index];
                match is_carrying {
                    false => std::mem::swap(&mut tile.motion, motion),
                    true => {
                        std::mem::swap(&mut tile.store, store);
                        tile.note(*reading);
                    }
                }
            }
        }
        active.len()
    }
}
