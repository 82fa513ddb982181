//! Runs a compute shader that imports Limpid's WGSL over rows of numbers, and brings them back to the CPU.

use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::binding_types::{storage_buffer_sized, texture_2d_array};
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use bytemuck::Pod;
use limpid::render::Renderer;

/// A shader with one workgroup to a row. It binds the rows at 0, and any image, as an array of integers, at 1.
pub struct Kernel {
    layout: BindGroupLayoutDescriptor,
    pipeline: CachedComputePipelineId,
    image: Option<Handle<Image>>,
}

impl Kernel {
    /// The kernel is ready once a frame has been drawn.
    pub fn new(renderer: &mut Renderer, source: &str, image: Option<Handle<Image>>) -> Self {
        let shader = renderer.world_mut().add_asset(Shader::from_wgsl(source.to_owned(), "kernel.wgsl"));
        let bindings = (storage_buffer_sized(false, None), texture_2d_array(TextureSampleType::Uint));
        let entries = BindGroupLayoutEntries::sequential(ShaderStages::COMPUTE, bindings);
        let layout = BindGroupLayoutDescriptor::new("kernel", &entries[..1 + usize::from(image.is_some())]);
        let descriptor = ComputePipelineDescriptor { layout: vec![layout.clone()], shader, ..default() };
        let pipeline = render_world(renderer).resource::<PipelineCache>().queue_compute_pipeline(descriptor);
        Self { layout, pipeline, image }
    }

    /// The rows as the shader leaves them.
    pub fn run<Row: Pod>(&self, renderer: &mut Renderer, rows: &[Row]) -> Vec<Row> {
        let world = render_world(renderer);
        let (device, cache) = (world.resource::<RenderDevice>(), world.resource::<PipelineCache>());
        let buffer = device.create_buffer_with_data(&BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(rows),
            usage: BufferUsages::STORAGE | BufferUsages::COPY_SRC,
        });
        let images = world.resource::<RenderAssets<GpuImage>>();
        let texture = self.image.as_ref().map(|image| images.get(image).unwrap().texture_view.into_binding());
        let resources = (0..).zip([buffer.as_entire_binding()].into_iter().chain(texture));
        let entries: Vec<_> = resources.map(|(binding, resource)| BindGroupEntry { binding, resource }).collect();
        let bindings = device.create_bind_group(None, &cache.get_bind_group_layout(&self.layout), &entries);

        let mut encoder = device.create_command_encoder(&default());
        let mut pass = encoder.begin_compute_pass(&default());
        pass.set_pipeline(cache.get_compute_pipeline(self.pipeline).unwrap());
        pass.set_bind_group(0, &bindings, &[]);
        pass.dispatch_workgroups(rows.len() as u32, 1, 1);
        drop(pass);
        world.resource::<RenderQueue>().submit([encoder.finish()]);
        download(world, &buffer)
    }
}

pub fn render_world(renderer: &mut Renderer) -> &mut World {
    renderer.app_mut().sub_app_mut(RenderApp).world_mut()
}

/// Waits for the GPU, and returns what a buffer holds.
pub fn download<T: Pod>(render_world: &World, buffer: &Buffer) -> Vec<T> {
    let (device, size) = (render_world.resource::<RenderDevice>(), buffer.size());
    let usage = BufferUsages::COPY_DST | BufferUsages::MAP_READ;
    let copy = device.create_buffer(&BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
    let mut encoder = device.create_command_encoder(&default());
    encoder.copy_buffer_to_buffer(buffer, 0, &copy, 0, size);
    render_world.resource::<RenderQueue>().submit([encoder.finish()]);
    copy.map_async(MapMode::Read, .., Result::unwrap);
    device.poll(PollType::wait_indefinitely()).unwrap();
    copy.get_mapped_range(..).chunks(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()
}
