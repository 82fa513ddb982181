//! From the values that a file stores to heights in metres.

use glam::{BVec2, DVec2, UVec2, Vec2};

use super::coordinates::{CoordinateSystem, Projection};
use super::source::Source;
use super::units::FOOT;
use super::{FirstRow, HeightUnit};
use crate::{Heightmap, InputError};

/// What stands for no ground in a file of measurements that names no mark: ESRI's default, and SRTM's voids.
const CUSTOMARY_NO_DATA: [f32; 3] = [-9999.0, -32767.0, -32768.0];
/// How far resampling may push a normalised image beyond 0 to 1, and a file beyond `heights`, as part of the span.
const OVERSHOOT: f32 = 0.05;
/// No real ground is mostly steeper than this, as rise over run. Scree lies at 0.7.
const STEEPEST_GROUND: f32 = 2.0;
/// About the most samples at which steepness is measured.
const STEEPNESS_PROBES: usize = 1 << 14;

/// A file's samples, as it stores them.
pub(super) struct Grid {
    pub samples: UVec2,
    /// The step between samples, m, where the file says.
    pub cell: Option<DVec2>,
    /// In the order of the file. NaN is no ground.
    pub values: Vec<f32>,
    /// Whether the file says that its columns run westward, and that its rows run northward.
    pub is_reversed: BVec2,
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
    /// `value * scale + offset` is a height in a unit of this many metres.
    Measured { scale: f64, offset: f64, unit: f64 },
}

impl Meaning {
    pub(super) const METRES: Self = Self::Measured { scale: 1.0, offset: 0.0, unit: 1.0 };

    /// The values of a map, which `scale` and `offset` turn into its system's heights or depths.
    pub(super) fn in_system(source: &Source, system: &CoordinateSystem, scale: f64, offset: f64) -> Self {
        let is_foot = |unit: &f64| system.projection != Projection::Geographic && (unit / FOOT - 1.0).abs() < 1e-3;
        let feet_across = system.unit.filter(is_foot);
        if feet_across.is_some() && system.height_unit.is_none() && source.layout.height_unit.is_none() {
            source.guess(
                "height-unit",
                "gives no unit for its heights, so they were taken to be feet, as its cells are",
                "set `height_unit` to \"ft\" to confirm that, or to \"m\"",
            );
        }
        let sign = if system.is_depth { -1.0 } else { 1.0 };
        let unit = system.height_unit.or(feet_across).unwrap_or(1.0);
        Self::Measured { scale: sign * scale, offset: sign * offset, unit }
    }
}

impl Grid {
    /// The grid of an image, which says nothing of cells or of missing ground.
    pub(super) fn of_image(samples: UVec2, values: Vec<f32>, meaning: Meaning) -> Self {
        Self { samples, cell: None, values, is_reversed: BVec2::FALSE, meaning, no_data: None }
    }

    pub(super) fn into_heightmap(mut self, source: &Source) -> Result<Heightmap, InputError> {
        self.blank_no_data(source.layout.no_data);
        self.turn_north_up(source.layout.first_row);
        let (scale, offset) = self.scale_and_offset(source)?;
        let given_unit = source.layout.height_unit.map(HeightUnit::metres);
        let unit = given_unit.unwrap_or(if let Meaning::Measured { unit, .. } = self.meaning { unit } else { 1.0 });
        for value in &mut self.values {
            *value = ((f64::from(*value) * scale + offset) * unit) as f32;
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
            let [low, high] = [a.min(b), a.max(b)].map(|height| height * given_unit.unwrap_or(1.0) as f32);
            let slack = OVERSHOOT * (high - low);
            if lowest < low - slack || highest > high + slack {
                let cause = format!("holds its own heights, {lowest} to {highest} m, but `heights` is [{a}, {b}]");
                return Err(source.refuse(cause, "remove `heights`"));
            }
        }
        let has_own_scale = self.cell.is_some() && matches!(self.meaning, Meaning::Measured { .. });
        if has_own_scale && given_unit.is_none() && is_mostly_cliffs(&heightmap) {
            source.guess(
                "height-unit",
                format!("is mostly cliffs, from {lowest} to {highest} m, so it may have lost the scale of its heights"),
                "set `height_unit` to \"cm\", \"ft\" or \"m\", and check `cell`",
            );
        }
        Ok(heightmap)
    }

    fn turn_north_up(&mut self, first_row: Option<FirstRow>) {
        let starts_south = first_row.map_or(self.is_reversed.y, |edge| edge == FirstRow::South);
        if starts_south {
            self.values.reverse();
        }
        if self.is_reversed.x != starts_south {
            self.values.chunks_mut(self.samples.x as usize).for_each(<[f32]>::reverse);
        }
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
            (Meaning::Levels { .. }, None) if source.layout.height_unit.is_some() => Ok((1.0, 0.0)),
            (Meaning::Levels { white }, None) => Err(source.refuse(
                format!("holds levels from 0 to {white}, and does not say what heights they are"),
                format!("set `heights = [low, high]` to the metres that 0 and {white} stand for"),
            )),
            (Meaning::Floats, Some(heights)) if is_normalised() => Ok(stretch(heights, 1.0)),
            (Meaning::Floats, _) => Ok((1.0, 0.0)),
            (Meaning::Measured { scale, offset, .. }, _) => Ok((scale, offset)),
        }
    }
}

fn is_mostly_cliffs(heightmap: &Heightmap) -> bool {
    let (heights, columns) = (heightmap.heights(), heightmap.samples().x as usize);
    let probes = (0..heights.len() - columns).step_by(heights.len().div_ceil(STEEPNESS_PROBES));
    let slopes = probes.filter(|index| (index + 1) % columns != 0).map(|index| {
        ((Vec2::new(heights[index + 1], heights[index + columns]) - heights[index]) / heightmap.cell()).length()
    });
    let votes = slopes.filter(|slope| !slope.is_nan()).map(|slope| if slope > STEEPEST_GROUND { 1 } else { -1 });
    votes.sum::<i32>() > 0
}

/// The least and the greatest of the values that may be ground.
fn span(values: &[f32]) -> Option<[f32; 2]> {
    let ground = values.iter().filter(|value| value.abs() <= Heightmap::MAX_HEIGHT);
    let [low, high] = ground.fold([f32::MAX, f32::MIN], |[low, high], &value| [low.min(value), high.max(value)]);
    (low <= high).then_some([low, high])
}
