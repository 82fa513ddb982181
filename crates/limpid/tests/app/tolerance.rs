//! Assertions on measured figures.
//!
//! A bound on an error is about twice what lavapipe gives. Where that is next to nothing, the bound leaves a GPU room
//! to round otherwise: 1 mm, or a few steps of a half float, each 0.1%.

use std::ops::RangeInclusive;
use std::panic::Location;

/// Prints the figure and its bounds too: `cargo xtask test -- --show-output | grep measured` lists them all.
#[track_caller]
pub fn assert_within(what: &str, value: f32, range: RangeInclusive<f32>) {
    println!("measured {value} in {range:?} at {}: {what}", Location::caller());
    assert!(range.contains(&value), "{what} is {value}, outside {range:?}");
}

/// The greatest magnitude among `errors`, or NaN if any is NaN.
#[track_caller]
pub fn worst(errors: impl IntoIterator<Item = f32>) -> f32 {
    errors.into_iter().map(f32::abs).max_by(f32::total_cmp).expect("there is nothing to measure")
}
