//! How a river leaves one body of water and enters another: its hosts.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::channel::STEP;
use crate::Station;
use crate::math::ease;
use crate::water_map::WaterMap;

/// An end of a river joins water that is within this height of it, m. Any farther, it is a fall.
pub(super) const GREATEST_STEP: f64 = 3.0;
/// A river that is this close to its host's level, m, has arrived.
const LEVEL_ENOUGH: f64 = 0.05;
/// A river eases to its host's level over this many widths, and runs on into the host for as many. Set by eye.
const EASING_WIDTHS: f64 = 3.0;
/// In another river, it runs on for this share of that one's width. Set by eye.
const PLUME_IN_RIVER: f64 = 0.45;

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

    fn river_width(self) -> Option<f32> {
        let Self::Inland(water_map) = self else { return None };
        Some(water_map.running.as_ref()?.fetch)
    }

    pub(super) fn is_river(self) -> bool {
        self.river_width().is_some()
    }

    /// Its level, if the last end of `line` is too far above it to join it, and falls into it.
    pub(super) fn level_below(self, line: &[Station]) -> Option<f64> {
        let [before, end] = line.last_chunk()?;
        let ahead = end.place() + (end.place() - before.place()).normalize_or_zero() * f64::from(0.5 * end.width);
        self.level_at(ahead).filter(|level| end.point.y - level >= GREATEST_STEP)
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

/// Joins the last end of `line` to the host that it runs into, if any. That end is brought to the host's level, and
/// carried on into it.
pub(super) fn join(line: &mut Vec<Station>, hosts: &[Host], is_mouth: bool) -> Option<usize> {
    let [before, last] = *line.last_chunk()?;
    let (end, step) = (last.point, STEP * f64::from(last.width));
    let onward = (end - before.point).with_y(0.0).normalize_or_zero() * step;
    let easing = (EASING_WIDTHS / STEP) as usize;
    // A path may stop a little short of the shore.
    let ahead = || (0..=easing / 3).map(|steps| (end + onward * steps as f64).xz());
    let (index, level) = hosts
        .iter()
        .enumerate()
        .filter_map(|(index, host)| Some((index, ahead().find_map(|at| host.level_at(at))?)))
        .filter(|(_, level)| (level - end.y).abs() < GREATEST_STEP)
        .min_by(|a, b| (a.1 - end.y).abs().total_cmp(&(b.1 - end.y).abs()))?;

    let (own, host) = (line.len(), hosts[index]);
    line.extend((1..=easing).map(|steps| Station { point: end + onward * steps as f64, ..last }));
    // The river meets the host where the host's water starts, unless it is still well above it there.
    let is_in_host = |station: &Station| {
        host.level_at(station.place()).is_some()
            && (host.is_river() || (station.point.y - end.y).abs() < 6.0 * LEVEL_ENOUGH)
    };
    let mut arrival =
        line[..own].iter().rposition(|station| !is_in_host(station)).map_or(0, |last| last + 1).min(own - 1);
    if let Some(width) = host.river_width() {
        // Its square end must lie wholly in that river, and short of the far bank.
        arrival = arrival.max(own.saturating_sub(easing));
        let first = (arrival..line.len()).find(|&it| is_in_host(&line[it])).unwrap_or(arrival);
        let across = onward.xz().perp() / STEP * 0.4;
        let is_inside =
            |it: &usize| [-1.0, 1.0].iter().all(|side| host.level_at(line[*it].place() + side * across).is_some());
        let plume = first + (PLUME_IN_RIVER * f64::from(width) / step).clamp(1.0, easing as f64) as usize;
        let last = (plume..line.len()).take_while(|&it| is_in_host(&line[it])).find(is_inside).unwrap_or(plume);
        line.truncate(last + 1);
    }
    let arrival = arrival.min(line.len() - 2);
    let (gap, count) = (level - line[arrival].point.y, line.len());
    for (place, station) in line.iter_mut().enumerate() {
        let eased = station.point.y + gap * f64::from(ease(easing as f32, 0.0, arrival as f32 - place as f32));
        station.point.y = match place >= arrival {
            true => host.level_at(station.place()).unwrap_or(level),
            false if is_mouth => eased.max(level),
            false => eased.min(level),
        };
        station.strength *= ease(((count - 2).max(arrival + 1)) as f32, arrival as f32, place as f32);
    }
    Some(index)
}
