//! Stylised water with a custom shading function: `cargo run --example stylized`.

#[expect(dead_code, reason = "nothing is steered here")]
mod common;

use bevy::prelude::*;
use bevy_limpid::prelude::*;

use crate::common::Followed;

/// A shader that adds rings of light. They spread from the origin, and foam covers them.
const SONAR: &str = "
#import limpid::stylized::layers::{Layers, compose}

fn shade(layers: Layers) -> vec3f {
    let distance = length(layers.position.xz);
    let ring = pow(fract(distance / 6.0 - layers.seconds / 2.0), 12.0) * exp(-distance / 12.0);
    var changed = layers;
    changed.water += layers.light * vec3(0.2, 1.0, 0.5) * ring;
    return compose(changed);
}
";

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, LimpidPlugins, common::plugin)).add_systems(Startup, set_up).run()
}

fn set_up(world: &mut World) {
    // A game would load this from a file, and the look from a preset: `UsePreset(assets.load("sea.water.toml"))`.
    let shader = world.add_asset(Shader::from_wgsl(SONAR, "sonar.wgsl"));
    world.insert_resource(StylizedShading(shader));
    let gerstner = vec![Gerstner { wavelength: 14.0, steepness: 0.12, ..default() }];
    let waves = Waves { fetch_km: Some(0.0), gerstner, ..default() };
    world.spawn((Ocean { waves, ..default() }, WaterLook::stylized(Stylized::default())));

    let ball = Mesh3d(world.add_asset(Sphere::new(0.7)));
    let paint = MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::srgb(0.9, 0.25, 0.05)));
    world.spawn((ball, paint, Floating::default(), Followed(vec3(0.0, 5.0, 12.0))));
}
