//! The inverse Fourier transform of one tile's side, for a separate sequence in each lane.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use glam::{DVec2, Vec2};

use crate::lanes::Pair;
use crate::shared::CASCADE_SIZE;

/// The first half of the roots of unity.
static ROOTS: LazyLock<[Vec2; CASCADE_SIZE / 2]> = LazyLock::new(|| {
    std::array::from_fn(|index| DVec2::from_angle(TAU * index as f64 / CASCADE_SIZE as f64).as_vec2())
});

/// Where [`inverse`] expects the term of so many cycles: its index with the bits reversed.
#[inline(always)]
pub(super) fn slot(cycles: isize) -> usize {
    cycles.cast_unsigned().reverse_bits() >> (usize::BITS - CASCADE_SIZE.ilog2())
}

/// Turns terms, each in its [`slot`], into samples in order (Cooley and Tukey 1965).
#[simd]
pub(super) fn inverse<S: Simd>(simd: S, values: &mut [Pair<S>; CASCADE_SIZE]) {
    const { assert!(CASCADE_SIZE == 2 * 4 * 4 * 4) };
    for [even, odd] in values.as_chunks_mut().0 {
        (*even, *odd) = (*even + *odd, *even - *odd);
    }
    let roots = &*ROOTS;
    join_fours::<S, 2>(simd, values, roots);
    join_fours::<S, 8>(simd, values, roots);
    join_fours::<S, 32>(simd, values, roots);
}

/// Joins each four transforms of `LENGTH` into one, by two rounds of butterflies.
#[inline(always)]
fn join_fours<S: Simd, const LENGTH: usize>(
    simd: S,
    values: &mut [Pair<S>; CASCADE_SIZE],
    roots: &[Vec2; CASCADE_SIZE / 2],
) {
    let stride = CASCADE_SIZE / (4 * LENGTH);
    for [a, b, c, d] in values.as_chunks_mut::<LENGTH>().0.as_chunks_mut().0 {
        for index in 0..LENGTH {
            let (first, second) =
                (Pair::splat(simd, roots[2 * index * stride]), Pair::splat(simd, roots[index * stride]));
            let (turned_b, turned_d) = (b[index].rotate(first), d[index].rotate(first));
            let (sum, difference) = (a[index] + turned_b, a[index] - turned_b);
            let (even, odd) = ((c[index] + turned_d).rotate(second), (c[index] - turned_d).rotate(second).perp());
            (a[index], b[index], c[index], d[index]) = (sum + even, difference + odd, sum - even, difference - odd);
        }
    }
}
