//! Rafts of duckweed, which give a player in a headset a stable reference.

mod shared;

use bevy::math::DVec2;
use bevy::prelude::*;

use self::shared::Duckweed;
use crate::gpu::ShareExt;
use crate::view::shared::ANCHOR_GRID;
use crate::view::{AddWaterSystems, Drawn, ExtractedWater, Prepare, WaterView};

/// The rafts' velocity, m/s, set by eye. It ignores the wind, or they would race whenever that changed.
const DRIFT: DVec2 = DVec2::new(0.08, 0.06);

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED).prepare_water(Prepare::Shading, prepare);
}

fn prepare(water: If<Res<ExtractedWater>>, mut views: Query<&mut WaterView, With<Drawn>>) {
    let cover = water.sea.comfort().map_or(0.0, |it| it.duckweed);
    for mut view in views.iter_mut().filter(|_| cover != 0.0) {
        let tiles = (view.camera.viewpoint.anchor - DRIFT * water.seconds) / ANCHOR_GRID;
        view.found.has_rare_features = true;
        view.frame.write(&Duckweed { anchor: (tiles.fract_gl() * ANCHOR_GRID).as_vec2(), cover });
    }
}
