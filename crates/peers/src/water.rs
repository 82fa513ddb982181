//! bevy_water, with its default tiles and quality.

use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::prelude::*;
use bevy_water::{WaterPlugin, WaterSettings};
use limpid::failure::Failure;
use limpid::render::{Renderer, Size};
use limpid::scene::Scene;

use crate::scene::{downwind, level};

pub fn renderer(scene: &Scene, size: Size) -> Result<Renderer, Failure> {
    // It takes the wind's direction, but has no use for its speed.
    let settings = WaterSettings { height: level(scene), wave_direction: downwind(scene), ..default() };
    let mut renderer =
        Renderer::without_water(scene, size, |app| _ = app.insert_resource(settings).add_plugins(WaterPlugin))?;
    // Its colour by depth and its edge foam read the prepass.
    renderer.camera_mut().insert(DepthPrepass);
    Ok(renderer)
}
