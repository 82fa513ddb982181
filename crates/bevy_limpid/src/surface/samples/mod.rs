//! Draws the mesh so that a compute shader can shade it. First the mesh leaves a sample at each pixel. After shading,
//! the colours are painted into the scene, with depth and motion.

pub(crate) mod shared;

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;

use self::shared::{PIXELS, SAMPLE_DEPTH};
use super::mesh::{self, VERTICES};
use crate::WaterStats;
use crate::fields::bodies::shared::WATER;
use crate::gpu::{
    Depth, Draw, Drawing, Geometry, Gpu, Occasional, Pass, PlainTexture, ShareExt, Slot, Spec, Target, TextureArray,
    Variant, cleared_depth, color_attachment,
};
use crate::view::{AddWaterSystems, Need, Prepare, Step, ViewContext, WaterView};
use crate::world::Side;

/// Which side of the surface each pixel sees first. It ignores dry volumes.
pub(crate) const MASK: Step = Step::new("limpid_mask", &[&SIDE], draw_mask).needed(Need::UnderWater);
pub(crate) const SAMPLES: Step =
    Step::new("limpid_samples", &[&SAMPLE], draw_samples).with_state::<Samples>().needed(Need::Always);
pub(crate) const PAINT: Step = Step::draw("limpid_paint", &[&PAINT_MESH, &PAINT_PIXELS], paint).needed(Need::Always);

const MASK_FORMAT: TextureFormat = TextureFormat::R32Float;
const WORD_FORMAT: TextureFormat = TextureFormat::R32Uint;

const SHADER: &str = "surface/samples/draw";
const UNSHADED: &[&[Slot]] = &[WATER, VERTICES];
const SHADED: &[&[Slot]] = &[WATER, VERTICES, &[PIXELS, SAMPLE_DEPTH]];
const SCENE: Target = Target::Scene { writes_motion: true };

const SAMPLE: Pass = Pass::draw(SHADER, "sample", UNSHADED, mesh::drawing(Target::OwnAndViewFormat(&[WORD_FORMAT; 2])));
const SIDE: Pass = Pass::draw(SHADER, "side", UNSHADED, mesh::drawing(Target::Own(&[MASK_FORMAT])));
const PAINT_MESH: Pass = Pass::draw(SHADER, "paint", SHADED, mesh::drawing(SCENE)).only_if(needs_mesh);
const PAINT_PIXELS: Pass = Pass::draw(
    "surface/samples/paint_pixels",
    "paint",
    SHADED,
    Drawing { geometry: Geometry::Fullscreen, depth: Depth::Written, ..mesh::drawing(SCENE) },
)
.only_if(|variant| !needs_mesh(variant));
/// For a path that has no samples, and so no depth of the water alone.
pub(crate) const DEPTH_ALONE: Pass =
    Pass::draw(SHADER, "depth_alone", UNSHADED, mesh::drawing(Target::Own(&[]))).only_if(|it| !it.has_compute);

/// Coverage and motion need the triangles themselves.
fn needs_mesh(variant: Variant) -> bool {
    variant.samples > 1 || variant.has_motion
}

#[derive(Component, Default)]
pub(crate) struct Samples {
    /// Three words for each pixel: two of its sample, and one for the scene's classification.
    pixels: Option<TextureArray>,
    /// The mesh's own depth buffer. The mask's pass uses it first.
    depth: Option<PlainTexture>,
    mask: Occasional,
    /// Whether shading has given the samples their colours in this frame.
    pub is_shaded: std::sync::atomic::AtomicBool,
}

impl Samples {
    /// The depth buffer of the nearest water alone.
    pub fn depth(&self) -> Option<&TextureView> {
        Some(&self.depth.as_ref()?.view)
    }
}

fn needs_mask(view: &WaterView) -> bool {
    view.side() == Side::Waterline || (view.side() == Side::Water && view.has_dry_places())
}

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED).prepare_water(Prepare::Shading, prepare);
}

fn prepare(mut views: Query<(&WaterView, &mut Samples)>, Gpu { device, .. }: Gpu, stats: Res<WaterStats>) {
    for (view, mut own) in &mut views {
        let words = view.target_spec("limpid pixels", WORD_FORMAT);
        let words = Spec { size: words.size.with_z(3), usage: words.usage | TextureUsages::STORAGE_BINDING, ..words };
        let depth = view.target_spec("limpid sample depth", CORE_3D_DEPTH_FORMAT);
        stats.add_memory("samples", TextureArray::keep(&mut own.pixels, &device, words).bytes());
        stats.add_memory("samples", PlainTexture::keep(&mut own.depth, &device, depth).bytes());
        stats.add_memory(
            "samples",
            own.mask.keep(&device, view.target_spec("limpid mask", MASK_FORMAT), needs_mask(view)),
        );
        *own.is_shaded.get_mut() = false;
    }
}

/// Draws the nearest water at each pixel, whatever else is in the way.
pub(crate) fn draw_alone(
    view: &ViewContext,
    context: &mut RenderContext,
    pass: &'static Pass,
    (colors, depth): (&[Option<RenderPassColorAttachment>], &TextureView),
) {
    let batches = mesh::bind(view, pass).unwrap_or_default();
    mesh::draw(view, &mut view.begin(context, colors, Some(cleared_depth(depth, 0.0, StoreOp::Store))), &batches);
}

fn draw_mask(view: &ViewContext, context: &mut RenderContext) {
    let Some(own) = view.get::<Samples>().filter(|_| needs_mask(view.state)) else { return };
    let (Some(mask), Some(depth)) = (own.mask.get(), own.depth()) else { return };
    view.timed(context, |context| {
        draw_alone(view, context, &SIDE, (&[Some(color_attachment(&mask.view, true))], depth))
    });
}

fn draw_samples(view: &ViewContext, context: &mut RenderContext) {
    let Some(Samples { pixels: Some(pixels), depth: Some(depth), .. }) = view.get() else { return };
    let words = [0, 1].map(|layer| pixels.target(layer, 0));
    let [first, second] = words.each_ref().map(|it| color_attachment(it, true));
    let colors = [first, second, color_attachment(view.target.main_texture_other_view(), false)].map(Some);
    view.timed(context, |context| draw_alone(view, context, &SAMPLE, (&colors, &depth.view)));
}

fn paint<'a>(view: &'a ViewContext) -> Option<Draw<'a>> {
    if !view.get::<Samples>()?.is_shaded.load(std::sync::atomic::Ordering::Relaxed) || !view.can_show_surface() {
        return None;
    }
    match needs_mesh(view.variant) {
        true => Some(Draw::Custom(mesh::bind(view, &PAINT_MESH)?, mesh::draw)),
        false => view.triangles(&PAINT_PIXELS, 1),
    }
}
