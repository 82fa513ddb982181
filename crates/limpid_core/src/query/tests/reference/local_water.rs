//! What one body of water is like at one point.

use glam::{DVec2, DVec3, FloatExt, Vec2, Vec3, Vec4};

use super::Reference;
use super::surf::Surge;
use crate::Body;
use crate::math::ease;
use crate::shared::{
    AUTHORED_BUDGET, BREAKING_BUDGET, CHOP_BUDGET, DRY_FLOOR, FETCH_PER_FLOW, FETCH_STEPS_PER_OCTAVE, LAPPING_HEIGHT,
    SHELTER_MARGIN, SLOSH_GAINS, UNMAPPED_BED_SLOPE, WAVELET_CASCADE,
};
use crate::water_map::{TileGrid, unpack};
use crate::waves::{Growth, Trochoid};

#[derive(Clone, Copy)]
pub(super) struct Still {
    pub level: f32,
    pub level_slope: Vec2,
    pub depth: f32,
    pub depth_slope: Vec2,
    pub edge: f32,
    pub flow: Vec2,
    pub fetch: f32,
    pub inside: f32,
    pub blend: f32,
}

impl Still {
    pub fn of(body: &Body, position: DVec2, upwind: Vec4) -> Self {
        let mut still = Self {
            level: body.level,
            level_slope: Vec2::ZERO,
            depth: f32::MAX,
            depth_slope: Vec2::ZERO,
            edge: 1.0,
            flow: Vec2::ZERO,
            fetch: 0.0,
            inside: 0.0,
            blend: 0.0,
        };
        let Some(water_map) = &body.water_map else { return still };
        let place = body.map_from_world.transform_point2(position);
        let (region, turn) = (water_map.floor.grid().region(), body.map_from_world.matrix2.transpose().as_mat2());
        let beyond = place.distance(place.clamp(region.min, region.max)) as f32;
        let (mut floor, mut bed_slope) = (DRY_FLOOR, Vec2::ZERO);
        if let Some(corners) = water_map.floor.corners(place) {
            (floor, bed_slope) = (corners.mix(0, unpack), turn * slope(&water_map.floor, place, |word| unpack(word).y));
        }
        if beyond > 0.0 {
            bed_slope = Vec2::ZERO;
            floor = if body.is_ocean {
                Vec2::new(1.0, floor.y.min(0.0) - UNMAPPED_BED_SLOPE * beyond)
            } else {
                floor.with_x(-1.0)
            };
        }
        (still.edge, still.depth, still.depth_slope) = (floor.x, body.level - water_map.level - floor.y, -bed_slope);
        still.inside = if body.is_ocean { ease(SHELTER_MARGIN, 0.0, beyond) } else { 1.0 };
        if let Some(corners) = water_map.field.corners(place) {
            still.level += corners.mix(0, f32::from_bits);
            still.flow = corners.mix(1, unpack);
            still.fetch = corners.mix(2, |word| {
                Vec4::from_array(word.to_le_bytes().map(f32::from)).dot(upwind) / FETCH_STEPS_PER_OCTAVE
            });
            still.blend = corners.mix(3, unpack).y;
            if let Some(running) = &water_map.running {
                (still.level_slope, still.fetch) = (turn * corners.mix(2, unpack), running.fetch.max(1.0).log2());
            }
        }
        still
    }
}

#[derive(Clone, Copy)]
pub(super) struct LocalWater<'a> {
    pub still: Still,
    pub gains: Vec4,
    pub wavelets: f32,
    pub trochoids: &'a [Trochoid],
    pub authored: Vec2,
    pub height: f32,
    pub slope: Vec2,
    pub velocity: Vec3,
}

