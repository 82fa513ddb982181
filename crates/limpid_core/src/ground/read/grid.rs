//! From the values that a file stores to heights in metres.

use glam::{DVec2, UVec2, Vec2};

use super::source::Source;
use crate::{Heightmap, InputError};

/// What stands for no ground in a file of measurements that names no mark: ESRI's default, and SRTM's voids.
const CUSTOMARY_NO_DATA: [f32; 3] = [-9999.0, -32767.0, -32768.0];
/// How far resampling may push a normalised image beyond 0 to 1, and a file beyond `heights`, as part of the span.
const OVERSHOOT: f32 = 0.05;

/// A file's samples, as it stores them.
pub(super) struct Grid {
    pub samples: UVec2,
    /// The step between samples, m, where the file says.
    pub cell: Option<DVec2>,
    /// Row by row from the north. NaN is no ground.
    pub values: Vec<f32>,
    pub meaning: Meaning,
    /// The file's own mark for no ground.
    pub no_data: Option<f32>,
}

/// What a file's values are.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    /// Grey levels from 0 to `white`, which `heights` turns into metres.
    Levels { white: f32 },
    /// Metres, unless they run from 0 to 1 and `heights` is given.
    Floats,
    /// `value * scale + offset` is metres.
    Measured { scale: f64, offset: f64 },
}

impl Grid {
    /// The grid of an image, which says nothing of cells or of missing ground.
    pub(super) fn of_image(samples: UVec2, values: Vec<f32>, meaning: Meaning) -> Self {
        Self { samples, cell: None, values, meaning, no_data: None }
    }

    pub(super) fn into_heightmap(mut self, source: &Source) -> Result<Heightmap, InputError> {
        self.blank_no_data(source.layout.no_data);
        let (scale, offset) = self.scale_and_offset(source)?;
        for value in &mut self.values {
            *value = (f64::from(*value) * scale + offset) as f32;
        }
        let cell = source.layout.cell.or(self.cell.map(|cell| cell.as_vec2())).unwrap_or(Vec2::ONE);
        let heightmap = Heightmap::new(self.samples, cell, self.values)
            .map_err(|error| source.refuse(error.to_string(), "set `cell` to the metres between samples"))?;

        let Some([lowest, highest]) = span(heightmap.heights()) else {
            return Err(source.refuse(
                "has no ground: every sample is no-data",
                "export an area that the data covers, and check the no-data value and any transparency",
            ));
        };
        if let Some([a, b]) = source.layout.heights {
            let slack = OVERSHOOT * (a - b).abs();
            if lowest < a.min(b) - slack || highest > a.max(b) + slack {
                let cause = format!("holds its own heights, {lowest} to {highest} m, but `heights` is [{a}, {b}]");
                return Err(source.refuse(cause, "remove `heights`"));
            }
        }
        Ok(heightmap)
    }

    fn blank_no_data(&mut self, given: Option<f32>) {
        let mut marks: Vec<f32> = self.no_data.into_iter().chain(given).collect();
        if self.no_data.is_none() {
            marks.extend(CUSTOMARY_NO_DATA);
        }
        self.values.iter_mut().filter(|value| marks.contains(value)).for_each(|value| *value = f32::NAN);
    }

    fn scale_and_offset(&self, source: &Source) -> Result<(f64, f64), InputError> {
        let stretch =
            |[low, high]: [f32; 2], white: f32| ((f64::from(high) - f64::from(low)) / f64::from(white), f64::from(low));
        let is_normalised =
            || span(&self.values).is_some_and(|[low, high]| low >= -OVERSHOOT && high <= 1.0 + OVERSHOOT);
        match (self.meaning, source.layout.heights) {
            (Meaning::Levels { white }, Some(heights)) => Ok(stretch(heights, white)),
            (Meaning::Levels { white }, None) => Err(source.refuse(
                format!("holds levels from 0 to {white}, and does not say what heights they are"),
                format!("set `heights = [low, high]` to the metres that 0 and {white} stand for"),
            )),
            (Meaning::Floats, Some(heights)) if is_normalised() => Ok(stretch(heights, 1.0)),
            (Meaning::Floats, _) => Ok((1.0, 0.0)),
            (Meaning::Measured { scale, offset }, _) => Ok((scale, offset)),
        }
    }
}

/// The least and the greatest of the values that may be ground.
fn span(values: &[f32]) -> Option<[f32; 2]> {
    let ground = values.iter().filter(|value| value.abs() <= Heightmap::MAX_HEIGHT);
    let [low, high] = ground.fold([f32::MAX, f32::MIN], |[low, high], &value| [low.min(value), high.max(value)]);
    (low <= high).then_some([low, high])
}
