//! Measured wave spectra from the buoys of NOAA's National Data Buoy Center (NDBC).
//!
//! [`BuoySpectrum::read`] takes one record from a spectral density file, in the real-time or the historical
//! layout, with its directions from the files beside it. `docs/buoys.md` describes the files.

mod direction_files;
mod header;
mod quantity;
mod read;
mod spectrum;
mod spreading;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod time;

pub use spectrum::{BuoyBand, BuoySpectrum};
pub use spreading::BuoyDirection;
pub use time::RecordTime;
