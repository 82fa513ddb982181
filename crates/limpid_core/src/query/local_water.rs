//! The local water: what one body is like at each point. The plugin's WGSL does the same.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::{DVec3, Vec2};

use super::Moment;
use super::places::Places;
use super::still::Still;
use super::surface::Weights;
use super::trains::{Detail, Surge, Takeover};
use crate::lanes::{Lanes, MOST_LANES, Pair};
use crate::shared::{
    AUTHORED_BUDGET, BREAKING_BUDGET, CHOP_BUDGET, DISPLACING_CASCADES, FETCH_PER_FLOW, LAPPING_HEIGHT, SLOSH_GAINS,
    WAVELET_CASCADE,
};
use crate::waves::Growth;
use crate::{Body, Influence};

/// Everything that shapes the surface at each point, apart from the cascades themselves.
pub(super) struct LocalWater<'a, S: Simd> {
    /// The body's own still water.
    pub still: Still<S>,
    /// The still level, m. Near a river's ends it is blended with its host's.
    pub level: Lanes<S>,
    pub level_slope: Pair<S>,
    pub weights: Weights<'a, S>,
    pub surge: Surge<S>,
}

impl Moment {
    /// `index` is that of `body`.
    #[inline(always)]
    pub(super) fn local_water<S: Simd>(
        &self,
        places: &Places<S>,
        index: usize,
        body: &Body,
        detail: Detail,
    ) -> LocalWater<'_, S> {
        if body.hosts == [None; 2] && self.waters.influences().is_empty() {
            return self.own_local_water(places, index, body, detail);
        }
        let mut local = self.own_local_water(places, index, body, detail);
        self.add_neighbours(places, body, detail, &mut local);
        local
    }

    /// Whether a body's local water is the same everywhere.
    pub(super) fn is_uniform(&self, body: &Body) -> bool {
        body.water_map.is_none() && self.waters.influences().is_empty()
    }

    /// Blends in the bodies that a river joins, and applies the influences.
    #[simd]
    fn add_neighbours<'a, S: Simd>(
        &'a self,
        places: &Places<S>,
        body: &Body,
        detail: Detail,
        local: &mut LocalWater<'a, S>,
    ) {
        for (end, blend) in [-local.still.blend, local.still.blend].into_iter().enumerate() {
            if let Some(index) = body.hosts[end]
                && let Some(host) = self.waters.body(index)
                && blend.above(0.0).any_true()
            {
                local.blend_into(end, blend.max(0.0), &self.own_local_water(places, index, host, detail));
            }
        }
        for influence in self.waters.influences() {
            local.apply(places, influence);
        }
    }

    #[simd]
    fn own_local_water<'a, S: Simd>(
        &'a self,
        places: &Places<S>,
        index: usize,
        body: &Body,
        detail: Detail,
    ) -> LocalWater<'a, S> {
        let (simd, still) = (places.token(), Still::of(places, body, self.upwind));
        let mut weights = Weights { flow: still.flow, ..Weights::open(simd, self.orbits(index)) };
        let (mut surge, mut takeover) = (Surge::none(simd), Takeover::none(simd));
        if body.water_map.is_none() {
            return LocalWater { still, level: still.level, level_slope: still.level_slope, weights, surge };
        }
        for ((surf, _), now) in body.surf.at(self.seconds()).zip(&self.bodies[index].surfs) {
            now.add(places, surf, &still, detail, &mut takeover, &mut surge);
        }
        let Takeover { has_trains, left } = takeover;
        let (grown, room) = (self.grown(places, body, &still), (still.depth + LAPPING_HEIGHT).max(0.0));
        let budgets = [
            BREAKING_BUDGET,
            BREAKING_BUDGET,
            CHOP_BUDGET + (BREAKING_BUDGET - CHOP_BUDGET) * has_trains.y,
            CHOP_BUDGET,
        ];
        for (cascade, band) in [Some(0), Some(0), Some(1), None].into_iter().enumerate() {
            let gain = match band {
                Some(band) => grown[cascade] * (1.0 - has_trains[band]) + left[band],
                None => grown[cascade],
            };
            weights.gains[cascade] = gain.min(room * (budgets[cascade] / self.deviations[cascade]));
        }
        weights.gains[WAVELET_CASCADE] = grown[WAVELET_CASCADE].min(room * (CHOP_BUDGET / self.wavelet_deviation));
        let most = AUTHORED_BUDGET / weights.orbits.amplitudes.max(Vec2::splat(1e-6));
        weights.authored = Pair { x: (1.0 - has_trains.z + left[2]).min(room * most.x), y: (room * most.y).min(1.0) };
        LocalWater { still, level: still.level, level_slope: still.level_slope, weights, surge }
    }

    /// The weight that its fetch gives each displacing cascade, and then the wavelets.
    #[inline(always)]
    fn grown<S: Simd>(&self, places: &Places<S>, body: &Body, still: &Still<S>) -> [Lanes<S>; WAVELET_CASCADE + 1] {
        let mut fetch = still.fetch;
        if !body.is_ocean {
            // A current raises ripples of its own, as a longer fetch would.
            fetch =
                fetch.max((1.0 + FETCH_PER_FLOW * still.flow.length()).log2()).min(body.longest_fetch.max(1.0).log2());
        }
        let mut gains = [Lanes::splat(places.token(), 0.0); _];
        // Interpolates between octaves, as `Growth::at` does.
        let (shortest, longest) = (fetch.0.reduce_min() as usize, fetch.0.reduce_max() as usize);
        for (octave, growth) in self.growth.0.iter().enumerate().take(longest.saturating_add(2)).skip(shortest) {
            let share = (1.0 - (fetch - octave as f32).abs()).max(0.0);
            for cascade in 0..DISPLACING_CASCADES {
                gains[cascade] += share * growth[cascade];
            }
            if !body.is_ocean {
                gains[WAVELET_CASCADE] += share * growth[Growth::WAVELETS];
            }
        }
        if body.is_ocean {
            for gain in &mut gains[..DISPLACING_CASCADES] {
                *gain = 1.0 + (gain.min(1.0) - 1.0) * still.inside;
            }
        } else {
            for (gain, least) in gains[DISPLACING_CASCADES - 1..].iter_mut().zip(SLOSH_GAINS.to_array()) {
                *gain = gain.max(least * body.slosh());
            }
        }
        gains
    }
}

