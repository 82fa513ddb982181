//! The still water of a body, read from its water map. The plugin's WGSL does the same.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::Vec4;

use super::corners::{Cells, Corners};
use super::places::Places;
use crate::Body;
use crate::lanes::{Lanes, Pair};
use crate::shared::{
    DRY_FLOOR, FETCH_STEPS_PER_OCTAVE, FIELD_BLEND_WORD, FIELD_FETCH_WORD, FIELD_FLOW_WORD, FIELD_RISE_WORD,
    SHELTER_MARGIN, UNMAPPED_BED_SLOPE,
};

/// The still water of a body at each point.
#[derive(Clone, Copy)]
pub(super) struct Still<S: Simd> {
    pub level: Lanes<S>,
    pub level_slope: Pair<S>,
    /// The depth down to the bed, m. Negative on the shore.
    pub depth: Lanes<S>,
    pub depth_slope: Pair<S>,
    /// The distance inside the body's edge, m.
    pub edge: Lanes<S>,
    pub flow: Pair<S>,
    /// The base-2 logarithm of the fetch in metres.
    pub fetch: Lanes<S>,
    /// How much the land's shelter applies: 1 on the map, fading to 0 beyond it.
    pub inside: Lanes<S>,
    /// How far a river has blended into its host, from 0 to 1. Negative at the source.
    pub blend: Lanes<S>,
}

impl<S: Simd> Still<S> {
    /// `upwind` weights the fetches from the west, east, north and south.
    #[simd]
    pub fn of(places: &Places<S>, body: &Body, upwind: Vec4) -> Self {
        let (simd, flat) = (places.token(), Pair::zero(places.token()));
        let mut still = Self {
            level: Lanes::splat(simd, body.level),
            level_slope: flat,
            depth: Lanes::splat(simd, f32::MAX),
            depth_slope: flat,
            edge: Lanes::splat(simd, 1.0),
            flow: flat,
            fetch: flat.x,
            inside: flat.x,
            blend: flat.x,
        };
        let Some(water_map) = &body.water_map else { return still };
        let places = places.transformed(&body.map_from_world);
        let turn = body.map_from_world.matrix2.transpose().as_mat2();
        let beyond = places.beyond(water_map.floor.grid().region()).length();
        let is_beyond = beyond.above(0.0);

        let mut floor = Pair::splat(simd, DRY_FLOOR);
        if let Some(cells) = Cells::new(&places, &water_map.floor) {
            let words = cells.word(0);
            floor = cells.mix_halves(words).if_else(cells.is_kept, floor);
            still.depth_slope =
                cells.slope(words.half_float(1)).transformed(-turn).if_else(cells.is_kept & !is_beyond, flat);
        }
        let outside = match body.is_ocean {
            true => Pair { x: Lanes::splat(simd, 1.0), y: floor.y.min(0.0) - UNMAPPED_BED_SLOPE * beyond },
            false => Pair { x: Lanes::splat(simd, -1.0), ..floor },
        };
        floor = outside.if_else(is_beyond, floor);
        (still.edge, still.depth) = (floor.x, body.level - water_map.level - floor.y);
        still.inside = if body.is_ocean { beyond.ease(SHELTER_MARGIN, 0.0) } else { Lanes::splat(simd, 1.0) };

        if let Some(cells) = Cells::new(&places, &water_map.field) {
            // The ocean's field holds only its fetch.
            let fetches = if body.is_ocean { cells.word(FIELD_FETCH_WORD) } else { still.read_field(&cells) };
            if let Some(running) = &water_map.running {
                still.level_slope = cells.mix_halves(fetches).transformed(turn).if_else(cells.is_kept, flat);
                still.fetch = Lanes::splat(simd, running.fetch.max(1.0).log2());
                return still;
            }
            for side in 0..4 {
                if upwind[side] > 0.0 {
                    still.fetch += cells.mix(fetches.byte(side as u32)).if_else(cells.is_kept, 0.0)
                        * (upwind[side] / FETCH_STEPS_PER_OCTAVE);
                }
            }
        }
        still
    }

    /// Reads all of the field but the words of its fetch or its slope, which it returns.
    #[inline(always)]
    fn read_field(&mut self, cells: &Cells<S>) -> Corners<S> {
        let (words, flat) = (cells.four_words(0), Pair::zero(self.level.simd()));
        let (rise, flow) = (words[FIELD_RISE_WORD], words[FIELD_FLOW_WORD]);
        self.level += cells.mix(rise).if_else(cells.is_kept, 0.0);
        self.flow = cells.mix_halves(flow).if_else(cells.is_kept, flat);
        self.blend = cells.mix(words[FIELD_BLEND_WORD].half_float(1)).if_else(cells.is_kept, 0.0);
        words[FIELD_FETCH_WORD]
    }

    /// The height of the bed, m.
    #[inline(always)]
    pub fn bed(&self) -> Lanes<S> {
        self.level - self.depth
    }
}
