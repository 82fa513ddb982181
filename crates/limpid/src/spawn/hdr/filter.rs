//! Blurs a sky into the light that matte and glossy objects receive.
//!
//! Bevy's own filter runs every frame and takes few samples, which turns a small bright sun into noise. These sums run
//! once, over every texel.

use bevy::prelude::*;

use super::cube::{Cube, Texel};

/// Texels across a face of the diffuse map.
const DIFFUSE_SIZE: usize = 16;
/// The specular map's largest mip, and so the smallest cube that can be filtered.
pub(super) const SPECULAR_SIZE: usize = 128;
/// In mips larger than this the lobe is about a texel wide, and shrinking is blur enough.
const LARGEST_CONVOLVED: usize = 32;

/// Irradiance over π, by the direction of the normal.
pub(super) fn diffuse(sky: &Cube) -> Cube {
    convolve(&sky.shrunk(DIFFUSE_SIZE), DIFFUSE_SIZE, |cosine| cosine)
}

/// Mips for perceptual roughness 0 to 1 in even steps: the GGX lobe seen along the normal (Karis 2013).
pub(super) fn specular(sky: &Cube) -> Vec<Cube> {
    let sky = sky.shrunk(SPECULAR_SIZE);
    let last = SPECULAR_SIZE.ilog2();
    let mip = |level: u32| {
        let size = SPECULAR_SIZE >> level;
        if size > LARGEST_CONVOLVED {
            return sky.shrunk(size);
        }
        let alpha_squared = (level as f32 / last as f32).powi(4);
        convolve(&sky.shrunk(size.max(DIFFUSE_SIZE)), size, |cosine| {
            let denominator = 0.5 * (1.0 + cosine) * (alpha_squared - 1.0) + 1.0;
            cosine / (denominator * denominator)
        })
    };
    (0..=last).map(mip).collect()
}

/// The mean of `sky` over the hemisphere about each direction, weighted by `lobe` of the cosine from it.
fn convolve(sky: &Cube, size: usize, lobe: impl Fn(f32) -> f32) -> Cube {
    let texels: Vec<Texel> = sky.texels().collect();
    Cube::from_fn(size, |axis| {
        let mut sum = Vec4::ZERO;
        for texel in &texels {
            let cosine = texel.direction.dot(axis);
            if cosine > 0.0 {
                sum += texel.radiance.extend(1.0) * (lobe(cosine) * texel.solid_angle);
            }
        }
        sum.xyz() / sum.w
    })
}