impl Reference {
    pub(super) fn local_water<'a>(&'a self, body: &'a Body, position: DVec2) -> LocalWater<'a> {
        let mut local = self.own_local_water(body, position);
        let blend = local.still.blend.abs();
        if let Some(host) = body.hosts[usize::from(local.still.blend > 0.0)]
            .and_then(|host| self.waters.body(host))
            .filter(|_| blend > 0.0)
        {
            let other = self.own_local_water(host, position);
            local.still.depth += (other.still.level - local.still.level) * blend;
            local.still.level = local.still.level.lerp(other.still.level, blend);
            local.still.level_slope = local.still.level_slope.lerp(other.still.level_slope, blend);
            local.still.flow = local.still.flow.lerp(other.still.flow, blend);
            local.gains = local.gains.lerp(other.gains, blend);
            local.wavelets = local.wavelets.lerp(other.wavelets, blend);
            (local.height, local.slope, local.velocity) =
                (other.height * blend, other.slope * blend, other.velocity * blend);
            (local.trochoids, local.authored) = match blend > 0.5 {
                true => (other.trochoids, other.authored * (2.0 * blend - 1.0)),
                false => (local.trochoids, local.authored * (1.0 - 2.0 * blend)),
            };
        }
        let point = DVec3::new(position.x, local.still.level.into(), position.y);
        for influence in self.waters.influences() {
            let Some((strength, flow)) = influence.at(point) else { continue };
            let left = 1.0 - influence.calm * strength;
            local.still.flow = local.still.flow.lerp(flow.unwrap_or(local.still.flow), strength);
            (local.gains, local.wavelets, local.authored) =
                (local.gains * left, local.wavelets * left, local.authored * left);
            (local.height, local.slope, local.velocity) =
                (local.height * left, local.slope * left, local.velocity * left);
        }
        local
    }

    fn own_local_water<'a>(&'a self, body: &'a Body, position: DVec2) -> LocalWater<'a> {
        let still = Still::of(body, position, self.statistics.upwind());
        let trochoids: &[Trochoid] = if body.is_ocean { &self.trochoids } else { &body.trochoids };
        let mut surge = Surge::default();
        let (mut gains, mut wavelets, mut authored) = (Vec4::ONE, 0.0_f32, Vec2::ONE);
        if body.water_map.is_some() {
            for (surf, weight) in body.surf.at(self.seconds) {
                surge.add(surf, weight, position, self.seconds, (still.depth, still.depth_slope));
            }
            let growth = self.waters.sea().growth(self.seconds);
            if body.is_ocean {
                gains = Vec4::ONE.lerp(Vec4::from_slice(&growth.at(still.fetch)).min(Vec4::ONE), still.inside);
            } else {
                let fetch = still.fetch.max((1.0 + FETCH_PER_FLOW * still.flow.length()).log2());
                let (grown, least) =
                    (growth.at(fetch.min(body.longest_fetch.max(1.0).log2())), SLOSH_GAINS * body.slosh());
                (gains, wavelets) =
                    (Vec4::from_slice(&grown).max(Vec4::W * least.x), grown[Growth::WAVELETS].max(least.y));
            }
            let by_cascade = |bands: Vec3| Vec4::new(bands.x, bands.x, bands.y, 0.0);
            let deviations =
                Vec4::from(std::array::from_fn(|index| self.statistics.cascades[index].height_deviation()));
            let room = (still.depth + LAPPING_HEIGHT).max(0.0);
            wavelets = wavelets.min(CHOP_BUDGET * room / self.statistics.cascades[WAVELET_CASCADE].height_deviation());
            let budgets = Vec4::new(
                BREAKING_BUDGET,
                BREAKING_BUDGET,
                CHOP_BUDGET.lerp(BREAKING_BUDGET, surge.has_trains.y),
                CHOP_BUDGET,
            );
            gains = (gains * (1.0 - by_cascade(surge.has_trains)) + by_cascade(surge.left))
                .min(budgets * room / deviations);
            authored.x = 1.0 - surge.has_trains.z + surge.left.z;
            authored = authored.min(AUTHORED_BUDGET * room / Trochoid::amplitudes(trochoids).max(Vec2::splat(1e-6)));
        }
        LocalWater {
            still,
            gains,
            wavelets,
            trochoids,
            authored,
            height: surge.height,
            slope: surge.slope,
            velocity: surge.velocity,
        }
    }
}

/// The gradient of a tile grid's first word, across the nearest cell.
fn slope(tile_grid: &TileGrid, place: DVec2, unpack: fn(u32) -> f32) -> Vec2 {
    let (grid, tiling) = (tile_grid.grid(), tile_grid.tiling());
    let at = ((place - grid.origin) / grid.cell).clamp(DVec2::splat(1e-9), (grid.nodes - 1).as_dvec2() - 1e-9);
    let coarseness = f64::from(1 << tile_grid.tile(tiling.tile_of(at.as_uvec2())).unwrap().0);
    let (at, cell) = (at / coarseness, grid.cell * coarseness);
    let value = |at: DVec2| tile_grid.corners(grid.origin + at * cell).unwrap().mix(0, unpack);
    let (low, high) = (at.floor() + 1e-9, at.floor() + 1.0 - 1e-9);
    let rises = Vec2::new(
        value(at.with_x(high.x)) - value(at.with_x(low.x)),
        value(at.with_y(high.y)) - value(at.with_y(low.y)),
    );
    rises / cell as f32
}
