//! Removes a scene's water and spawns it again, many times, and counts what the GPU is left holding.

use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy::render::renderer::RenderDevice;
use serde::Serialize;

use crate::failure::Failure;
use crate::render::{Renderer, Size, progress_bar};
use crate::scene::Scene;
use crate::spawn;

/// Bevy keeps an unused texture for three frames, and the GPU lets go of it in the next.
const FRAMES_TO_FREE: u32 = 5;

/// What the whole app holds, by wgpu's own counters. Only Vulkan and DirectX count bytes.
#[derive(Serialize, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holdings {
    /// In textures and buffers.
    pub bytes: isize,
    /// How many views of textures. wgpu 29 miscounts the textures themselves on Vulkan.
    pub texture_views: isize,
    /// How many buffers.
    pub buffers: isize,
    /// How many bind groups.
    pub bind_groups: isize,
}

/// One round of spawning and removing.
#[derive(Serialize, Clone, Copy, Debug)]
pub struct Cycle {
    /// With the water and a second camera.
    pub spawned: Holdings,
    /// After they have gone.
    pub removed: Holdings,
}

/// Spawns and removes the scene's water, and a second camera, `cycles` times.
pub fn run_cycles(scene: &Scene, size: Size, cycles: u32) -> Result<Vec<Cycle>, Failure> {
    let mut renderer = Renderer::without_water(scene, size, |app| _ = app.add_plugins(bevy_limpid::LimpidPlugins))?;
    let place = renderer.camera_mut().get::<Transform>().copied().unwrap_or_default();
    let progress = progress_bar(cycles);
    let cycle = |_| {
        let world = renderer.world_mut();
        let image = Image::new_target_texture(size.width(), size.height(), TextureFormat::Rgba8UnormSrgb, None);
        let target = RenderTarget::from(world.add_asset(image));
        let camera = world.spawn((Camera3d::default(), target, place, scene.quality.clone())).id();
        spawn::water(world, scene);
        let spawned = holdings_after(&mut renderer, 1)?;
        renderer.world_mut().despawn(camera);
        spawn::despawn_water(renderer.world_mut());
        progress.inc(1);
        Ok(Cycle { spawned, removed: holdings_after(&mut renderer, FRAMES_TO_FREE)? })
    };
    (0..cycles).map(cycle).collect()
}

fn holdings_after(renderer: &mut Renderer, frames: u32) -> Result<Holdings, Failure> {
    (0..frames).try_for_each(|_| renderer.draw())?;
    let counters = renderer.world().resource::<RenderDevice>().wgpu_device().get_internal_counters().hal;
    Ok(Holdings {
        bytes: counters.texture_memory.read() + counters.buffer_memory.read(),
        texture_views: counters.texture_views.read(),
        buffers: counters.buffers.read(),
        bind_groups: counters.bind_groups.read(),
    })
}
