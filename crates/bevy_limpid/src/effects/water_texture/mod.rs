//! A texture of the water round the camera, for a game's own shaders to read with `limpid::water`.

mod shared;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;
use bevy::render::texture::GpuImage;

use self::shared::{FINEST_SPAN, LEVEL_COLUMNS, LEVEL_ROWS, WaterTextureBlock};
use crate::WaterStats;
use crate::fields::bodies::shared::{BODIES, WATER};
use crate::fields::bodies::{BodyRows, BodyTable};
use crate::fields::occlusion::shared::OCCLUSION_MAP;
use crate::fields::patterns::shared::PATTERNS;
use crate::gpu::{Drawing, Gpu, Pass, ShareExt, color_attachment, texture_bytes};
use crate::shading::caustics::shared::CAUSTIC_MAPS;
use crate::shading::sky::shared::SKY;
use crate::surface::mesh::VERTICES;
use crate::view::{AddWaterSystems, Drawn, Prepare, Step, ViewContext, WaterView};

pub(crate) const TEXTURE: Step = Step::new("limpid_water_texture", &[], draw).with_plugin(plugin);

const FORMAT: TextureFormat = TextureFormat::Rgba32Uint;
/// The surf works out its last frame's height only for a pass with motion.
const FILL: Pass = Pass::draw(
    "effects/water_texture/fill",
    "fill",
    &[WATER, VERTICES, &[PATTERNS, OCCLUSION_MAP, CAUSTIC_MAPS, SKY]],
    Drawing::own(&[FORMAT; 2]),
)
.with_defs(&["MOTION"]);

/// While this resource is there, each camera that can see water draws the water round itself into one image, before it
/// draws anything else. Bind the image to a material or a compute pass, and read it with `limpid::water`.
///
/// `docs/shaders.md` has the functions and examples.
#[derive(Resource, Clone, Debug)]
pub struct WaterTexture {
    image: Handle<Image>,
    resolution: u32,
    /// Whether it holds caustics, which are about half of its cost.
    pub has_caustics: bool,
}

impl WaterTexture {
    /// `resolution` is the texels along each side of its eight nested squares. It is kept within 32 to 512, and is 128
    /// by default.
    pub fn new(images: &mut Assets<Image>, resolution: u32) -> Self {
        let resolution = resolution.clamp(32, 512);
        // The last row is a header.
        let (width, height) = (LEVEL_COLUMNS * resolution, LEVEL_ROWS * resolution + 1);
        let size = Extent3d { width, height, depth_or_array_layers: 2 };
        let mut image = Image::new_uninit(size, TextureDimension::D2, FORMAT, RenderAssetUsages::default());
        image.texture_descriptor.usage |= TextureUsages::RENDER_ATTACHMENT;
        Self { image: images.add(image), resolution, has_caustics: true }
    }

    /// Bind it as a `texture_2d_array<u32>`. It needs no sampler.
    pub fn image(&self) -> Handle<Image> {
        self.image.clone()
    }
}

impl FromWorld for WaterTexture {
    fn from_world(world: &mut World) -> Self {
        Self::new(&mut world.get_resource_or_init::<Assets<Image>>(), 128)
    }
}

fn plugin(app: &mut App) {
    app.share(&shared::SHARED)
        .extract_water(extract)
        .prepare_water(Prepare::Find, find)
        .prepare_water(Prepare::Effects, prepare);
}

fn extract(mut commands: Commands, texture: Extract<Option<Res<WaterTexture>>>) {
    match texture.as_deref() {
        Some(texture) => commands.insert_resource(texture.clone()),
        None => commands.remove_resource::<WaterTexture>(),
    }
}

/// A shader may ask about water that is off screen.
fn find(texture: If<Res<WaterTexture>>, mut views: Query<&mut WaterView>) {
    for mut view in &mut views {
        view.found.has_work = true;
        view.found.needs_caustics = texture.has_caustics;
        view.found.needs_bodies_within = f64::from(FINEST_SPAN) * f64::from(1 << (LEVEL_COLUMNS * LEVEL_ROWS - 1));
    }
}

fn prepare(
    (texture, images): (If<Res<WaterTexture>>, Res<RenderAssets<GpuImage>>),
    mut views: Query<&mut WaterView, With<Drawn>>,
    (gpu, stats): (Gpu, Res<WaterStats>),
) {
    let Some(image) = images.get(&texture.image) else { return };
    stats.add_memory("water_texture", texture_bytes(&image.texture));
    // A header that starts with zeros says that there is no water.
    if views.is_empty() {
        let origin = Origin3d { y: LEVEL_ROWS * texture.resolution, ..Origin3d::ZERO };
        let to = TexelCopyTextureInfo { origin, ..image.texture.as_image_copy() };
        gpu.queue.write_texture(to, &[0; 16], default(), default());
    }
    for mut view in &mut views {
        let centre = (view.setting.focus.xz() - view.camera.viewpoint.anchor).as_vec2();
        view.frame.write(&WaterTextureBlock {
            centre,
            texels: texture.resolution,
            has_caustics: texture.has_caustics.into(),
        });
    }
}

fn draw(view: &ViewContext, context: &mut RenderContext) {
    let images = view.world.resource::<RenderAssets<GpuImage>>();
    let Some(image) = view.world.get_resource::<WaterTexture>().and_then(|it| images.get(&it.image)) else { return };
    let (Some(table), Some(rows)) = (view.get::<BodyTable>(), view.get::<BodyRows>()) else { return };
    let bind = |batch: usize| view.bind(&FILL, &[(BODIES, rows.batch(batch)?)]);
    let Some(pipelines) = (0..table.batches.len()).map(bind).collect::<Option<Vec<_>>>() else { return };
    let layers = [0, 1].map(|base_array_layer| {
        let (dimension, array_layer_count) = (Some(TextureViewDimension::D2), Some(1));
        image.texture.create_view(&TextureViewDescriptor {
            dimension,
            base_array_layer,
            array_layer_count,
            ..default()
        })
    });
    view.timed(context, |context| {
        let mut pass = view.begin_whole(context, &layers.each_ref().map(|it| Some(color_attachment(it, true))), None);
        for (index, (pipeline, bodies)) in (0..).zip(pipelines.iter().zip(&table.batches)) {
            // The instance tells the shader how many rows the batch has, and whether it is the first.
            let instance = 2 * bodies.len() as u32 + u32::from(index == 0);
            view.draw(&mut pass, pipeline, 0..1, instance..instance + 1);
        }
    });
}
