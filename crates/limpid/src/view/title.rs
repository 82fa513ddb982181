//! The window's title, which shows the viewer's state.

use bevy::prelude::*;
use bevy_limpid::prelude::{WaterClock, Weather};

use super::rig::Rig;

#[derive(Resource)]
pub(super) struct SceneName(pub String);

pub(super) fn update(
    mut window: Single<&mut Window>,
    rig: Single<&Rig>,
    scene: Res<SceneName>,
    weather: Res<Weather>,
    clock: Res<WaterClock>,
) {
    let wind = weather.wind;
    let title = format!(
        "Limpid: {} | force {:.0}, {:.1} m/s from {:.0}° | {:.0} s{} | {}",
        scene.0,
        wind.force(),
        wind.speed,
        wind.from_deg,
        clock.seconds,
        if clock.speed == 0.0 { ", paused" } else { "" },
        if rig.is_flying { "fly" } else { "orbit" },
    );
    if window.title != title {
        window.title = title;
    }
}
