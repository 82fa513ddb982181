//! A clear sky worked out on the CPU, for devices that cannot draw Bevy's atmosphere.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;

use crate::scene::Sun;

/// Optical depths straight up: of air in red, green and blue, of haze, and of ozone (Bruneton 2017).
const AIR: Vec3 = vec3(0.046, 0.108, 0.265);
const HAZE: f32 = 0.012;
const OZONE: Vec3 = vec3(0.0098, 0.0282, 0.0013);
/// Stands for light that is scattered more than once. Tuned by eye.
const SECOND_SCATTERING: f32 = 0.045;

/// Browsers cannot make the atmosphere's environment map, even where they have compute shaders.
pub(super) fn is_needed(world: &World) -> bool {
    cfg!(target_family = "wasm") || world.resource::<RenderDevice>().limits().max_storage_textures_per_shader_stage == 0
}

/// The air along a ray whose direction has this y, over that straight up (Rozenberg 1966).
fn air_mass(height: f32) -> f32 {
    (height.max(0.0) + 0.025 * (-11.0 * height.max(0.0)).exp()).recip()
}

/// The share of a sun's light that reaches the ground.
pub(super) fn transmitted(sun: Sun) -> Vec3 {
    let height = sun.direction().y;
    (-(AIR + HAZE + OZONE) * air_mass(height)).exp() * (1.0 + 100.0 * height).clamp(0.0, 1.0)
}

/// Cd/m², by single scattering in an even layer. Below the horizon it dims to the ground's.
pub(super) fn radiance(sun: Sun, direction: Vec3) -> Vec3 {
    let (height, cosine, extinction) = (sun.direction().y, sun.direction().dot(direction), AIR + HAZE + OZONE);
    let rayleigh = 3.0 / (16.0 * PI) * (1.0 + cosine * cosine) + SECOND_SCATTERING;
    let mie = 0.36 / (4.0 * PI * (1.64 - 1.6 * cosine).powf(1.5));
    // The air that is seen high up is lit through less of itself.
    let lit = (-extinction * air_mass(height) * 0.75.lerp(0.25, direction.y.max(0.0).sqrt())).exp()
        * (60.0 * height.min(0.0)).exp();
    let scattered = (AIR * rayleigh + HAZE * mie) / extinction * (1.0 - (-extinction * air_mass(direction.y)).exp());
    sun.illuminance * sun.color * lit * scattered * 1.0.lerp(0.25, (-8.0 * direction.y).clamp(0.0, 1.0))
}
