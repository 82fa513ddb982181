//! The ocean's field, which holds only its fetch: finely beside land, and coarsely elsewhere.

use super::Flooded;
use crate::shared::{FIELD_FETCH_WORD, FIELD_WORDS};
use crate::water_map::field;
use crate::water_map::nest::{Levels, Nest, Solver, Window};
use crate::water_map::relief::{Relief, Span};
use crate::water_map::{Grid, fetch};

/// The cell beside land on a large map, m.
const FINE_CELL: f64 = 8.0;

struct Shelter<'a> {
    flooded: &'a Flooded,
    /// The [fingerprint](super::Coast::fingerprint) of the floor in a grid.
    fingerprint: &'a (dyn Fn(Grid) -> u64 + Sync),
}

pub(super) fn nest(
    flooded: &Flooded,
    relief: &Relief,
    fingerprint: &(dyn Fn(Grid) -> u64 + Sync),
    former: Option<&Nest>,
) -> Nest {
    let (floor, has_shore) = (flooded.blocks.grid, |span: Span| span.highest >= 0.0);
    let levels = Levels::new(floor, field::step_over(floor), FINE_CELL, FIELD_WORDS, relief, has_shore);
    let shelter = Shelter { flooded, fingerprint };
    let root = shelter.solve(Window { grid: levels.root(), border: &[] });
    Nest::new(levels, &root, &shelter, relief, former)
}

impl Solver for Shelter<'_> {
    fn words_per_node(&self) -> usize {
        FIELD_WORDS
    }

    fn fingerprint(&self, grid: Grid) -> u64 {
        (self.fingerprint)(grid)
    }

    fn solve(&self, window: Window) -> Vec<u32> {
        let (grid, floor) = (window.grid, self.flooded.blocks.grid);
        let (first, step) = (floor.steps_to(grid.origin), (grid.cell / floor.cell).round() as u32);
        let is_open = self.flooded.reach.open_squares(first, step, grid.nodes, floor.nodes - 1);
        let mut given = vec![[fetch::OPEN_SEA; 4]; grid.count()];
        for (index, words) in grid.border().zip(window.border.chunks(FIELD_WORDS)) {
            given[index] = field::fetches_in(words[FIELD_FETCH_WORD]).map(|fetch| (fetch - grid.cell as f32).max(0.0));
        }
        let fetches = fetch::from_each_side(grid, &is_open, |index, side| given[index][side]);
        fetches.into_iter().flat_map(field::words_of).collect()
    }

    fn mix(&self, parts: &[(&[u32], f32)], _: Option<f32>, words: &mut Vec<u32>) {
        let byte = |side: usize| {
            let parts =
                parts.iter().map(|(part, weight)| f32::from(part[FIELD_FETCH_WORD].to_le_bytes()[side]) * weight);
            (parts.sum::<f32>() + 0.5) as u8
        };
        let mut mixed = [0; FIELD_WORDS];
        mixed[FIELD_FETCH_WORD] = u32::from_le_bytes(std::array::from_fn(byte));
        words.extend(mixed);
    }
}
