//! One measured spectrum, and what a sea state asks of it.

use std::ops::Range;
use std::sync::OnceLock;

use super::RecordTime;
use super::spreading::{BuoyDirection, SpreadingTable};

/// No band lies higher, in Hz. Waves of this frequency are under 4 mm long.
const MAX_FREQUENCY_HZ: f64 = 100.0;

/// One frequency band of a record.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "reflect", derive(serde::Serialize, serde::Deserialize))]
pub struct BuoyBand {
    /// The centre of the band, in Hz.
    pub frequency_hz: f64,
    /// The variance density of surface height, in m²/Hz.
    pub density: f64,
    /// Where the band's waves come from, if that was measured.
    pub direction: Option<BuoyDirection>,
}

/// The sea as a buoy measured it at one time: energy by frequency and, where known, by direction.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::TypePath))]
pub struct BuoySpectrum {
    time: RecordTime,
    bands: Vec<BuoyBand>,
    /// One more than there are bands.
    edges_hz: Vec<f64>,
    /// One for each band. Built on first use: for a whole year's records they would take hundreds of megabytes.
    spreading_tables: OnceLock<Vec<Option<SpreadingTable>>>,
}

impl PartialEq for BuoySpectrum {
    fn eq(&self, other: &Self) -> bool {
        // The other fields follow from these.
        self.time == other.time && self.bands == other.bands
    }
}

impl BuoySpectrum {
    /// A spectrum from its bands, lowest frequency first.
    ///
    /// # Errors
    /// States the cause unless there are two bands or more, frequencies rise from above 0 to at most 100 Hz,
    /// densities are not negative, r1 and r2 lie from 0 to 1, and every number is finite.
    pub fn new(time: RecordTime, bands: Vec<BuoyBand>) -> Result<Self, String> {
        let centres_hz: Vec<f64> = bands.iter().map(|band| band.frequency_hz).collect();
        check_frequencies(&centres_hz)?;
        for BuoyBand { frequency_hz, density, direction } in &bands {
            if !(0.0..f64::INFINITY).contains(density) {
                return Err(format!("at {frequency_hz} Hz the density is {density}, not a finite number from 0 up"));
            }
            if let Some(direction) = direction {
                direction.check().map_err(|cause| format!("at {frequency_hz} Hz {cause}"))?;
            }
        }
        Ok(Self { time, bands, edges_hz: band_edges(&centres_hz), spreading_tables: OnceLock::new() })
    }

    /// When the record was taken.
    pub fn time(&self) -> RecordTime {
        self.time
    }

    /// Its bands, lowest frequency first.
    pub fn bands(&self) -> &[BuoyBand] {
        &self.bands
    }

    /// The significant wave height 4 √m0, in metres, where m0 is the integral of the variance density.
    pub fn significant_height(&self) -> f64 {
        let widths_hz = self.edges_hz.windows(2).map(|edges| edges[1] - edges[0]);
        let m0: f64 = self.bands.iter().zip(widths_hz).map(|(band, width_hz)| band.density * width_hz).sum();
        4.0 * m0.sqrt()
    }

    /// The outer edges of the first and last bands, in Hz.
    pub(crate) fn frequency_range(&self) -> Range<f64> {
        self.edges_hz[0]..self.edges_hz[self.bands.len()]
    }

    /// The centre of the densest band, in Hz; of equals, the lowest.
    pub(crate) fn peak_frequency(&self) -> f64 {
        let denser = |peak: BuoyBand, band: &BuoyBand| if band.density > peak.density { *band } else { peak };
        self.bands.iter().fold(self.bands[0], denser).frequency_hz
    }

    /// The variance density in m²/Hz: constant within a band, and 0 outside the
    /// [`frequency_range`](Self::frequency_range).
    pub(crate) fn density(&self, frequency_hz: f64) -> f64 {
        self.band_index(frequency_hz).map_or(0.0, |index| self.bands[index].density)
    }

    /// The share of a frequency's energy, per radian, that comes **from** the compass bearing `from_rad`.
    ///
    /// It is the maximum entropy estimate (Lygre and Krogstad 1986), with no peak narrower than 10° at half height.
    /// It is never negative and integrates to 1 over the circle. `None` where the band has no direction, and outside
    /// the [`frequency_range`](Self::frequency_range).
    pub(crate) fn spreading(&self, frequency_hz: f64, from_rad: f64) -> Option<f64> {
        let tables = self
            .spreading_tables
            .get_or_init(|| self.bands.iter().map(|band| band.direction.as_ref().map(SpreadingTable::new)).collect());
        tables[self.band_index(frequency_hz)?].as_ref().map(|table| table.at(from_rad))
    }

