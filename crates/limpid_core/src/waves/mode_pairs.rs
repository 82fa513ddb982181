//! A cascade's modes as a table for the CPU's FFT, each beside the one that travels the other way.

use glam::IVec2;

use super::cascade::RINGS;

/// The first this many cascades have a table.
pub(crate) const TABLED: usize = 5;
/// The most cycles that a wave makes across the tile of any of them.
pub(crate) const MOST_CYCLES: usize = 36;
/// The table has a column for each number of cycles along the tile's first axis, from 0, rounded up to whole vectors.
pub(crate) const COLUMNS: usize = (MOST_CYCLES + 1).next_multiple_of(16);

/// The modes that make one number of cycles along the tile's second axis, and then their opposites.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(crate) struct ModePairs {
    /// At time 0, in 2⁻³² cycles.
    pub phases: [[u32; COLUMNS]; 2],
    /// Metres, before and after the change of sea state. Zero outside the cascade's band.
    pub amplitudes: [[[f32; COLUMNS]; 2]; 2],
    /// In cycles per repeat of the sea.
    pub frequencies: [u32; COLUMNS],
    /// The x and the z of where the first of each pair travels.
    pub directions: [[f32; COLUMNS]; 2],
}

impl ModePairs {
    const EMPTY: Self =
        Self { phases: [[0; _]; _], amplitudes: [[[0.0; _]; _]; _], frequencies: [0; _], directions: [[0.0; _]; _] };

    /// A row for each number of cycles along the second axis, from −[`MOST_CYCLES`].
    pub(super) fn table(cascade: usize, seed: u64, [from, to]: [&[f32]; 2]) -> Vec<Self> {
        let mut rows = vec![Self::EMPTY; 2 * MOST_CYCLES + 1];
        for ring in RINGS.iter().filter(|ring| ring.cascade == cascade) {
            for mode in &ring.modes {
                for (side, sign) in [1, -1].into_iter().enumerate().filter(|(_, sign)| sign * mode.cycles.x >= 0) {
                    let IVec2 { x, y } = mode.cycles * sign;
                    let (row, column) = (&mut rows[(y + MOST_CYCLES as i32) as usize], x as usize);
                    row.phases[side][column] = mode.phase(seed);
                    row.amplitudes[side][0][column] = from[mode.index];
                    row.amplitudes[side][1][column] = to[mode.index];
                    row.frequencies[column] = ring.frequency;
                    (row.directions[0][column], row.directions[1][column]) =
                        (mode.direction.as_vec2() * sign as f32).into();
                }
            }
        }
        rows
    }
}
