//! A cube map on the CPU.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{
    Extent3d, TextureDataOrder, TextureDimension, TextureFormat, TextureViewDescriptor, TextureViewDimension,
};
use half::f16;

/// Radiance by direction: six square faces, in the GPU's order.
#[derive(Clone)]
pub(super) struct Cube {
    size: usize,
    radiance: Vec<Vec3>,
}

/// One texel of a [`Cube`].
pub(super) struct Texel {
    /// Unit vector, in world space.
    pub direction: Vec3,
    /// Steradians.
    pub solid_angle: f32,
    pub radiance: Vec3,
}

impl Texel {
    pub fn luminance(&self) -> f32 {
        LinearRgba::from_vec3(self.radiance).luminance()
    }
}

impl Cube {
    /// Evaluates `radiance` at the centre of each texel. `size` is a power of two.
    pub fn from_fn(size: usize, radiance: impl Fn(Vec3) -> Vec3) -> Self {
        Self::from_samples(size, 1, radiance)
    }

    /// Averages `radiance` over `samples` × `samples` directions in each texel.
    pub fn from_samples(size: usize, samples: usize, radiance: impl Fn(Vec3) -> Vec3) -> Self {
        let average = |index| {
            let offsets = (0..samples * samples).map(|i| vec2((i % samples) as f32, (i / samples) as f32) + 0.5);
            let points = offsets.map(|offset| point_on_cube(size, index, offset / samples as f32));
            points.map(|point| radiance(point.normalize()) / (samples * samples) as f32).sum()
        };
        Self { size, radiance: (0..6 * size * size).map(average).collect() }
    }

    pub fn texels(&self) -> impl Iterator<Item = Texel> {
        let area = (2.0 / self.size as f32).powi(2);
        self.radiance.iter().enumerate().map(move |(index, &radiance)| {
            let (direction, distance) = point_on_cube(self.size, index, Vec2::splat(0.5)).normalize_and_length();
            Texel { direction, solid_angle: area / distance.powi(3), radiance }
        })
    }

    /// The same light in fewer texels. `size` is a power of two, no greater than this cube's.
    pub fn shrunk(&self, size: usize) -> Self {
        let ratio = self.size / size;
        let mut sums = vec![Vec4::ZERO; 6 * size * size];
        for (index, texel) in self.texels().enumerate() {
            let (row, column) = (index / self.size, index % self.size);
            sums[row / ratio * size + column / ratio] += texel.radiance.extend(1.0) * texel.solid_angle;
        }
        Self { size, radiance: sums.iter().map(|sum| sum.xyz() / sum.w).collect() }
    }
}

/// The point at `offset`, from 0 to 1, within texel `index` of the cube that spans −1 to 1.
fn point_on_cube(size: usize, index: usize, offset: Vec2) -> Vec3 {
    let texel = vec2((index % size) as f32, (index / size % size) as f32);
    let Vec2 { x: u, y: v } = (texel + offset) * 2.0 / size as f32 - 1.0;
    // Cube maps are left-handed, so Bevy looks them up with z negated.
    match index / (size * size) {
        0 => vec3(1.0, -v, u),
        1 => vec3(-1.0, -v, -u),
        2 => vec3(u, 1.0, -v),
        3 => vec3(u, -1.0, v),
        4 => vec3(u, -v, -1.0),
        _ => vec3(-u, -v, 1.0),
    }
}

/// A half-float texture of `mips`, largest first, with every value divided by `scale`.
pub(super) fn to_image(mips: &[Cube], scale: f32) -> Image {
    let side = mips[0].size as u32;
    let size = Extent3d { width: side, height: side, depth_or_array_layers: 6 };
    let mut image = Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba16Float, RenderAssetUsages::all());
    let channels = mips.iter().flat_map(|mip| &mip.radiance).flat_map(|&rgb| (rgb / scale).extend(1.0).to_array());
    image.data = Some(channels.flat_map(|channel| f16::from_f32(channel).to_le_bytes()).collect());
    image.data_order = TextureDataOrder::MipMajor;
    image.texture_descriptor.mip_level_count = mips.len() as u32;
    image.texture_view_descriptor =
        Some(TextureViewDescriptor { dimension: Some(TextureViewDimension::Cube), ..default() });
    image
}
