//! A photographed sky: from an equirectangular file to the cube maps that Bevy draws and lights with.

mod cube;
mod decode;
mod filter;
mod panorama;

use std::path::Path;

use bevy::prelude::*;
use limpid_core::InputError;

use self::cube::Cube;
use self::panorama::Panorama;

/// What the brightest texel is scaled to: a quarter of the largest half float.
const PEAK: f32 = 16_384.0;
/// Light this many times brighter than the sky's mean is metered as sun.
const SUN_CONTRAST: f32 = 20.0;

/// The maps of a sky, in half floats.
pub(super) struct HdrSky {
    pub background: Image,
    pub diffuse: Image,
    pub specular: Image,
    /// What the maps' values are multiplied by to give the file's.
    pub scale: f32,
    /// Mean luminance above the horizon without the sun, in the file's units.
    pub mean_luminance: f32,
    /// The sun's illuminance on level ground, in the file's units times steradians.
    pub direct: f32,
}

/// Fails if `file` cannot be drawn as a sky.
pub(crate) fn check_sky(file: &Path) -> Result<(), InputError> {
    Panorama::load(file).map(drop)
}

impl HdrSky {
    /// Reads `file`, whose middle column faces north until turned clockwise by `rotation_deg`.
    pub fn load(file: &Path, rotation_deg: f32) -> Result<Self, InputError> {
        Ok(Self::of(Panorama::load(file)?.to_cube(rotation_deg.to_radians())))
    }

    /// From its radiance by direction.
    pub fn from_fn(radiance: impl Fn(Vec3) -> Vec3) -> Self {
        Self::of(Cube::from_fn(filter::SPECULAR_SIZE, radiance))
    }

    fn of(cube: Cube) -> Self {
        let peak = cube.texels().map(|texel| texel.radiance.max_element()).fold(0.0, f32::max);
        let scale = (peak / PEAK).max(f32::MIN_POSITIVE);
        let (mean_luminance, direct) = meter(&cube);
        Self {
            diffuse: cube::to_image(&[filter::diffuse(&cube)], scale),
            specular: cube::to_image(&filter::specular(&cube), scale),
            background: cube::to_image(&[cube], scale),
            scale,
            mean_luminance,
            direct,
        }
    }
}

/// Splits the upper hemisphere into the sky's mean luminance and the sun's illuminance on level ground.
fn meter(cube: &Cube) -> (f32, f32) {
    let above = || cube.texels().filter(|texel| texel.direction.y > 0.0);
    let mean_below = |ceiling: f32| {
        let sum: f64 = above().map(|texel| f64::from(texel.luminance().min(ceiling) * texel.solid_angle)).sum();
        (sum / std::f64::consts::TAU) as f32
    };
    let ceiling = SUN_CONTRAST * mean_below(f32::INFINITY);
    let direct = above().map(|texel| (texel.luminance() - ceiling).max(0.0) * texel.solid_angle * texel.direction.y);
    (mean_below(ceiling), direct.sum())
}
