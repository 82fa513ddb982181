//! Bakes lakes that adjoin at one level as one, so that their waves run on across the join.
//!
//! The first lake gets a map that covers them all. Each of the others keeps its own edge, and inside that replaces the
//! first's surface as a river does its host's. So each can have its own look.

use std::f64::consts::TAU;

use glam::{DVec2, UVec2, Vec2};

use super::lake::{NEAR_CELLS, polygon_grid};
use super::{Grid, TileGrid, WaterMap, pack};
use crate::shared::FIELD_BLEND_WORD;
use crate::shared::FIELD_WORDS;
use crate::{Ground, Outline, Region};

/// Outlines that come this close, m, touch.
const TOUCHING: f32 = 0.01;
/// How far each other lake is blended into the first. It is too small to see, and marks the two as joined.
const JOIN_MARK: f32 = 1e-3;

impl WaterMap {
    /// Whether its water reaches an outline.
    pub(crate) fn touches(&self, outline: &Outline) -> bool {
        let grid = self.floor.grid();
        let is_wet = |at: DVec2| self.floor_at(at).is_some_and(|floor| floor.x > -TOUCHING && floor.y < 0.0);
        let shares = |length: f64| {
            let count = (length / grid.cell).ceil().clamp(1.0, 4096.0);
            (0..count as u32).map(move |step| (f64::from(step) + 0.5) / count)
        };
        match outline {
            Outline::Circle { center, radius } => shares(TAU * f64::from(*radius))
                .any(|share| is_wet(center + DVec2::from_angle(TAU * share) * f64::from(*radius))),
            Outline::Edges(edges) => {
                edges.iter().any(|[from, to]| shares(from.distance(*to)).any(|share| is_wet(from.lerp(*to, share))))
            }
            Outline::Basin(_) => false,
        }
    }

    /// A new map for each of `lakes`, which are given as an outline, a depth and the lake's own map.
    pub(crate) fn of_adjoining(lakes: &[(&Outline, f32, &Self)], ground: &Ground) -> Vec<Self> {
        let grid = polygon_grid(lakes.iter().fold(Region::of([]), |all, lake| all.union(lake.0.region())), ground);
        let (level, near) = (lakes[0].2.level, (NEAR_CELLS * grid.cell) as f32);
        let (mut edges, mut depths) = (vec![-near; grid.count()], vec![lakes[0].1; grid.count()]);
        // How many lakes cover each node, or would but for the rounding of their corners.
        let mut covers = vec![0_u8; grid.count()];
        for &(_, depth, water_map) in lakes {
            let own = water_map.floor.grid();
            for node in grid.within(own.region()) {
                let edge = water_map.floor_at(grid.position(node)).map_or(-near, |floor| floor.x);
                let index = grid.index(node);
                covers[index] += u8::from(edge > -0.5 * own.cell as f32);
                if edge > edges[index] {
                    (edges[index], depths[index]) = (edge, depth);
                }
            }
        }
        // Each lake's distance from its edge falls to zero at a join, but the whole has no edge there.
        let is_covered = |index: Option<usize>| index.is_some_and(|index| covers[index] > 0);
        let is_inner = |index: usize| covers[index] > 0 && grid.around(index).into_iter().all(is_covered);
        for index in (0..grid.count()).filter(|&index| is_inner(index)) {
            if grid.around(index).into_iter().flatten().all(is_inner) {
                edges[index] = edges[index].max(2.0 * grid.cell as f32);
            } else if covers[index] > 1 {
                edges[index] = edges[index].max(grid.cell as f32);
            }
        }
        let beds: Vec<f32> =
            grid.heights(ground).iter().zip(depths).map(|(it, depth)| (it - level).max(-depth)).collect();
        let whole = Self::still(level, grid, &edges, &beds);
        let others =
            lakes[1..].iter().map(|&(.., own)| Self { field: whole.field_for(own), slosh: whole.slosh, ..own.clone() });
        std::iter::once(whole.clone()).chain(others).collect()
    }

    /// The part of its field that lies over a guest.
    fn field_for(&self, guest: &Self) -> TileGrid {
        let (whole, region) = (self.field.grid(), guest.floor.grid().region());
        let first = ((region.min - whole.origin) / whole.cell).as_uvec2();
        let last = ((region.max - whole.origin) / whole.cell).ceil().as_uvec2().max(first + UVec2::ONE);
        let grid = Grid { origin: whole.position(first), cell: whole.cell, nodes: last - first + 1 };
        let write = |node, words: &mut Vec<u32>| {
            let corners = self.field.corners(grid.position(node));
            let mut held: [u32; FIELD_WORDS] =
                std::array::from_fn(|word| corners.as_ref().map_or(0, |it| it.nearest(word)));
            held[FIELD_BLEND_WORD] = pack(Vec2::new(0.0, JOIN_MARK));
            words.extend(held);
        };
        TileGrid::new(grid, FIELD_WORDS, |_, _| true, write)
    }
}
