//! A copy of the picture before the water is drawn, for the water to refract.

use bevy::prelude::*;
use bevy::render::diagnostic::RecordDiagnostics;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice, ViewQuery};
use bevy::render::view::{ViewDepthTexture, ViewTarget};

use crate::WaterStats;
use crate::frame::gpu::texture_bytes;
use crate::surface::WaterView;

pub(crate) struct Background {
    color: Texture,
    depth: Texture,
    pub color_view: TextureView,
    pub depth_view: TextureView,
}

impl Background {
    pub fn bytes(&self) -> u64 {
        texture_bytes(&self.color) + texture_bytes(&self.depth)
    }
}

fn is_alike(a: &Texture, b: &Texture) -> bool {
    (a.size(), a.format(), a.sample_count()) == (b.size(), b.format(), b.sample_count())
}

fn twin(device: &RenderDevice, original: &Texture) -> Texture {
    // wgpu allows a multisampled texture only if it could be drawn to.
    let drawable = if original.sample_count() > 1 { TextureUsages::RENDER_ATTACHMENT } else { TextureUsages::empty() };
    device.create_texture(&TextureDescriptor {
        label: Some("limpid background"),
        size: original.size(),
        mip_level_count: 1,
        sample_count: original.sample_count(),
        dimension: TextureDimension::D2,
        format: original.format(),
        usage: TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING | drawable,
        view_formats: &[],
    })
}

pub(crate) fn copy_background(
    view: ViewQuery<(&mut WaterView, &ViewTarget, &ViewDepthTexture)>,
    stats: Res<WaterStats>,
    mut context: RenderContext,
) {
    let _timer = stats.time();
    let (mut water, target, depth) = view.into_inner();
    let (color, depth) = (target.main_texture(), &depth.texture);
    water.background.take_if(|it| !is_alike(&it.color, color) || !is_alike(&it.depth, depth));
    if !(color.usage() & depth.usage()).contains(TextureUsages::COPY_SRC) {
        warn_once!("A camera draws no water, because its CameraMainTextureUsages lack COPY_SRC: add it");
        water.background = None;
        return;
    }
    let background = water.background.get_or_insert_with(|| {
        let [color, depth] = [color, depth].map(|original| twin(context.render_device(), original));
        Background {
            color_view: color.create_view(&default()),
            depth_view: depth.create_view(&default()),
            color,
            depth,
        }
    });

    const NAME: &str = "limpid_background";
    let diagnostics = context.diagnostic_recorder();
    let diagnostics = diagnostics.as_deref();
    let encoder = context.command_encoder();
    let span = diagnostics.time_span(encoder, NAME);
    for (from, to) in [(color, &background.color), (depth, &background.depth)] {
        encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
    }
    span.end(encoder);
    stats.record(|frame| frame.passes.push(NAME));
}
