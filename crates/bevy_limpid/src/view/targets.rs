//! The textures that a view needs at the size of its picture.

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;

use crate::gpu::resources::{Map, Plane, zeroed_buffer};

pub(crate) const MASK_FORMAT: TextureFormat = TextureFormat::R32Float;
pub(crate) const PIXELS_FORMAT: TextureFormat = TextureFormat::R32Uint;
pub(crate) const LAYER_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
pub(crate) const ESTIMATE_FORMAT: TextureFormat = TextureFormat::R16Float;
/// The largest cell of the pyramid is 2 to this power pixels wide.
const PYRAMID_LEVELS: u32 = 7;
/// Froxels along each line of sight.
const FROXEL_SLICES: u32 = 48;
/// A camera that bobs in and out of the water keeps its textures for this many frames.
const FRAMES_KEPT: u32 = 120;

/// What the textures' sizes and formats follow from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Shape {
    pub viewport: UVec2,
    /// The whole of what the camera draws to.
    pub target: UVec2,
    pub format: TextureFormat,
    pub samples: u32,
}

impl Shape {
    /// About 135 rows, whatever the size of the picture: shafts of light have no sharp edges.
    pub fn froxels(self) -> UVec3 {
        let pixels = self.viewport.min_element().div_ceil(135).max(self.viewport.max_element().div_ceil(512)).max(2);
        self.viewport.map(|side| side.div_ceil(pixels)).extend(FROXEL_SLICES)
    }
}

/// Textures that exist only while they are in use.
pub(crate) struct Occasional<const N: usize> {
    planes: Option<[Plane; N]>,
    idle_frames: u32,
}

impl<const N: usize> Occasional<N> {
    const NONE: Self = Self { planes: None, idle_frames: 0 };

    pub fn get(&self) -> Option<&[Plane; N]> {
        self.planes.as_ref()
    }

    fn keep(&mut self, is_needed: bool, make: impl FnOnce() -> [Plane; N]) {
        self.idle_frames = if is_needed { 0 } else { self.idle_frames.saturating_add(1) };
        if is_needed {
            self.planes.get_or_insert_with(make);
        }
        self.planes.take_if(|_| self.idle_frames > FRAMES_KEPT);
    }

    fn bytes(&self) -> u64 {
        self.planes.iter().flatten().map(Plane::bytes).sum()
    }
}

pub(crate) struct Targets {
    pub shape: Shape,
    /// The survey: see `survey/scene.wgsl`.
    pub color: Plane,
    pub pyramid: Map,
    pub bounds: Buffer,
    /// See `pixels` in `frame/bindings.wgsl`.
    pub pixels: Map,
    /// Its first two layers, to draw to.
    pub sample_words: [TextureView; 2],
    /// The mask borrows it first.
    pub sample_depth: Plane,
    pub mask: Occasional<1>,
    pub froxels: Occasional<1>,
    /// See `layer` and `filters` in `frame/bindings.wgsl`.
    pub layers: Occasional<2>,
    /// The colour and the depth of one slice of transparent things.
    pub slice: Occasional<2>,
    /// What that colour is resolved from, under MSAA.
    pub slice_samples: Occasional<1>,
    /// The mobile and VR tiers' `sample_depth`.
    pub surface_depth: Occasional<1>,
    /// See `forward/depth_search.rs`: the samples, and two estimates that take turns.
    pub depth_search: Occasional<3>,
}

/// Which of the occasional textures a frame uses.
pub(crate) struct Needs {
    pub mask: bool,
    pub froxels: bool,
    pub layers: bool,
    pub slice: bool,
    pub surface_depth: bool,
    pub depth_search: bool,
}

impl Targets {
    /// The mobile and VR tiers have one texel of each that is always there.
    pub fn new(device: &RenderDevice, shape: Shape, is_forward: bool) -> Self {
        let (viewport, target) = if is_forward { (UVec2::ONE, UVec2::ONE) } else { (shape.viewport, shape.target) };
        let (written, filled) = match is_forward {
            true => (TextureUsages::empty(), BufferUsages::empty()),
            false => (TextureUsages::STORAGE_BINDING, BufferUsages::STORAGE),
        };
        let plane = |label, format| Plane::new(device, label, viewport.extend(1), format, written, 1);
        let drawable =
            |label, format| Plane::new(device, label, target.extend(1), format, TextureUsages::RENDER_ATTACHMENT, 1);
        // Padded, so that every cell halves exactly.
        let halved = viewport.map(|side| side.next_multiple_of(1 << PYRAMID_LEVELS) / 2);
        let usage = written | TextureUsages::RENDER_ATTACHMENT;
        let pixels = Map::of_format(device, "limpid pixels", target.extend(3), 1, usage, PIXELS_FORMAT);
        Self {
            shape,
            color: plane("limpid scene colour", TextureFormat::Rgba16Float),
            pyramid: Map::with_usage(device, "limpid pyramid", halved.extend(3), PYRAMID_LEVELS, written),
            bounds: zeroed_buffer(
                device,
                "limpid bounds",
                size_of::<[UVec4; 2]>(),
                filled | BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            ),
            sample_words: [0, 1].map(|layer| pixels.target(layer, 0)),
            pixels,
            sample_depth: drawable("limpid sample depth", CORE_3D_DEPTH_FORMAT),
            mask: Occasional::NONE,
            froxels: Occasional::NONE,
            layers: Occasional::NONE,
            slice: Occasional::NONE,
            slice_samples: Occasional::NONE,
            surface_depth: Occasional::NONE,
            depth_search: Occasional::NONE,
        }
    }

    pub fn keep(&mut self, device: &RenderDevice, needs: Needs) {
        let Shape { target, format, samples, .. } = self.shape;
        let drawable = |label, format, samples| {
            Plane::new(device, label, target.extend(1), format, TextureUsages::RENDER_ATTACHMENT, samples)
        };
        let volume = self.shape.froxels();
        self.mask.keep(needs.mask, || [drawable("limpid mask", MASK_FORMAT, 1)]);
        self.froxels.keep(needs.froxels, || {
            [Plane::new(
                device,
                "limpid froxels",
                volume,
                TextureFormat::Rgba16Float,
                TextureUsages::STORAGE_BINDING,
                1,
            )]
        });
        self.layers.keep(needs.layers, || [(); 2].map(|()| drawable("limpid layer", LAYER_FORMAT, 1)));
        self.slice.keep(needs.slice, || {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
            let color = Plane::new(device, "limpid slice", target.extend(1), format, usage, 1);
            [color, drawable("limpid slice", CORE_3D_DEPTH_FORMAT, 1)]
        });
        self.slice_samples.keep(needs.slice && samples > 1, || [drawable("limpid slice", format, samples)]);
        self.surface_depth.keep(needs.surface_depth, || [drawable("limpid surface depth", CORE_3D_DEPTH_FORMAT, 1)]);
        self.depth_search.keep(needs.depth_search, || {
            [samples, 1, 1].map(|it| drawable("limpid depth search", ESTIMATE_FORMAT, it))
        });
    }

    pub fn memory(&self) -> [(&'static str, u64); 5] {
        [
            ("picture", self.color.bytes() + self.depth_search.bytes()),
            ("samples", self.pixels.bytes() + self.sample_depth.bytes() + self.surface_depth.bytes()),
            ("pyramid", self.pyramid.bytes()),
            ("volume", self.mask.bytes() + self.froxels.bytes()),
            ("transparents", self.layers.bytes() + self.slice.bytes() + self.slice_samples.bytes()),
        ]
    }
}
