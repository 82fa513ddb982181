//! The systems under comparison.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_aqua::{ReflectionMode, WaveModel};
use bevy_limpid::{Reflections, Tier, WaterQuality};
use clap::ValueEnum;
use limpid::failure::Failure;
use limpid::render::{Renderer, Size};
use limpid::scene::Scene;

use crate::scene::{BenchScene, level};
use crate::{aqua, water};

/// A water crate in one of its modes.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum System {
    /// Limpid's desktop tier, with its default screen-space reflections
    LimpidDesktop,
    /// Its desktop tier, with a planar mirror
    LimpidDesktopPlanar,
    /// Its mobile tier
    LimpidMobile,
    /// Its VR tier, with both eyes in the picture
    LimpidVr,
    /// bevy-aqua's FFT waves, with its default mirror views
    AquaFftPlanar,
    /// bevy-aqua's FFT waves, reflecting only the sky
    AquaFftCubemap,
    /// bevy-aqua's Gerstner waves, reflecting only the sky
    AquaGerstner,
    /// bevy_water
    BevyWater,
    /// No water at all, but a plain lit plane over the same pixels
    Plane,
}

impl System {
    /// `scene`, which was loaded from `bench_scene`, with this system's water in it.
    pub fn renderer(self, bench_scene: BenchScene, scene: &Scene, size: Size) -> Result<Renderer, Failure> {
        let limpid = |quality| Renderer::new(&Scene { quality, ..scene.clone() }, size);
        let aqua = |model, reflections| aqua::renderer(bench_scene, scene, size, model, reflections);
        match self {
            Self::LimpidDesktop => limpid(WaterQuality::of(Tier::Desktop)),
            Self::LimpidDesktopPlanar => {
                limpid(WaterQuality { reflections: Reflections::PLANAR, ..WaterQuality::of(Tier::Desktop) })
            }
            Self::LimpidMobile => limpid(WaterQuality::of(Tier::Mobile)),
            Self::LimpidVr => limpid(WaterQuality::of(Tier::Vr)),
            Self::AquaFftPlanar => aqua(WaveModel::Spectral, ReflectionMode::default()),
            Self::AquaFftCubemap => aqua(WaveModel::Spectral, ReflectionMode::Cubemap),
            Self::AquaGerstner => aqua(WaveModel::Analytic, ReflectionMode::Cubemap),
            Self::BevyWater => water::renderer(scene, size),
            Self::Plane => plane(scene, size),
        }
    }
}

fn plane(scene: &Scene, size: Size) -> Result<Renderer, Failure> {
    let mut renderer = Renderer::without_water(scene, size, |_| {})?;
    let world = renderer.world_mut();
    let mesh = Mesh3d(world.add_asset::<Mesh>(Plane3d::new(Vec3::Y, Vec2::splat(1e4))));
    let material = MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::srgb(0.05, 0.15, 0.22)));
    world.spawn((mesh, material, NotShadowCaster, Transform::from_xyz(0.0, level(scene), 0.0)));
    Ok(renderer)
}
