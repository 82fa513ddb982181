//! Measured wave spectra from the buoys of NOAA's National Data Buoy Center (NDBC).
//!
//! [`BuoySpectrum::read`] takes one record from a spectral density file, in the real-time or the historical
//! layout, with its directions from the files beside it. `docs/buoys.md` describes the files.

#[cfg(feature = "readers")]
mod read;
mod spectrum;
mod spreading;
mod time;

pub use spectrum::{BuoyBand, BuoySpectrum};
pub use spreading::BuoyDirection;
pub use time::RecordTime;

#[cfg(not(feature = "readers"))]
impl BuoySpectrum {
    /// Without the readers, a preset that names a buoy's file is refused.
    pub(crate) fn read_among(
        _: crate::files::Files,
        path: &std::path::Path,
        _: Option<RecordTime>,
    ) -> Result<Self, crate::InputError> {
        Err(crate::InputError::new(path, "this build cannot read buoys' files", "turn on the cargo feature `readers`"))
    }
}
