//! Asks one body of water about many points, a vector of them at a time. A single point takes the same path.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::DVec2;

use super::lanes::{Lanes, Mask, Places, Triple, widest};
use super::search::{CLOSE_ENOUGH, CLOSE_ENOUGH_IF_VARYING, find_water};
use super::site::Site;
use super::still::Still;
use super::surface::SurfacePoints;
use super::trains::Detail;
use super::{Moment, SurfacePoint};
use crate::Body;

/// A river stands in for its host until the host has taken over this much of it.
pub(super) const ALL_BUT_GIVEN: f32 = 0.98;

impl Moment {
    /// The highest water at each position, as `pick` gives it. Normals and velocities need [`Detail::Motion`].
    pub(super) fn highest<T: Copy>(
        &self,
        positions: &[DVec2],
        detail: Detail,
        pick: impl Fn(SurfacePoint) -> T,
        height_of: impl Fn(&T) -> f32,
    ) -> Vec<Option<T>> {
        let mut highest: Vec<Option<T>> = vec![None; positions.len()];
        let mut keep = |index: usize, point: SurfacePoint| {
            if highest[index].is_none_or(|best| point.height >= height_of(&best)) {
                highest[index] = Some(pick(point));
            }
        };
        // The open sea covers all the positions, and none need be copied.
        let ocean = self.waters.bodies().next().filter(|(body, ..)| *body == Body::OCEAN);
        let covers_all = ocean.is_some_and(|(.., region)| positions.iter().all(|&position| region.holds(position)));
        let mut pairs: Vec<(usize, usize)> = Vec::new();
        if covers_all {
            self.for_each_wet(Body::OCEAN, positions, detail, |index, point, _| keep(index, point));
        }
        for (index, &position) in positions.iter().enumerate() {
            match covers_all {
                true => pairs.extend(self.waters.inland_near(position).map(|body| (body, index))),
                false => pairs.extend(self.waters.near(position).map(|body| (body, index))),
            }
        }
        pairs.sort_unstable();
        for own in pairs.chunk_by(|a, b| a.0 == b.0) {
            let near: Vec<DVec2> = own.iter().map(|&(_, index)| positions[index]).collect();
            self.for_each_wet(own[0].0, &near, detail, |index, point, _| keep(own[index].1, point));
        }
        highest
    }

    /// One body's surface and still level, where it has water.
    pub(super) fn wet(&self, body: usize, position: DVec2, detail: Detail) -> Option<(SurfacePoint, f32)> {
        let mut found = None;
        self.for_each_wet(body, &[position], detail, |_, point, level| found = Some((point, level)));
        found
    }

    /// As if the body had no edge. `index` is that of `body`.
    pub(super) fn unbounded(&self, index: usize, body: &Body, position: DVec2, detail: Detail) -> SurfacePoint {
        dispatch!(widest(), simd => {
            let places = Places::new(simd, &[position]);
            self.points(&places, &self.site(&places, index, body, Detail::Weights), index, body, detail).lane(0)
        })
    }

    /// A body's still level and the height of its bed, m, where [`Self::is_within`] holds.
    pub(super) fn level_and_bed(&self, index: usize, position: DVec2) -> Option<(f32, f32)> {
        let body = self.waters.body(index)?;
        dispatch!(widest(), simd => {
            let places = Places::new(simd, &[position]);
            let still = Still::of(&places, body, self.upwind);
            self.is_within(&places, index, &still).any_true().then_some((still.level.0[0], still.bed().0[0]))
        })
    }

    /// Likewise anywhere inside its edge, even where a river stands in for it.
    pub(super) fn still_water(&self, index: usize, position: DVec2) -> Option<(f32, f32)> {
        let body = self.waters.body(index)?;
        dispatch!(widest(), simd => {
            let still = Still::of(&Places::new(simd, &[position]), body, self.upwind);
            (still.edge.0[0] > 0.0).then_some((still.level.0[0], still.bed().0[0]))
        })
    }

    /// Tells `found` the index, the surface and the still level of each position at which the body has water.
    fn for_each_wet(
        &self,
        index: usize,
        positions: &[DVec2],
        detail: Detail,
        mut found: impl FnMut(usize, SurfacePoint, f32),
    ) {
        let Some(body) = self.waters.body(index) else { return };
        dispatch!(widest(), simd => {
            let width = lane_count(simd);
            for (chunk, positions) in positions.chunks(width).enumerate() {
                let places = Places::new(simd, positions);
                let site = self.site(&places, index, body, Detail::Weights);
                let (still, is_within) = (&site.still, self.is_within(&places, index, &site.still));
                if is_within.all_false() {
                    continue;
                }
                let points = self.points(&places, &site, index, body, detail);
                let wet = (is_within & points.height.above(still.bed())).to_bitmask();
                for lane in (0..positions.len()).filter(|lane| wet >> lane & 1 == 1) {
                    found(chunk * width + lane, points.lane(lane), still.level.0[lane]);
                }
            }
        });
    }

    /// False outside the body's edge, and where a river stands in for it.
    #[inline(always)]
    fn is_within<S: Simd>(&self, places: &Places<S>, index: usize, still: &Still<S>) -> Mask<S> {
        let mut is_within = still.edge.above(0.0);
        for guest in self.waters.guests(index).iter().filter_map(|&guest| self.waters.body(guest)) {
            let guest = Still::of(places, guest, self.upwind);
            is_within &= !(guest.edge.above(0.0) & guest.given.abs().below(ALL_BUT_GIVEN));
        }
        is_within
    }

    /// `start` is the site at the targets themselves.
    #[simd]
    fn points<S: Simd>(
        &self,
        targets: &Places<S>,
        start: &Site<S>,
        index: usize,
        body: &Body,
        detail: Detail,
    ) -> SurfacePoints<S> {
        let is_uniform = self.is_uniform(body);
        let (rest, mut moved) = find_water(
            targets,
            self.surface.first_guess(targets, &start.weights),
            if is_uniform { CLOSE_ENOUGH } else { CLOSE_ENOUGH_IF_VARYING },
            #[inline(always)]
            |rest| match is_uniform {
                true => self.surface.displacement(rest, &start.weights),
                false => self.surface.displacement(rest, &self.site(rest, index, body, Detail::Weights).weights),
            },
        );
        let site = if is_uniform { start } else { &self.site(&rest, index, body, detail) };
        let (slope, flow) = (site.level_slope + site.surge.slope, site.weights.flow);
        moved.value.y += site.level + site.surge.height;
        moved.along_x.y += slope.x;
        moved.along_z.y += slope.y;
        let mut velocity = Triple::zero(targets.token());
        if detail == Detail::Motion {
            let current = flow.with_up(flow.dot(site.level_slope));
            velocity = self.surface.velocity(&rest, &site.weights) + site.surge.velocity + current;
        }
        SurfacePoints::new(&moved, velocity)
    }
}

#[inline(always)]
fn lane_count<S: Simd>(_: S) -> usize {
    Lanes::<S>::COUNT
}
