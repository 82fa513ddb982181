//! How a river leaves one body of water and enters another: its hosts.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::WaterMap;
use crate::math::ease;

/// An end of a river joins water that is within this height of it, m. Any farther, it is a fall.
const GREATEST_STEP: f64 = 3.0;
/// A river that is this close to its host's level, m, has arrived.
const LEVEL_ENOUGH: f64 = 0.05;
/// A river eases to its host's level over this many widths, and runs on into the host for as many. Set by eye.
const EASING_WIDTHS: f64 = 3.0;

/// Water that a river can join.
#[derive(Clone, Copy)]
pub(crate) enum Host<'a> {
    /// With its level, and its map if there is ground.
    Ocean(f32, Option<&'a WaterMap>),
    Inland(&'a WaterMap),
}

impl Host<'_> {
    /// Its still level at a point, if it has water there.
    pub(super) fn level_at(self, position: DVec2) -> Option<f64> {
        let level = match self {
            Self::Ocean(level, water_map)
                if water_map.is_none_or(|water_map| !water_map.floor.grid().region().holds(position)) =>
            {
                level
            }
            Self::Ocean(_, water_map) => water_map?.still_water_at(position)?.0,
            Self::Inland(water_map) => water_map.still_water_at(position)?.0,
        };
        Some(level.into())
    }

    /// How much a point is in the host's water, from 0 to 1: by how much of the area round it is wet, at about the
    /// point's height.
    pub(super) fn nearness(self, point: DVec3, width: f64) -> f32 {
        let around =
            (0..8).map(|step| DVec2::from_angle(f64::from(step) * 2.4) * (f64::from(step) / 8.0).sqrt() * 0.25 * width);
        let levels = around.filter_map(|offset| self.level_at(point.xz() + offset));
        let share: f32 = levels.map(|level| ease(0.4, LEVEL_ENOUGH as f32, (point.y - level).abs() as f32) / 8.0).sum();
        ease(0.0, 0.5, share)
    }
}

/// A point of a river's centreline.
#[derive(Clone, Copy)]
pub(super) struct Station {
    pub point: DVec3,
    /// How much of the river is left in its host: 1 until it arrives, and 0 at the end of its plume.
    pub strength: f32,
}

/// Joins the last end of `line`, whose stations are about `step` apart, to the host that it runs into, if any.
/// That end is brought to the host's level, and carried on into it.
pub(super) fn join(line: &mut Vec<Station>, hosts: &[Host], width: f64, step: f64) -> Option<usize> {
    let [before, end] = line.last_chunk()?.map(|station| station.point);
    let onward = (end - before).with_y(0.0).normalize_or_zero() * step;
    let easing = (EASING_WIDTHS * width / step) as usize;
    // A path may stop a little short of the shore.
    let ahead = || (0..=easing / 3).map(|steps| (end + onward * steps as f64).xz());
    let (index, level) = hosts
        .iter()
        .enumerate()
        .filter_map(|(index, host)| Some((index, ahead().find_map(|at| host.level_at(at))?)))
        .filter(|(_, level)| (level - end.y).abs() < GREATEST_STEP)
        .min_by(|a, b| (a.1 - end.y).abs().total_cmp(&(b.1 - end.y).abs()))?;

    let is_mouth = line[0].point.y >= end.y;
    let own = line.len();
    line.extend((1..=easing).map(|steps| Station { point: end + onward * steps as f64, strength: 1.0 }));
    // The river meets the host where the host's water starts, unless it is still well above it there.
    let is_in_host = |station: &Station| {
        hosts[index].level_at(station.point.xz()).is_some() && (station.point.y - end.y).abs() < 6.0 * LEVEL_ENOUGH
    };
    let arrival = line[..own].iter().rposition(|station| !is_in_host(station)).map_or(0, |last| last + 1).min(own - 1);
    let (gap, count) = (level - line[arrival].point.y, line.len());
    for (place, station) in line.iter_mut().enumerate() {
        let eased = station.point.y + gap * f64::from(ease(easing as f32, 0.0, arrival as f32 - place as f32));
        station.point.y = match place >= arrival {
            true => hosts[index].level_at(station.point.xz()).unwrap_or(level),
            false if is_mouth => eased.max(level),
            false => eased.min(level),
        };
        station.strength *= ease((count - 2) as f32, arrival as f32, place as f32);
    }
    Some(index)
}