    fn band_index(&self, frequency_hz: f64) -> Option<usize> {
        self.frequency_range()
            .contains(&frequency_hz)
            .then(|| self.edges_hz.partition_point(|&edge| edge <= frequency_hz) - 1)
    }
}

/// Why these cannot be the centres of bands, if they cannot.
pub(super) fn check_frequencies(centres_hz: &[f64]) -> Result<(), String> {
    if centres_hz.len() < 2 {
        return Err(format!("a spectrum needs at least 2 frequencies, and there are {}", centres_hz.len()));
    }
    if let Some(centre) = centres_hz.iter().find(|centre| !(**centre > 0.0 && **centre <= MAX_FREQUENCY_HZ)) {
        return Err(format!("a frequency is {centre:?} Hz, but must be above 0 and at most {MAX_FREQUENCY_HZ}"));
    }
    match centres_hz.windows(2).find(|pair| pair[1] <= pair[0]) {
        Some(pair) => Err(format!("frequencies must rise, but {} Hz follows {} Hz", pair[1], pair[0])),
        None => Ok(()),
    }
}

/// Edges midway between centres. The outer bands are symmetric about theirs, but stop at 0 Hz.
fn band_edges(centres_hz: &[f64]) -> Vec<f64> {
    let inner: Vec<f64> = centres_hz.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
    let lowest = (2.0 * centres_hz[0] - inner[0]).max(0.0);
    let highest = 2.0 * centres_hz[inner.len()] - inner[inner.len() - 1];
    [&[lowest], &inner[..], &[highest]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn band(frequency_hz: f64, density: f64) -> BuoyBand {
        BuoyBand { frequency_hz, density, direction: None }
    }

    fn directed(alpha1_deg: f64, r1: f64) -> BuoyBand {
        let direction = BuoyDirection { alpha1_deg, r1: Some(r1), alpha2_deg: None, r2: None };
        BuoyBand { direction: Some(direction), ..band(0.2, 1.0) }
    }

    fn spectrum(bands: &[BuoyBand]) -> Result<BuoySpectrum, String> {
        BuoySpectrum::new("2021-03-04T05:00".parse().unwrap(), bands.to_vec())
    }

    #[test]
    fn uneven_bands_integrate_to_the_significant_height() {
        // Edges at 0.05, 0.15, 0.3 and 0.5 Hz: m0 = 0.2 + 0.6 + 0.2 = 1 m².
        let spectrum = spectrum(&[band(0.1, 2.0), band(0.2, 4.0), band(0.4, 1.0)]).unwrap();
        assert!((spectrum.significant_height() - 4.0).abs() < 1e-12);
        let m0: f64 = (0..1000).map(|step| spectrum.density((f64::from(step) + 0.5) * 1e-3) * 1e-3).sum();
        assert!((m0 - 1.0).abs() < 1e-12);
        assert_eq!(spectrum.peak_frequency(), 0.2);

        let Range { start, end } = spectrum.frequency_range();
        assert!((start - 0.05).abs() < 1e-12 && (end - 0.5).abs() < 1e-12);
        assert_eq!([start, end, -1.0, f64::NAN].map(|hz| spectrum.density(hz)), [2.0, 0.0, 0.0, 0.0]);
    }

    #[test]
    fn spreading_belongs_to_its_band_and_leaves_equality_alone() {
        let used = spectrum(&[band(0.1, 1.0), directed(90.0, 0.8)]).unwrap();
        let unused = used.clone();
        let east = 90f64.to_radians();
        assert!(used.spreading(0.2, east).unwrap() > 50.0 * used.spreading(0.2, -east).unwrap());
        assert_eq!([0.1, 0.3].map(|hz| used.spreading(hz, east)), [None, None]);
        assert_eq!(used, unused);
    }

    #[test]
    fn impossible_bands_are_refused() {
        for (second, cause) in [
            (band(0.1, 1.0), "must rise"),
            (band(f64::NAN, 1.0), "a frequency is NaN"),
            (band(0.2, -1.0), "density is -1"),
            (band(0.2, f64::NAN), "density is NaN"),
            (directed(f64::INFINITY, 0.5), "not finite"),
            (directed(0.0, 75.0), "one is 75"),
        ] {
            let message = spectrum(&[band(0.1, 1.0), second]).unwrap_err();
            assert!(message.contains(cause), "{message}");
        }
        assert!(spectrum(&[band(0.1, 1.0)]).unwrap_err().contains("at least 2"));
    }
}
