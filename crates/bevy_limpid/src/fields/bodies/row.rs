//! Fills in one body's row, except for its links to other rows, which `table.rs` adds.

use bevy::prelude::*;

use super::shared::{Body, Overrides, Style, Trochoid};
use crate::Conditions;
use crate::fields::patterns::Patterns;
use crate::fields::water_maps::MapStore;
use crate::view::{ExtractedWater, WaterView};

/// What one view's rows are made from.
pub(super) struct Sources<'a> {
    pub water: &'a ExtractedWater,
    pub view: &'a WaterView,
    pub maps: &'a MapStore,
    pub patterns: &'a Patterns,
    pub weather: &'a Conditions,
}

impl Sources<'_> {
    /// `index` is the body's index in the world.
    pub fn row(&self, index: usize, body: &limpid_core::Body) -> Body {
        let (Self { water, view, maps, .. }, anchor) = (self, self.view.camera.viewpoint.anchor);
        let (shown, optics) = (water.shown(index), water.optics_of(index));
        let style = view.looks.style_of(shown);
        let style = style.map(|(style, maps)| Style::new(style, self.patterns.layer_of(maps), anchor, water.seconds));
        let running = body.water_map.as_ref().and_then(|map| map.running.as_ref());
        let row = Body {
            absorption: optics.absorption,
            scattering: optics.scattering,
            backscattering: optics.backscattering(),
            level: body.level - view.reference().level,
            hosts: IVec2::NEG_ONE,
            is_ocean: body.is_ocean.into(),
            longest_fetch: body.longest_fetch.max(1.0).log2(),
            slosh: body.slosh(),
            running_fetch: running.map_or(-1.0, |running| running.fetch.max(1.0).log2()),
            overrides: Overrides::new(&shown.map_or_else(default, |it| it.overrides), self.weather),
            style: style.unwrap_or_default(),
            ..default()
        };
        let Some(map) = &body.water_map else { return row };
        let anchor = body.map_from_world.transform_point2(anchor);
        Body {
            floor: maps.place_of(&map.floor, anchor),
            field: maps.place_of(&map.field, anchor),
            turn: body.map_from_world.matrix2.as_mat2().to_cols_array().into(),
            rise: body.level - map.level,
            ..row
        }
    }

    pub fn trochoid(&self, wave: &limpid_core::internal::Trochoid) -> Trochoid {
        let anchor = self.view.camera.viewpoint.anchor;
        Trochoid {
            direction: wave.wave_vector.normalize().as_vec2(),
            wavenumber: wave.wave_vector.length() as f32,
            amplitude: wave.amplitude as f32,
            phase: wave.phase(anchor, self.water.seconds) as f32,
            last_phase: wave.phase(anchor, self.view.last.seconds) as f32,
        }
    }
}
