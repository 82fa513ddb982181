//! Reads the public WGSL import in a compute pass, as a game would, and brings its answers back to the CPU.

use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::binding_types::{storage_buffer_sized, texture_2d_array};
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use bevy_limpid::prelude::*;
use limpid::render::Renderer;

const SHADER: &str = "
#import limpid::water::{water_at, water_caustics, water_daylight, water_fog, water_from, water_height}

@group(0) @binding(0) var water: texture_2d_array<u32>;
@group(0) @binding(1) var<storage, read_write> rows: array<array<vec4f, 9>>;

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let point = rows[id.x][0].xyz;
    let surface = water_at(water, point.xz);
    let carried = water_from(water, point.xz);
    let fog = water_fog(water, point);
    rows[id.x] = array(
        vec4(surface.position, f32(surface.is_wet)),
        vec4(surface.displacement, surface.foam),
        vec4(surface.normal, surface.depth),
        vec4(surface.velocity, water_height(water, point.xz)),
        vec4(carried.position, 0.0),
        vec4(carried.displacement, 0.0),
        vec4(water_daylight(water, point), water_caustics(water, point)),
        vec4(fog.added, 0.0),
        vec4(fog.kept, 0.0),
    );
}";

type Row = [Vec4; 9];

/// What every function of the import says of one point.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub position: Vec3,
    pub displacement: Vec3,
    pub normal: Vec3,
    pub velocity: Vec3,
    pub foam: f32,
    pub depth: f32,
    pub is_wet: bool,
    pub height: f32,
    /// The position and the displacement from `water_from`.
    pub carried_to: Vec3,
    pub carried_by: Vec3,
    /// In lux, if the last frame was drawn for its radiance.
    pub daylight: Vec3,
    pub caustics: f32,
    /// In cd/m², likewise.
    pub added: Vec3,
    pub kept: Vec3,
}

impl Reading {
    fn new(row: Row, exposure: f32) -> Self {
        assert!(row.iter().all(|it| it.is_finite()), "an answer is not finite: {row:?}");
        Self {
            position: row[0].xyz(),
            is_wet: row[0].w == 1.0,
            displacement: row[1].xyz(),
            foam: row[1].w,
            normal: row[2].xyz(),
            depth: row[2].w,
            velocity: row[3].xyz(),
            height: row[3].w,
            carried_to: row[4].xyz(),
            carried_by: row[5].xyz(),
            daylight: row[6].xyz() / exposure,
            caustics: row[6].w,
            added: row[7].xyz() / exposure,
            kept: row[8].xyz(),
        }
    }
}

pub struct Gauge {
    layout: BindGroupLayoutDescriptor,
    pipeline: CachedComputePipelineId,
}

impl Gauge {
    /// Turns the [`WaterTexture`] on. The gauge is ready once a frame has been drawn.
    pub fn new(renderer: &mut Renderer) -> Self {
        renderer.world_mut().init_resource::<WaterTexture>();
        let shader = renderer.world_mut().add_asset(Shader::from_wgsl(SHADER, "gauge.wgsl"));
        let bindings = (texture_2d_array(TextureSampleType::Uint), storage_buffer_sized(false, None));
        let entries = BindGroupLayoutEntries::sequential(ShaderStages::COMPUTE, bindings);
        let layout = BindGroupLayoutDescriptor::new("gauge", &entries);
        let descriptor = ComputePipelineDescriptor { layout: vec![layout.clone()], shader, ..default() };
        let pipeline = render_world(renderer).resource::<PipelineCache>().queue_compute_pipeline(descriptor);
        Self { layout, pipeline }
    }

    /// Reads the texture as the last frame left it.
    pub fn read(&self, renderer: &mut Renderer, points: &[Vec3]) -> Vec<Reading> {
        let image = renderer.world().resource::<WaterTexture>().image();
        let exposure = renderer.radiance_exposure().exposure();
        let world = render_world(renderer);
        let (device, cache) = (world.resource::<RenderDevice>(), world.resource::<PipelineCache>());
        let rows: Vec<Row> = points.iter().map(|point| [point.extend(0.0); 9]).collect();
        let buffer = device.create_buffer_with_data(&BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(&rows),
            usage: BufferUsages::STORAGE | BufferUsages::COPY_SRC,
        });
        let texture = &world.resource::<RenderAssets<GpuImage>>().get(&image).unwrap().texture_view;
        let entries = BindGroupEntries::sequential((texture, buffer.as_entire_binding()));
        let bindings = device.create_bind_group(None, &cache.get_bind_group_layout(&self.layout), &entries);

        let mut encoder = device.create_command_encoder(&default());
        let mut pass = encoder.begin_compute_pass(&default());
        pass.set_pipeline(cache.get_compute_pipeline(self.pipeline).unwrap());
        pass.set_bind_group(0, &bindings, &[]);
        pass.dispatch_workgroups(rows.len() as u32, 1, 1);
        drop(pass);
        world.resource::<RenderQueue>().submit([encoder.finish()]);
        download(world, &buffer).into_iter().map(|row| Reading::new(row, exposure)).collect()
    }
}

pub fn render_world(renderer: &mut Renderer) -> &mut World {
    renderer.app_mut().sub_app_mut(RenderApp).world_mut()
}

/// Waits for the GPU, and returns what a buffer holds.
pub fn download<T: bytemuck::Pod>(render_world: &World, buffer: &Buffer) -> Vec<T> {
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
