//! The list of a mobile or VR view's passes, in order.

use bevy::render::render_resource::{BlendState, IntoBinding, RenderPassDescriptor, TextureFormat};
use bevy::render::renderer::RenderContext;

use crate::gpu::painter::{Brush, Painter};
use crate::gpu::pass::{Depth, Drawing, Geometry, Pass, Target, Variant};
use crate::gpu::resources::color_attachment;
use crate::gpu::slots::Slot::{self, *};
use crate::light::SceneGroup;
use crate::view::Feature;
use crate::world::Side;
use crate::{spray, surface, transparents, volume, weather};

use super::{ForwardView, depth_search, probe, rings};

const COPY: Pass = Pass::draw(
    "forward/copy",
    "copy",
    SceneGroup::Empty,
    &[ViewColor, ViewDepth, FoundDepth],
    Drawing::own(TextureFormat::Rgba16Float),
);
const VEIL: Pass = Pass::draw(
    "forward/veil",
    "veil",
    SceneGroup::Empty,
    &[Sky, SceneColor, Patterns],
    Drawing { depth: Depth::Ignored, ..Drawing::fullscreen(Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)) },
);

const fn surface_pass(entry: &'static str) -> Pass {
    const SLOTS: &[Slot] = &[Sky, Slopes, Patterns, SkyMaps, SceneColor, MirrorColor, MirrorDepth, Layer, Filter];
    let blend = Some(BlendState::ALPHA_BLENDING);
    let drawing =
        Drawing { geometry: Geometry::Patches, target: Target::PictureAndMotion, blend, depth: Depth::Written };
    Pass::draw("forward/surface", entry, SceneGroup::Lights, SLOTS, drawing)
}

/// The usual views have a shader that holds nothing else.
const PLAIN: Pass = surface_pass("plain_top");
const PHYSICAL: Pass = surface_pass("physical_top");
const PAINTED: Pass = surface_pass("painted_top");
const ANY: Pass = surface_pass("any_side");
const INNER_VALUES: Pass = surface_pass("inner_values");

/// All that a view may come to need.
pub(crate) fn passes(variant: Variant) -> Vec<&'static Pass> {
    [essentials(variant, Side::Water), vec![&PLAIN, &PHYSICAL, &PAINTED, &ANY, &rings::RINGS, &surface::DEPTH_ALONE]]
        .concat()
}

/// With [`surfaces`], the passes without which a view shows no water.
pub(crate) fn essentials(variant: Variant, side: Side) -> Vec<&'static Pass> {
    let always = [&COPY, &probe::DRAW_SKY, &probe::DRAW_FACE, &probe::BLUR, &probe::SUM_LIGHT];
    let sometimes = [(side != Side::Air).then_some(&VEIL), (!variant.can_read_depth).then_some(&depth_search::NARROW)];
    always.into_iter().chain(sometimes.into_iter().flatten()).collect()
}

/// Those that shade the physical look, the stylised one or both. The last serves for all that are asked for.
pub(crate) fn surfaces(looks: [bool; 2], is_top_alone: bool) -> Vec<&'static Pass> {
    match looks {
        [true, false] if is_top_alone => vec![&PHYSICAL],
        [false, true] if is_top_alone => vec![&PAINTED],
        [true, true] if is_top_alone => vec![&PHYSICAL, &PAINTED, &ANY],
        _ => vec![&ANY],
    }
}

