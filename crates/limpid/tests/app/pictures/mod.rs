//! Tests of what the real renderer draws. With no graphics adapter they fail.

mod bevy_features;
mod breakers;
mod compute;
mod continuity;
mod examples;
mod flow;
mod gauge;
mod geometry;
mod hooks;
mod inland;
mod light;
mod limits;
mod looks;
mod reflections;
mod refraction;
mod sea_state;
mod see_through;
mod shaders;
mod shore;
mod snapshots;
mod stacks;
mod stress;
mod stylized;
mod sweep;
mod tiers;
mod twins;
mod underwater;
mod wakes;
mod water_texture;
mod weather;
mod wet_transparents;
mod wgsl;

use bevy::math::DVec2;
use bevy::prelude::*;
use image::Rgba32FImage;
use limpid::render::{Renderer, Size};
use limpid::scene::Scene;
use limpid_core::{Moment, Sea, Surface};

use crate::tolerance::{assert_within, worst};

/// An even sky of this many cd/m², and no sun.
const SKY: f32 = 1000.0;
const EVEN_SKY: &str = "sky = { kind = 'uniform', luminance = 1000 }\n";

/// A tier for each of the two render paths.
const PATHS: [bevy_limpid::Tier; 2] = [bevy_limpid::Tier::Desktop, bevy_limpid::Tier::Mobile];

fn scene(text: &str) -> Scene {
    Scene::parse(text, "test.toml").unwrap()
}

fn size(width: u32, height: u32) -> Size {
    format!("{width}x{height}").parse().unwrap()
}

fn renderer(text: &str, width: u32, height: u32) -> Renderer {
    Renderer::new(&scene(text), size(width, height)).unwrap()
}

/// What `probe` would answer from.
fn surface_of(text: &str, seconds: f64) -> Surface {
    let ocean = scene(text).ocean.unwrap();
    Sea::new(ocean.seed, ocean.state).unwrap().at(seconds)
}

/// A `terrain` key for a square of ground with cells of 1 m. Its file lasts as long as the folder.
fn terrain(side: i16, height: impl Fn(Vec2) -> f32) -> (tempfile::TempDir, String) {
    let (folder, places) = (tempfile::tempdir().unwrap(), (-side / 2..=side / 2).map(f32::from));
    let rows =
        places.clone().map(|z| places.clone().map(|x| format!("{} ", height(vec2(x, z)))).collect::<String>() + "\n");
    let path = folder.path().join("ground.asc");
    std::fs::write(&path, format!("ncols {0}\nnrows {0}\ncellsize 1\n{1}", side + 1, rows.collect::<String>()))
        .unwrap();
    (folder, format!("terrain.file = '{}'\n", path.display()))
}

fn aim(renderer: &mut Renderer, from: Vec3, at: Vec3) {
    let up = if from.xz() == at.xz() { Vec3::NEG_Z } else { Vec3::Y };
    renderer.camera_mut().insert(Transform::from_translation(from).looking_at(at, up));
}

fn set_fov(renderer: &mut Renderer, degrees: f32) {
    let lens = PerspectiveProjection { fov: degrees.to_radians(), far: 1e6, ..default() };
    renderer.camera_mut().insert(Projection::from(lens));
}

fn set_tier(renderer: &mut Renderer, tier: bevy_limpid::Tier) {
    renderer.camera_mut().insert(bevy_limpid::WaterQuality::of(tier));
}

/// The share of an object's contrast that a camera under water sees after a path, m. In place of a blur, the mobile path
/// loses half of the scattered light.
fn contrast_seen(tier: bevy_limpid::Tier, optics: &limpid_core::Optics, path: f32) -> Vec3 {
    let lost = if tier == bevy_limpid::Tier::Desktop { 0.0 } else { 0.5 * (1.0 - share_sharp(optics, path)) };
    optics.contrast_left(path) * (1.0 - lost)
}

/// The share of green light that is not scattered forward on a path, m.
fn share_sharp(optics: &limpid_core::Optics, path: f32) -> f32 {
    ((optics.backscattering() - optics.scattering).y * path).exp()
}

fn water_now(renderer: &mut Renderer) -> bevy_limpid::WaterSnapshot {
    renderer.world_mut().run_system_cached(|water: bevy_limpid::WaterQuery| water.now()).unwrap()
}

/// The radiance of every pixel, which must be finite.
#[track_caller]
fn radiance(renderer: &mut Renderer) -> Picture {
    let picture = Picture(renderer.radiance().unwrap());
    assert!(picture.0.iter().all(|channel| channel.is_finite()), "a pixel is not finite");
    picture
}

