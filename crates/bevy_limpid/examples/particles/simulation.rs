//! The compute pass that moves the sparks.

use bevy::asset::{RenderAssetUsages, load_internal_asset, uuid_handle};
use bevy::core_pipeline::Core3d;
use bevy::ecs::system::StaticSystemParam;
use bevy::prelude::*;
use bevy::render::extract_resource::{ExtractResource, ExtractResourcePlugin};
use bevy::render::render_resource::{
    AsBindGroup, BindGroupLayoutDescriptor, CachedComputePipelineId, ComputePipelineDescriptor, PipelineCache,
};
use bevy::render::renderer::{RenderContext, RenderDevice};
use bevy::render::storage::ShaderBuffer;
use bevy::render::{RenderApp, RenderStartup};
use bevy_limpid::WaterSystems;
use bevy_limpid::prelude::*;

/// A multiple of [`WORKGROUP_SIZE`].
pub const SPARKS: u32 = 4096;
/// Where the sparks start, m.
pub const NOZZLE: Vec3 = vec3(0.0, 1.2, 0.0);
const WORKGROUP_SIZE: u32 = 64;
/// The size of `Spark` in `spark.wgsl`.
const SPARK_BYTES: usize = 32;

const SPARK: Handle<Shader> = uuid_handle!("3e7a1c94-52d0-4b6f-8c21-9f4d0a6e7b15");
const SHADER: Handle<Shader> = uuid_handle!("a85d2f07-6c3b-4e91-b7d8-14c9e0f35a62");

/// What the pass binds.
#[derive(Resource, ExtractResource, AsBindGroup, Clone)]
pub struct Fountain {
    #[storage(0, visibility(compute))]
    pub sparks: Handle<ShaderBuffer>,
    #[texture(1, dimension = "2d_array", sample_type = "u_int", visibility(compute))]
    water: Handle<Image>,
    #[uniform(2)]
    nozzle: Vec3,
    #[uniform(2)]
    seconds: f32,
}

impl FromWorld for Fountain {
    fn from_world(world: &mut World) -> Self {
        let sparks = ShaderBuffer::with_size(SPARKS as usize * SPARK_BYTES, RenderAssetUsages::default());
        let water = world.resource::<WaterTexture>().image();
        Self { sparks: world.add_asset(sparks), water, nozzle: NOZZLE, seconds: 0.0 }
    }
}

#[derive(Resource)]
struct Pipeline {
    layout: BindGroupLayoutDescriptor,
    id: CachedComputePipelineId,
}

pub fn plugin(app: &mut App) {
    load_internal_asset!(app, SPARK, "spark.wgsl", Shader::from_wgsl);
    load_internal_asset!(app, SHADER, "simulation.wgsl", Shader::from_wgsl);
    app.init_resource::<WaterTexture>()
        .init_resource::<Fountain>()
        .add_plugins(ExtractResourcePlugin::<Fountain>::default())
        .add_systems(PostUpdate, read_clock.after(WaterSystems));
    // By `BeforeWater` the texture holds this frame's water, and transparent things are yet to be drawn.
    app.sub_app_mut(RenderApp)
        .add_systems(RenderStartup, queue_pipeline)
        .add_systems(Core3d, advance.in_set(WaterRenderSystems::BeforeWater));
}

fn read_clock(mut fountain: ResMut<Fountain>, clock: Res<WaterClock>) {
    fountain.seconds = clock.seconds as f32;
}

fn queue_pipeline(mut commands: Commands, device: Res<RenderDevice>, cache: Res<PipelineCache>) {
    let layout = Fountain::bind_group_layout_descriptor(&device);
    let descriptor = ComputePipelineDescriptor { layout: vec![layout.clone()], shader: SHADER, ..default() };
    commands.insert_resource(Pipeline { layout, id: cache.queue_compute_pipeline(descriptor) });
}

fn advance(
    fountain: Res<Fountain>,
    pipeline: Res<Pipeline>,
    cache: Res<PipelineCache>,
    device: Res<RenderDevice>,
    mut assets: StaticSystemParam<<Fountain as AsBindGroup>::Param>,
    mut context: RenderContext,
) {
    let Some(compiled) = cache.get_compute_pipeline(pipeline.id) else { return };
    let Ok(bindings) = fountain.as_bind_group(&pipeline.layout, &device, &cache, &mut assets) else { return };
    let mut pass = context.command_encoder().begin_compute_pass(&default());
    pass.set_pipeline(compiled);
    pass.set_bind_group(0, &bindings.bind_group, &[]);
    pass.dispatch_workgroups(SPARKS / WORKGROUP_SIZE, 1, 1);
}