/// Everything but the transparent things on the camera's side.
pub(crate) fn draw_water(painter: &Painter, own: &ForwardView, context: &mut RenderContext) {
    let (view, quality, side) = (painter.view, &painter.setting.quality, painter.setting.immersion.side);
    let (looks, is_top_alone) =
        ([Feature::Physical, Feature::Stylized].map(|it| view.has(it)), side == Side::Air && !view.sees_in_sideways);
    let surface = match looks {
        _ if quality.debug.is_some() => &INNER_VALUES,
        [true, false] if is_top_alone && view.is_plain => &PLAIN,
        _ => surfaces(looks, is_top_alone).pop().unwrap_or(&ANY),
    };
    if view.has(Feature::Physical) {
        painter.foresee(&[&PHYSICAL]);
    }
    if painter.may_dive() {
        painter.foresee(&[&ANY, &VEIL]);
    }
    own.probe.refresh(painter, context);
    own.rings.draw(painter, context);
    if view.has(Feature::Beyond) {
        transparents::draw_beyond(painter, context);
    }
    let is_veiled = !is_top_alone || painter.water.mist.is_some();
    copy_picture(painter, own, if is_veiled { 0 } else { view.dry_rows }, context);

    // A tiled GPU pays for each pass, so all the rest shares one. Each has the triangles of its own making.
    let behind = [(painter.water.air.has_clouds() && side != Side::Water, &weather::CLOUDS, 1), (is_veiled, &VEIL, 1)];
    let in_front = [
        (quality.motes && side != Side::Air, &volume::MOTES, volume::MOTES_DRAWN / 4),
        (quality.spray && view.bursts.count > 0, &spray::BURSTS, view.bursts.count as u32 * spray::SPRITES_PER_BURST),
        (
            quality.falling_rain && side != Side::Water && painter.water.air.is_raining(),
            &weather::RAINFALL,
            weather::STREAKS,
        ),
    ];
    let [behind, in_front] = [&behind[..], &in_front].map(|all| {
        let wanted = all.iter().filter(|(is_wanted, ..)| *is_wanted);
        wanted.filter_map(|&(_, pass, count)| Some((painter.brush(pass)?, count))).collect::<Vec<(Brush, u32)>>()
    });
    let surface = painter.brush(surface).or_else(|| {
        [&ANY, &PHYSICAL, &PLAIN, &PAINTED].into_iter().find(|it| painter.is_ready(it)).and_then(|it| painter.brush(it))
    });
    // Without its sky or its view of the scene, the first water would be black.
    let is_lit = || painter.is_whole.get() || essentials(view.variant, Side::Air).iter().all(|it| painter.is_ready(it));
    let surface = surface.filter(|_| is_lit());
    let motion = painter.prepass.and_then(|prepass| prepass.motion_vectors.as_ref());
    painter.timed(context, "limpid_surface", |context| {
        let attachments =
            [painter.target.get_color_attachment()].into_iter().chain(motion.map(|it| it.get_attachment()));
        let depth = painter.depth.get_attachment(bevy::render::render_resource::StoreOp::Store);
        let mut pass =
            painter.begin(context, "limpid_surface", &attachments.map(Some).collect::<Vec<_>>(), Some(depth));
        for (sprites, then) in [(&behind, &surface), (&in_front, &None)] {
            for (brush, count) in sprites {
                brush.load(&mut pass);
                pass.draw(0..3 * count, 0..1);
                painter.count_draw(*count);
            }
            then.iter().for_each(|brush| surface::draw_patches(painter, &mut pass, brush));
        }
        drop(pass);
        surface::share_depth(painter, context);
    });
}

/// The rows above `first_row` are left empty.
fn copy_picture(painter: &Painter, own: &ForwardView, first_row: u32, context: &mut RenderContext) {
    let size = painter.view.targets.shape.viewport;
    let first_row = first_row.min(size.y.saturating_sub(1));
    let found = depth_search::search(painter, context, first_row).map(|it| (FoundDepth, it.into_binding()));
    let Some(brush) = painter.brush_with(&COPY, found.as_slice()) else { return };
    painter.timed(context, "limpid_copy", |context| {
        let color_attachments = &[Some(color_attachment(&own.scene.view, true))];
        let mut pass =
            context.begin_tracked_render_pass(RenderPassDescriptor { color_attachments, ..Default::default() });
        pass.set_scissor_rect(0, first_row, size.x, size.y - first_row);
        brush.load(&mut pass);
        pass.draw(0..3, 0..1);
    });
    painter.count_draw(1);
}
