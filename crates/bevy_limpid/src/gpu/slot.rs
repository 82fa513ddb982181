//! A binding of a pass's second bind group, and how to fill it.

use bevy::ecs::world::EntityRef;
use bevy::prelude::*;
use bevy::render::render_resource::binding_types::*;
use bevy::render::render_resource::*;
use bevy::render::texture::FallbackImage;

use super::{Common, Variant};

/// Finds a slot's resource, given the render world and the view.
type Find = for<'w> fn(&'w World, EntityRef<'w>) -> Option<BindingResource<'w>>;

/// The feature that owns a resource declares its slot, with [`shared!`](super::shared!).
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub binding: u32,
    kind: Kind,
    find: Find,
    /// Whether passes of a variant bind it at all.
    pub(super) is_bound: fn(Variant) -> bool,
}

/// What a slot holds.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Uniform,
    WritableStorage,
    /// [`Rows`](super::Rows): a storage buffer, or without compute a uniform.
    Rows,
    /// [`Words`](super::Words): a storage buffer, or without compute a texture.
    Words,
    Sampler,
    NearestSampler,
    Texture,
    UnfilteredTexture,
    Array,
    UintArray,
    WritableUintArray,
    Cube,
    Volume,
    /// Without compute it is bound as a plain texture, since GLSL cannot load a texel of a depth texture.
    Depth,
    /// Likewise, with as many samples as the view.
    ViewDepth,
    /// A storage texture of half floats.
    Output(TextureViewDimension),
}

impl Slot {
    /// If `find` finds no texture, a blank one is bound. Shaders must not then read it.
    pub const fn new(binding: u32, kind: Kind, find: Find) -> Self {
        Self { binding, kind, find, is_bound: |_| true }
    }

    /// One that each pass fills for itself when it runs.
    pub const fn own(binding: u32, kind: Kind) -> Self {
        Self::new(binding, kind, |_, _| None)
    }

    pub const fn only_if(self, is_bound: fn(Variant) -> bool) -> Self {
        Self { is_bound, ..self }
    }

    pub const fn only_with_compute(self) -> Self {
        self.only_if(|variant| variant.has_compute)
    }

    pub(super) fn resource<'w>(&self, world: &'w World, view: EntityRef<'w>) -> Option<BindingResource<'w>> {
        (self.find)(world, view).or_else(|| {
            let (images, common) = (world.resource::<FallbackImage>(), world.resource::<Common>());
            let blank: &TextureView = match self.kind {
                Kind::Texture | Kind::UnfilteredTexture => &images.d2.texture_view,
                Kind::Array => &common.blank_array.whole,
                Kind::Cube => &images.cube.texture_view,
                Kind::Volume => &images.d3.texture_view,
                Kind::Depth => &common.blank_depth.view,
                _ => return None,
            };
            Some(blank.into_binding())
        })
    }

    pub(super) fn layout(&self, variant: Variant) -> BindGroupLayoutEntryBuilder {
        let [filtered, unfiltered] = [true, false].map(|filterable| TextureSampleType::Float { filterable });
        let is_multisampled = matches!(self.kind, Kind::ViewDepth) && variant.samples > 1;
        match self.kind {
            Kind::Rows | Kind::Words if variant.has_compute => storage_buffer_read_only_sized(false, None),
            Kind::Uniform | Kind::Rows => uniform_buffer_sized(false, None),
            Kind::Words => texture_2d(TextureSampleType::Uint),
            Kind::WritableStorage => storage_buffer_sized(false, None),
            Kind::Sampler => sampler(SamplerBindingType::Filtering),
            Kind::NearestSampler => sampler(SamplerBindingType::NonFiltering),
            Kind::Texture => texture_2d(filtered),
            Kind::UnfilteredTexture => texture_2d(unfiltered),
            Kind::Array => texture_2d_array(filtered),
            Kind::UintArray => texture_2d_array(TextureSampleType::Uint),
            Kind::WritableUintArray => {
                texture_storage_2d_array(TextureFormat::R32Uint, StorageTextureAccess::ReadWrite)
            }
            Kind::Cube => texture_cube(filtered),
            Kind::Volume => texture_3d(filtered),
            Kind::Depth | Kind::ViewDepth => {
                let texels = if variant.has_compute { TextureSampleType::Depth } else { unfiltered };
                if is_multisampled { texture_2d_multisampled(texels) } else { texture_2d(texels) }
            }
            Kind::Output(view_dimension) => BindingType::StorageTexture {
                access: StorageTextureAccess::WriteOnly,
                format: TextureFormat::Rgba16Float,
                view_dimension,
            }
            .into_bind_group_layout_entry_builder(),
        }
    }
}
