//! The surface's mesh: one small patch, drawn many times over.

mod lod;
mod pattern_origins;
mod select;
mod shared;
#[cfg(test)]
mod tests;

use std::ops::Range;

use bevy::core_pipeline::prepass::ViewPrepassTextures;
use bevy::prelude::*;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice};

use self::lod::Patch;
use self::pattern_origins::PatternOrigins;
use self::shared::{MeshBlock, PATCH_CELLS};
use crate::WaterStats;
use crate::fields::bodies::BodyRows;
use crate::fields::bodies::shared::BODIES;
use crate::fields::nearby::shared::NEARBY;
use crate::fields::waves::shared::{DISPLACEMENT, SLOPES};
use crate::gpu::{BoundPipeline, Depth, Drawing, Geometry, Gpu, Pass, PassContext, ShareExt, Slot, Target};
use crate::view::{AddWaterSystems, Drawn, ExtractedWater, Prepare, Step, ViewContext, WaterDevice, WaterView};

/// Copies the depth, with the surface in it, to the prepass, where temporal anti-aliasing and soft particles read it.
pub(crate) const SHARE_DEPTH: Step = Step::new("limpid_share_depth", &[], share_depth);

/// What the mesh's vertices read, beyond [`WATER`](crate::fields::bodies::shared::WATER).
pub(crate) const VERTICES: &[Slot] = &[DISPLACEMENT, SLOPES, NEARBY];
/// The triangles in one patch.
const TRIANGLES: u32 = 2 * PATCH_CELLS * PATCH_CELLS;

/// How a pass draws the mesh.
pub(crate) const fn drawing(target: Target) -> Drawing {
    use VertexFormat::*;
    let blend = if matches!(target, Target::Scene { .. }) { Some(BlendState::ALPHA_BLENDING) } else { None };
    // The fields of a `Patch`.
    let geometry = Geometry::Instances(&[Float32x2, Float32, Float32x2, Uint32]);
    Drawing { geometry, target, blend, depth: Depth::Written }
}

#[derive(Component, Default)]
pub(crate) struct SurfaceMesh {
    patches: Vec<Patch>,
    /// One for each batch of the view's table of bodies.
    batches: Vec<Batch>,
    /// How many of the viewport's rows, from the top, no water reaches.
    pub dry_rows: u32,
}

/// Whole patches are drawn in one call, and folded ones in another.
struct Batch {
    whole: Range<u32>,
    folded: Range<u32>,
}

#[derive(Component)]
struct MeshBuffers {
    patches: RawBufferVec<Patch>,
    indices: Option<Buffer>,
    origins: PatternOrigins,
}

impl Default for MeshBuffers {
    fn default() -> Self {
        Self { patches: RawBufferVec::new(BufferUsages::VERTEX), indices: None, origins: default() }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED)
        .keep_with::<WaterView, SurfaceMesh>()
        .keep_with::<Drawn, MeshBuffers>()
        .prepare_water(Prepare::Mesh, select::select)
        .prepare_water(Prepare::Fields, send);
}

fn send(
    water: If<Res<ExtractedWater>>,
    mut views: Query<(&mut WaterView, &mut SurfaceMesh, &mut MeshBuffers)>,
    (gpu, stats): (Gpu, Res<WaterStats>),
) {
    for (mut view, mut mesh, mut buffers) in &mut views {
        buffers.indices.get_or_insert_with(|| patch_indices(&gpu.device));
        // Room for a power of two keeps a turning camera from making a new buffer every frame.
        buffers.patches.reserve(mesh.patches.len().next_power_of_two(), &gpu.device);
        std::mem::swap(buffers.patches.values_mut(), &mut mesh.patches);
        buffers.patches.write_buffer(&gpu.device, &gpu.queue);
        stats.add_memory("tables", buffers.patches.buffer().map_or(0, |it| it.size()));
        let (eye, viewpoint) = (view.camera.pose.eye, &view.camera.viewpoint);
        let pattern_origins = buffers.origins.update(eye, water.seconds, eye - viewpoint.eye);
        let centre = viewpoint.mesh_centre.xz().as_vec2();
        view.frame.write(&MeshBlock { pattern_origins, centre });
    }
}

/// The indices of a whole patch, and then those of a folded one.
fn patch_indices(device: &RenderDevice) -> Buffer {
    // Every diagonal runs the same way, so that a morph folds four cells exactly onto one.
    let (cells, row) = (PATCH_CELLS as u16, PATCH_CELLS as u16 + 1);
    let grid = |step: u16| {
        let steps = move || (0..cells).step_by(step.into());
        let corners = steps().flat_map(move |z| steps().map(move |x| z * row + x));
        corners.flat_map(move |at| [0, row, row + 1, 0, row + 1, 1].map(|offset| at + step * offset))
    };
    let indices: Vec<u16> = grid(1).chain(grid(2)).collect();
    let contents = bytemuck::cast_slice(&indices);
    device.create_buffer_with_data(&BufferInitDescriptor {
        label: Some("limpid patch"),
        contents,
        usage: BufferUsages::INDEX,
    })
}

/// A pass of the mesh, bound once for each batch of bodies. `None` while its pipeline compiles.
pub(crate) fn bind<'a>(view: &'a ViewContext, pass: &'static Pass) -> Option<Vec<BoundPipeline<'a>>> {
    let (mesh, rows) = (view.get::<SurfaceMesh>()?, view.get::<BodyRows>()?);
    (0..mesh.batches.len()).map(|batch| view.bind(pass, &[(BODIES, rows.batch(batch)?)])).collect()
}

/// Draws every patch, with what [`bind`] returned.
pub(crate) fn draw<'a>(view: &'a PassContext, pass: &mut TrackedRenderPass<'a>, batches: &'a [BoundPipeline]) {
    let (Some(mesh), Some(MeshBuffers { patches, indices: Some(indices), .. })) =
        (view.get::<SurfaceMesh>(), view.get())
    else {
        return;
    };
    let Some(patches) = patches.buffer() else { return };
    pass.set_index_buffer(indices.slice(..), IndexFormat::Uint16);
    for (batch, pipeline) in mesh.batches.iter().zip(batches) {
        pipeline.set(pass);
        let kinds = [(&batch.whole, 0, TRIANGLES), (&batch.folded, 3 * TRIANGLES, TRIANGLES / 4)];
        for (instances, first_index, triangles) in kinds.into_iter().filter(|(instances, ..)| !instances.is_empty()) {
            pass.set_vertex_buffer(0, patches.slice(u64::from(instances.start) * size_of::<Patch>() as u64..));
            pass.draw_indexed(first_index..first_index + 3 * triangles, 0, 0..instances.len() as u32);
            view.count_draw(instances.len() as u32 * triangles);
        }
    }
}

fn share_depth(view: &ViewContext, context: &mut RenderContext) {
    let copy = view.get::<ViewPrepassTextures>().and_then(|prepass| prepass.depth.as_ref());
    if let Some(copy) = copy.filter(|_| view.world.resource::<WaterDevice>().reads_multisampled_depth) {
        let (from, to) = (&view.depth.texture, &copy.texture.texture);
        view.timed(context, |context| {
            context.command_encoder().copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        });
    }
}