impl<'a, S: Simd> LocalWater<'a, S> {
    /// Blends a river into the host at one of its ends.
    #[inline(always)]
    fn blend_into(&mut self, end: usize, blend: Lanes<S>, host: &Self) {
        self.level = self.level.lerp(host.level, blend);
        self.level_slope = self.level_slope.lerp(host.level_slope, blend);
        let Self { weights, surge, .. } = self;
        weights.flow = weights.flow.lerp(host.weights.flow, blend);
        for (gain, other) in weights.gains.iter_mut().zip(&host.weights.gains) {
            *gain = gain.lerp(*other, blend);
        }
        weights.authored = weights.authored * (1.0 - 2.0 * blend).max(0.0);
        weights.hosts[end] = Some((host.weights.orbits, host.weights.authored * (2.0 * blend - 1.0).max(0.0)));
        surge.scale(Lanes::splat(blend.simd(), 0.0).if_else(blend.above(0.0), 1.0));
        surge.add(&host.surge, blend);
    }

    #[inline(always)]
    fn apply(&mut self, places: &Places<S>, influence: &Influence) {
        let [mut strengths, mut pulls, mut flow_x, mut flow_z] = [[0.0; MOST_LANES]; 4];
        for lane in 0..places.count() {
            let (place, level) = (places.lane(lane), self.level.0[lane]);
            if let Some((strength, flow)) = influence.at(DVec3::new(place.x, level.into(), place.y)) {
                strengths[lane] = strength;
                if let Some(flow) = flow {
                    (pulls[lane], flow_x[lane], flow_z[lane]) = (strength, flow.x, flow.y);
                }
            }
        }
        let Self { weights, surge, .. } = self;
        let flow = Pair { x: places.lanes_of(&flow_x), y: places.lanes_of(&flow_z) };
        weights.flow = weights.flow.lerp(flow, places.lanes_of(&pulls));
        let left = 1.0 - influence.calm * places.lanes_of(&strengths);
        for gain in &mut weights.gains {
            *gain = *gain * left;
        }
        weights.authored = weights.authored * left;
        for (_, authored) in weights.hosts.iter_mut().flatten() {
            *authored = *authored * left;
        }
        surge.scale(left);
    }
}
