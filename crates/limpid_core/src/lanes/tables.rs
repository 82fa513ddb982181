//! Moves numbers between tables in memory and lanes.

use fearless_simd::prelude::*;

use super::{Lanes, MOST_LANES};

/// A vector from the start of `values`.
#[inline(always)]
pub(crate) fn load<S: Simd, V: SimdBase<S>>(simd: S, values: &[V::Element]) -> V {
    let mut vector = V::splat(simd, Default::default());
    copy_vector(V::LEN, values, vector.as_mut_slice());
    vector
}

/// Copies 2, 4, 8 or 16 numbers in one move. With debug assertions on, `copy_from_slice` goes by way of the stack.
#[inline(always)]
pub(crate) fn copy_vector<T: Copy>(length: usize, from: &[T], to: &mut [T]) {
    #[inline(always)]
    fn assign<T: Copy, const LENGTH: usize>(from: &[T], to: &mut [T]) {
        *to.first_chunk_mut::<LENGTH>().expect("a vector fits") = *from.first_chunk().expect("a vector fits");
    }
    match length {
        2 => assign::<T, 2>(from, to),
        4 => assign::<T, 4>(from, to),
        8 => assign::<T, 8>(from, to),
        _ => assign::<T, MOST_LANES>(from, to),
    }
}

/// Transposes a table of `columns` columns, a power of two, whose rows lie end to end in the vectors.
#[inline(always)]
pub(crate) fn transposed<S: Simd>(mut table: [Lanes<S>; 16], columns: usize) -> [Lanes<S>; 16] {
    // Sorting the even elements from the odd ones moves one bit of the column from the bottom of the index to the top.
    for _ in 0..columns.ilog2() {
        let mixed = table;
        for pair in 0..8 {
            let (even, odd) = mixed[2 * pair].0.deinterleave(mixed[2 * pair + 1].0);
            (table[pair], table[pair + 8]) = (Lanes(even), Lanes(odd));
        }
    }
    table
}

/// Reads a row of 16 numbers for each point into each of some tables, and gives their columns as lanes.
///
/// `read` is given the lane and a column, and gives the numbers from that column on. If `is_single`, all the lanes are
/// alike and only the first is read.
#[inline(always)]
pub(crate) fn gathered<S: Simd, const TABLES: usize>(
    simd: S,
    is_single: bool,
    read: impl Fn(usize, usize) -> [Lanes<S>; TABLES],
) -> [[Lanes<S>; 16]; TABLES] {
    let mut tables = [[Lanes::splat(simd, 0.0); 16]; TABLES];
    if is_single {
        for first in (0..16).step_by(Lanes::<S>::COUNT) {
            for (table, values) in tables.iter_mut().zip(read(0, first)) {
                for column in 0..Lanes::<S>::COUNT {
                    table[first + column] = Lanes::splat(simd, values.0[column]);
                }
            }
        }
        return tables;
    }
    // Written out, so that the tables can stay in registers.
    macro_rules! read_each {
        ($($index:literal)*) => {$(
            let values = read($index * Lanes::<S>::COUNT / 16, $index * Lanes::<S>::COUNT % 16);
            for table in 0..TABLES {
                tables[table][$index] = values[table];
            }
        )*};
    }
    read_each!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    for table in &mut tables {
        *table = transposed(*table, 16);
    }
    tables
}
