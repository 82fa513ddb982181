//! The memory that holds one cascade's samples.

use std::sync::Mutex;

use crate::shared::CASCADE_SIZE;

/// The numbers in one row of a tile: x, y and z for each step along its second axis.
pub(super) const ROW: usize = 3 * CASCADE_SIZE;
/// A row ends with its first numbers again, so that no read has to wrap round.
pub(super) const STRIDE: usize = ROW + 16;

/// A row for each step along the tile's first axis, and then the first three again.
pub(super) type Rows = [[f32; STRIDE]; CASCADE_SIZE + 3];
/// The rows, end to end.
pub(super) type Numbers = [f32; (CASCADE_SIZE + 3) * STRIDE];

/// In bytes. Each row is aligned to it.
const CACHE_LINE: usize = 64;

/// Memory kept from dropped tiles. Fresh pages would cost more than the FFT that fills them.
static SPARE: Mutex<Vec<Vec<f32>>> = Mutex::new(Vec::new());
/// Enough for two moments: 3.4 MB.
const MOST_SPARE: usize = 16;

pub(super) struct Tile {
    memory: Vec<f32>,
    /// Where the rows start.
    start: usize,
}

impl Tile {
    /// `fill` must write the first [`ROW`] numbers of the first [`CASCADE_SIZE`] rows.
    pub fn new(fill: impl FnOnce(&mut Rows)) -> Self {
        let spare = SPARE.lock().ok().and_then(|mut spare| spare.pop());
        let mut memory = spare.unwrap_or_else(|| vec![0.0; (size_of::<Rows>() + CACHE_LINE) / size_of::<f32>()]);
        let start = memory.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<f32>();
        let rows: &mut Rows = memory[start..].as_chunks_mut().0.first_chunk_mut().expect("the rows fit");
        fill(rows);
        rows.iter_mut().for_each(|row| row.copy_within(..STRIDE - ROW, ROW));
        rows.copy_within(..3, CASCADE_SIZE);
        Self { memory, start }
    }

    #[inline(always)]
    pub fn numbers(&self) -> &Numbers {
        self.memory[self.start..].first_chunk().expect("the rows fit")
    }
}

impl Drop for Tile {
    fn drop(&mut self) {
        if let Some(mut spare) = SPARE.lock().ok().filter(|spare| spare.len() < MOST_SPARE) {
            spare.push(std::mem::take(&mut self.memory));
        }
    }
}

impl std::fmt::Debug for Tile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Tile of {CASCADE_SIZE} by {CASCADE_SIZE}")
    }
}
