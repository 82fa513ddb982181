//! GPU timestamps round everything that a frame's render graph records.

use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_resource::{Buffer, BufferDescriptor, BufferUsages, CommandEncoder};
use bevy::render::renderer::{RenderContext, RenderDevice, RenderGraph, RenderGraphSystems, RenderQueue};
use wgpu::{ComputePassDescriptor, ComputePassTimestampWrites, Features, QuerySet, QuerySetDescriptor, QueryType};

use crate::failure::Failure;
use crate::render::read_buffer;

const BYTES: u64 = size_of::<[u64; 2]>() as u64;

/// Times an app's frames, from the start of the `RenderGraph` schedule to just before its submit.
#[derive(Resource, Clone)]
pub(super) struct FrameTimer {
    device: RenderDevice,
    queue: RenderQueue,
    timestamps: QuerySet,
    resolved: Buffer,
    readable: Buffer,
}

impl FrameTimer {
    /// Starts timing `app`, unless it is timed already.
    pub fn attach(app: &mut App) -> Result<Self, Failure> {
        let render_app = app.sub_app_mut(RenderApp);
        if let Some(timer) = render_app.world().get_resource::<Self>() {
            return Ok(timer.clone());
        }
        let device = render_app.world().resource::<RenderDevice>().clone();
        if !device.features().contains(Features::TIMESTAMP_QUERY) {
            return Err(Failure::other("this graphics adapter has no timestamp queries, so it cannot be timed"));
        }
        let label = Some("frame_timer");
        let buffer =
            |usage| device.create_buffer(&BufferDescriptor { label, size: BYTES, usage, mapped_at_creation: false });
        let queries = QuerySetDescriptor { label, ty: QueryType::Timestamp, count: 2 };
        let timer = Self {
            queue: render_app.world().resource::<RenderQueue>().clone(),
            timestamps: device.wgpu_device().create_query_set(&queries),
            resolved: buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readable: buffer(BufferUsages::COPY_DST | BufferUsages::MAP_READ),
            device,
        };
        render_app.insert_resource(timer.clone()).add_systems(
            RenderGraph,
            (
                stamp::<0>.before(RenderGraphSystems::Begin),
                stamp::<1>.after(RenderGraphSystems::Render).before(RenderGraphSystems::Submit),
            ),
        );
        Ok(timer)
    }

    /// The GPU time of the frame that was drawn last, ms.
    pub fn last_frame_ms(&self) -> Result<f64, Failure> {
        let mut encoder = self.device.create_command_encoder(&default());
        encoder.resolve_query_set(&self.timestamps, 0..2, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, BYTES);
        self.queue.submit([encoder.finish()]);
        let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&read_buffer(&self.device, &self.readable)?);
        Ok(end.saturating_sub(start) as f64 * f64::from(self.queue.get_timestamp_period()) / 1e6)
    }

    /// An empty pass carries the timestamp, since not every back end can write one outside a pass.
    fn write(&self, encoder: &mut CommandEncoder, index: u32) {
        let timestamp_writes = Some(ComputePassTimestampWrites {
            query_set: &self.timestamps,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(index),
        });
        encoder.begin_compute_pass(&ComputePassDescriptor { label: Some("frame_timer"), timestamp_writes });
    }
}

fn stamp<const INDEX: u32>(timer: Res<FrameTimer>, mut context: RenderContext) {
    timer.write(context.command_encoder(), INDEX);
}
