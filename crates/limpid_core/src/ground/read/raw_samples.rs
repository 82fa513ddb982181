//! The samples of a file with no header: how to decode them, and how to tell their kind from their bytes.

use std::io::Read;

use super::source::Source;
use super::{ByteOrder, SampleType};
use crate::{Heightmap, InputError};

/// Bytes read at a time.
const CHUNK: usize = 1 << 17;
/// The most places at which roughness is measured.
const PROBES: usize = 1 << 14;
/// How many times rougher than its twin a file must be to look byte-swapped. Noise is as rough either way.
const SWAPPED_ROUGHNESS: f64 = 4.0;
/// The parts of wider samples are this many times rougher from one to the next than from sample to sample.
const INTERLEAVED_ROUGHNESS: f64 = 1.3;
/// A float that is smaller than this, and not 0, is unlikely to be a height.
const LEAST_HEIGHT: f32 = 1e-6;

#[derive(Clone, Copy)]
pub(super) struct SampleKind {
    pub sample_type: SampleType,
    pub order: ByteOrder,
}

impl SampleKind {
    /// Every whole sample. It never holds a file's bytes in memory as well as the result.
    pub(super) fn read_all(self, source: &Source) -> Result<Vec<f32>, InputError> {
        let count = source.length() / self.sample_type.bytes();
        source.check_memory(count * size_of::<f32>() as u64)?;
        let (mut values, mut chunk) = (Vec::with_capacity(count as usize), Vec::with_capacity(CHUNK));
        let mut file = source.open()?.take(source.length());
        while file.by_ref().take(CHUNK as u64).read_to_end(&mut chunk).map_err(|error| source.unreadable(error))? > 0 {
            values.extend(self.decode(&chunk));
            chunk.clear();
        }
        Ok(values)
    }

    fn decode(self, bytes: &[u8]) -> Vec<f32> {
        fn each<const N: usize>(bytes: &[u8], order: ByteOrder, value: impl Fn([u8; N]) -> f32) -> Vec<f32> {
            let in_order = |mut sample: [u8; N]| {
                if order == ByteOrder::Big {
                    sample.reverse();
                }
                sample
            };
            bytes.as_chunks().0.iter().map(|&sample| value(in_order(sample))).collect()
        }
        match self.sample_type {
            SampleType::U8 => each(bytes, self.order, |[level]| level.into()),
            SampleType::U16 => each(bytes, self.order, |pair| u16::from_le_bytes(pair).into()),
            SampleType::I16 => each(bytes, self.order, |pair| i16::from_le_bytes(pair).into()),
            SampleType::F32 => each(bytes, self.order, f32::from_le_bytes),
        }
    }
}

/// The type of sample that some of a file's bytes look like. Noise and flat ground look like single bytes.
pub(super) fn likely_type(bytes: &[u8]) -> SampleType {
    let is_interleaved = |sample_type, order, strides: &[usize]| {
        let values = SampleKind { sample_type, order }.decode(bytes);
        strides.iter().any(|&stride| roughness(&values, 1) > INTERLEAVED_ROUGHNESS * roughness(&values, stride))
    };
    if !is_interleaved(SampleType::U8, ByteOrder::Little, &[2, 4]) {
        SampleType::U8
    } else if is_interleaved(SampleType::U16, likely_order(bytes, SampleType::F32, 1), &[2]) {
        SampleType::F32
    } else {
        SampleType::U16
    }
}

/// Big-endian if that gives far likelier ground. `columns` need only be right for ground that is flat along its rows.
pub(super) fn likely_order(bytes: &[u8], sample_type: SampleType, columns: usize) -> ByteOrder {
    let [little, big] =
        [ByteOrder::Little, ByteOrder::Big].map(|order| SampleKind { sample_type, order }.decode(bytes));
    let is_big = match sample_type {
        SampleType::U8 => false,
        SampleType::U16 | SampleType::I16 => {
            let along_both_axes = |values: &[f32]| roughness(values, 1) + roughness(values, columns);
            // Eight bits widened by a shift have a twin that is 256 times flatter, and so smoother.
            let first_bytes_vary = bytes.iter().step_by(2).any(|byte| *byte != bytes[0]);
            first_bytes_vary && along_both_axes(&little) > SWAPPED_ROUGHNESS * along_both_axes(&big)
        }
        SampleType::F32 => {
            let is_height = |value: &&f32| (LEAST_HEIGHT..=Heightmap::MAX_HEIGHT).contains(&value.abs());
            big.iter().filter(is_height).count() > little.iter().filter(is_height).count()
        }
    };
    if is_big { ByteOrder::Big } else { ByteOrder::Little }
}

/// The mean second difference, in levels, between samples that are `stride` apart. Rounding counts as one level.
pub(super) fn roughness(levels: &[f32], stride: usize) -> f64 {
    1.0 + mean_bend(levels, stride)
}

/// The mean second difference between samples that are `stride` apart, where all are ground.
pub(super) fn mean_bend(values: &[f32], stride: usize) -> f64 {
    let places = values.len().saturating_sub(2 * stride);
    let probes = places.min(PROBES);
    // Steps of the golden ratio spread the probes evenly, and never keep to one column.
    let scattered = |probe: usize| ((probe as f64 * std::f64::consts::GOLDEN_RATIO).fract() * places as f64) as usize;
    let bends = (0..probes).filter_map(|probe| {
        let first = if probes == places { probe } else { scattered(probe) };
        let three = [0, 1, 2].map(|step| values[first + step * stride]);
        let [before, here, after] = three.map(f64::from);
        three.iter().all(|value| value.abs() <= Heightmap::MAX_HEIGHT).then(|| (before - 2.0 * here + after).abs())
    });
    bends.sum::<f64>() / probes.max(1) as f64
}
