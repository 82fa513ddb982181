//! Turns a sea state into waves: the FFT cascades, the spectrum that fills them, and the Gerstner waves beside them.

pub mod cascade;
mod comfort;
mod dispersion;
mod gerstner;
mod growth;
mod mode_pairs;
mod sea;
mod spectrum;
mod statistics;

pub(crate) use dispersion::angular_frequency;
pub use gerstner::Trochoid;
pub use growth::Growth;
pub(crate) use mode_pairs::{COLUMNS, MOST_CYCLES, ModePairs, TABLED};
pub(crate) use sea::REACH_DEVIATIONS;
pub use sea::Sea;
pub use statistics::{CascadeStatistics, Statistics};
