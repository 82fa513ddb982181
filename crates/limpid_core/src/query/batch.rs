//! Queries one body of water at many points, a vector of them at a time. A single point takes the same path.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::DVec2;

use super::grid::Linearised;
use super::local_water::LocalWater;
use super::places::Places;
use super::search::{CLOSE_ENOUGH, CLOSE_ENOUGH_IF_VARYING, find_water};
use super::still::Still;
use super::surface::SurfacePoints;
use super::trains::Detail;
use super::{Moment, SurfacePoint};
use crate::Body;
use crate::lanes::{Lanes, Mask, Triple, widest};
use crate::shared::FULLY_BLENDED;

impl Moment {
    /// Calls `found` with a position's index and the surface there, for each body that has water there, in the order of
    /// the bodies. With `only`, the other bodies are skipped. Normals and velocities need [`Detail::Motion`].
    pub(super) fn for_each_surface(
        &self,
        only: Option<usize>,
        positions: &[DVec2],
        detail: Detail,
        mut found: impl FnMut(usize, SurfacePoint),
    ) {
        let is_wanted = |body: usize| only.is_none_or(|only| only == body);
        // If the ocean covers all the positions, they need not be copied for it.
        let ocean = self.waters.bodies().next().filter(|(body, ..)| *body == Body::OCEAN);
        let covers_all = ocean.is_some_and(|(.., region)| positions.iter().all(|&position| region.holds(position)));
        let mut pairs: Vec<(usize, usize)> = Vec::new();
        if covers_all && is_wanted(Body::OCEAN) {
            self.for_each_wet(Body::OCEAN, positions, detail, |index, point, _| found(index, point));
        }
        for (index, &position) in positions.iter().enumerate() {
            match covers_all {
                true => pairs.extend(self.waters.inland_near(position).map(|body| (body, index))),
                false => pairs.extend(self.waters.near(position).map(|body| (body, index))),
            }
        }
        pairs.sort_unstable();
        for own in pairs.chunk_by(|a, b| a.0 == b.0).filter(|own| is_wanted(own[0].0)) {
            let near: Vec<DVec2> = own.iter().map(|&(_, index)| positions[index]).collect();
            self.for_each_wet(own[0].0, &near, detail, |index, point, _| found(own[index].1, point));
        }
    }

    /// One body's surface and still level, where it has water.
    pub(super) fn wet(&self, body: usize, position: DVec2, detail: Detail) -> Option<(SurfacePoint, f32)> {
        let mut found = None;
        self.for_each_wet(body, &[position], detail, |_, point, level| found = Some((point, level)));
        found
    }

    /// The surface as if the body had no edge. `index` is that of `body`.
    pub(super) fn unbounded(&self, index: usize, body: &Body, position: DVec2, detail: Detail) -> SurfacePoint {
        dispatch!(widest(), simd => {
            let places = Places::new(simd, &[position]);
            self.points(&places, &self.local_water(&places, index, body, Detail::Weights), index, body, detail).lane(0, index)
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

    /// A body's still level and bed anywhere inside its edge, even where a river's surface replaces its own.
    pub(super) fn still_water(&self, index: usize, position: DVec2) -> Option<(f32, f32)> {
        let body = self.waters.body(index)?;
        dispatch!(widest(), simd => {
            let still = Still::of(&Places::new(simd, &[position]), body, self.upwind);
            (still.edge.0[0] > 0.0).then_some((still.level.0[0], still.bed().0[0]))
        })
    }

    /// Calls `found` with the index, the surface and the still level of each position at which the body has water.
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
                let local = self.local_water(&places, index, body, Detail::Weights);
                let (still, is_within) = (&local.still, self.is_within(&places, index, &local.still));
                if is_within.all_false() {
                    continue;
                }
                let points = self.points(&places, &local, index, body, detail);
                let wet = (is_within & points.height.above(still.bed())).to_bitmask();
                for lane in (0..positions.len()).filter(|lane| wet >> lane & 1 == 1) {
                    found(chunk * width + lane, points.lane(lane, index), still.level.0[lane]);
                }
            }
        });
    }

    /// False outside the body's edge, and where a river's surface replaces its own.
    #[inline(always)]
    fn is_within<S: Simd>(&self, places: &Places<S>, index: usize, still: &Still<S>) -> Mask<S> {
        let mut is_within = still.edge.above(0.0);
        for guest in self.waters.guests(index).iter().filter_map(|&guest| self.waters.body(guest)) {
            let guest = Still::of(places, guest, self.upwind);
            is_within &= !(guest.edge.above(0.0) & guest.blend.abs().below(FULLY_BLENDED));
        }
        is_within
    }

    /// `start` is the local water at the targets themselves.
    #[simd]
    fn points<S: Simd>(
        &self,
        targets: &Places<S>,
        start: &LocalWater<S>,
        index: usize,
        body: &Body,
        detail: Detail,
    ) -> SurfacePoints<S> {
        let (rest, mut moved) = self.rest_of(targets, start, index, body);
        let local = if self.is_uniform(body) { start } else { &self.local_water(&rest, index, body, detail) };
        let (slope, flow) = (local.level_slope + local.surge.slope, local.weights.flow);
        moved.value.y += local.level + local.surge.height;
        moved.along_x.y += slope.x;
        moved.along_z.y += slope.y;
        let mut velocity = Triple::zero(targets.token());
        if detail == Detail::Motion {
            let current = flow.with_up(flow.dot(local.level_slope));
            velocity = self.surface.velocity(&rest, &local.weights) + local.surge.velocity + current;
        }
        SurfacePoints::new(&moved, velocity)
    }

    /// Where the water that is now above each target rests, and how far the waves have moved it.
    #[inline(always)]
    pub(super) fn rest_of<S: Simd>(
        &self,
        targets: &Places<S>,
        start: &LocalWater<S>,
        index: usize,
        body: &Body,
    ) -> (Places<S>, Linearised<S>) {
        let is_uniform = self.is_uniform(body);
        find_water(
            targets,
            self.surface.first_guess(targets, &start.weights),
            if is_uniform { CLOSE_ENOUGH } else { CLOSE_ENOUGH_IF_VARYING },
            #[inline(always)]
            |rest| match is_uniform {
                true => self.surface.displacement(rest, &start.weights),
                false => self.surface.displacement(rest, &self.local_water(rest, index, body, Detail::Weights).weights),
            },
        )
    }
}

#[inline(always)]
fn lane_count<S: Simd>(_: S) -> usize {
    Lanes::<S>::COUNT
}