fn positions(renderer: &mut Renderer) -> Picture {
    Picture(renderer.positions().unwrap())
}

struct Picture(Rgba32FImage);

impl Picture {
    fn at(&self, pixel: IVec2) -> Vec4 {
        self.0.get_pixel(pixel.x as u32, pixel.y as u32).0.into()
    }

    /// The pixels that pass a test.
    fn marked(&self, is_marked: impl Fn(Vec4) -> bool) -> Vec<IVec2> {
        self.0
            .enumerate_pixels()
            .filter(|(.., pixel)| is_marked(pixel.0.into()))
            .map(|(x, y, _)| uvec2(x, y).as_ivec2())
            .collect()
    }

    fn ratio(&self, other: &Self) -> Self {
        let (width, height) = self.0.dimensions();
        let ratio = |at: UVec2| self.at(at.as_ivec2()) / other.at(at.as_ivec2());
        Self(Rgba32FImage::from_fn(width, height, |x, y| ratio(uvec2(x, y)).to_array().into()))
    }

    fn pixels(&self) -> impl Iterator<Item = Vec4> + Clone {
        self.0.pixels().map(|pixel| pixel.0.into())
    }

    fn crop(&self, x: u32, y: u32, width: u32, height: u32) -> Self {
        Self(image::imageops::crop_imm(&self.0, x, y, width, height).to_image())
    }

    fn rows(&self, rows: std::ops::Range<u32>) -> Self {
        self.crop(0, rows.start, self.0.width(), rows.len() as u32)
    }

    /// Each block of `factor` pixels a side, averaged.
    fn shrunk(&self, factor: u32) -> Self {
        Self(Rgba32FImage::from_fn(self.0.width() / factor, self.0.height() / factor, |x, y| {
            self.crop(x * factor, y * factor, factor, factor).mean().extend(1.0).to_array().into()
        }))
    }

    fn mean(&self) -> Vec3 {
        (self.pixels().map(|pixel| pixel.xyz().as_dvec3()).sum::<bevy::math::DVec3>() / self.pixels().count() as f64)
            .as_vec3()
    }

    fn greens(&self) -> impl Iterator<Item = f32> + Clone {
        self.pixels().map(|pixel| pixel.y)
    }

    /// The mean difference from `other`, over the mean of this picture.
    fn difference(&self, other: &Self) -> f32 {
        mean(self.pixels().zip(other.pixels()).map(|(a, b)| (a - b).xyz().abs().element_sum()))
            / self.mean().element_sum()
    }

    /// For a position layer: how far each drawn point of water lies above the queried water, or else the ground.
    fn errors_from(&self, water: &Moment, keep: impl Fn(Vec3) -> bool) -> Vec<f32> {
        let drawn = self.pixels().filter(|point| point.w == 1.0 && keep(point.xyz()));
        let queried = |at: DVec2| water.height(at).or(water.waters().ground().height_at(at));
        drawn.filter_map(|point| Some(point.y - queried(point.xz().into())?)).collect()
    }

    /// For a position layer: how far each drawn point of water lies above `surface`.
    fn height_errors(&self, surface: &Surface, keep: impl Fn(Vec3) -> bool) -> Vec<f32> {
        let water = self.pixels().filter(|point| point.w == 1.0 && keep(point.xyz()));
        water.map(|point| point.y - surface.height(DVec2::from(point.xz()))).collect()
    }
}

/// How far any of `pixels` lies from the nearest of `others`, in pixels.
#[track_caller]
fn farthest(pixels: &[IVec2], others: &[IVec2]) -> f32 {
    assert!(!pixels.is_empty() && !others.is_empty(), "nothing was drawn");
    let nearest = |pixel: &IVec2| others.iter().map(|other| pixel.distance_squared(*other)).min().unwrap();
    (pixels.iter().map(nearest).max().unwrap() as f32).sqrt()
}

#[track_caller]
fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, count), value| (sum + f64::from(value), count + 1));
    assert!(count > 0, "there is nothing to average");
    (sum / f64::from(count)) as f32
}

#[track_caller]
fn rms(values: impl IntoIterator<Item = f32>) -> f32 {
    mean(values.into_iter().map(|value| value * value)).sqrt()
}

fn deviation(values: impl Iterator<Item = f32> + Clone) -> f32 {
    let centre = mean(values.clone());
    rms(values.map(|value| value - centre))
}
