//! A pass as plain data.

use bevy::light::ShadowFilteringMethod;
use bevy::render::render_resource::{BlendState, TextureFormat};

use super::slots::Slot;
use crate::light::SceneGroup;

/// What of a view's set-up changes its pipelines. Whatever can change from frame to frame is a uniform instead,
/// since a new pipeline takes frames to compile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub format: TextureFormat,
    pub samples: u32,
    pub has_motion: bool,
    pub has_atmosphere: bool,
    pub has_fog: bool,
    pub has_dry_places: bool,
    pub charts: Charting,
    /// Whether it is of the mobile or the VR tier.
    pub is_forward: bool,
    pub can_read_depth: bool,
    /// The shader definition that picks Bevy's way to filter shadows.
    pub shadow_filter: &'static str,
}

/// How much of the code for shores and inland water a world needs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Charting {
    /// It has only an open sea.
    None,
    /// It has only an ocean and ground, so there is one body and no current.
    Coast,
    Full,
}

impl Variant {
    /// Whether this variant's pipelines can draw for a camera that wants `other`.
    pub fn fits_camera_of(self, other: Self) -> bool {
        let picture = |it: Self| (it.format, it.samples, it.has_motion, it.can_read_depth);
        picture(self) == picture(other) && (other.has_atmosphere || !self.has_atmosphere)
    }
}

pub(crate) fn shadow_filter(method: ShadowFilteringMethod) -> &'static str {
    match method {
        ShadowFilteringMethod::Hardware2x2 => "SHADOW_FILTER_METHOD_HARDWARE_2X2",
        ShadowFilteringMethod::Gaussian => "SHADOW_FILTER_METHOD_GAUSSIAN",
        ShadowFilteringMethod::Temporal => "SHADOW_FILTER_METHOD_TEMPORAL",
    }
}

/// One entry point of a shader, with what it binds.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    pub shader: &'static str,
    pub entry: &'static str,
    pub scene: SceneGroup,
    /// Beyond [`Slot::ALWAYS`].
    pub slots: &'static [Slot],
    /// `None` for a compute pass.
    pub drawing: Option<Drawing>,
    /// Whether it filters shadows as the camera does, and not the cheapest way.
    pub matches_shadows: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Drawing {
    pub geometry: Geometry,
    pub target: Target,
    pub blend: Option<BlendState>,
    pub depth: Depth,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Geometry {
    Fullscreen,
    /// The surface's mesh.
    Patches,
    /// Whatever the shader's own `vertex` makes.
    Own,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Target {
    /// Depth alone, with one sample a pixel.
    Nothing,
    /// A texture of the water's own, which has one sample a pixel whatever the camera has.
    Own(TextureFormat),
    /// The planes of `surface/samples.wgsl`, likewise.
    Samples,
    /// A texture of the water's own with as many samples as the picture, so that the view's depth can be tested.
    OwnWithSamples(TextureFormat),
    Picture,
    PictureAndMotion,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Depth {
    Unattached,
    Ignored,
    Tested,
    Written,
}

impl Pass {
    pub const fn compute(shader: &'static str, entry: &'static str, scene: SceneGroup, slots: &'static [Slot]) -> Self {
        Self { shader, entry, scene, slots, drawing: None, matches_shadows: false }
    }

    pub const fn draw(
        shader: &'static str,
        entry: &'static str,
        scene: SceneGroup,
        slots: &'static [Slot],
        drawing: Drawing,
    ) -> Self {
        Self { shader, entry, scene, slots, drawing: Some(drawing), matches_shadows: false }
    }

    pub(super) fn is_of_patches(&self) -> bool {
        matches!(self.drawing, Some(Drawing { geometry: Geometry::Patches, .. }))
    }

    /// Some GPUs allow a stage only 16 textures, so a sky's cube and an atmosphere's haze are never both bound
    /// to shading.
    pub fn bound_slots(&self, variant: Variant) -> impl Iterator<Item = Slot> {
        let unused = if variant.has_atmosphere { Slot::SkyCube } else { Slot::HazeMap };
        let is_bound = move |slot: &Slot| match slot {
            Slot::Mask | Slot::Ceilings | Slot::Caustics | Slot::Froxels => !variant.is_forward,
            Slot::ViewDepth => variant.can_read_depth,
            Slot::FoundDepth => !variant.can_read_depth,
            _ => *slot != unused || self.scene != SceneGroup::Lights,
        };
        let own = self.slots.iter().copied().filter(is_bound);
        let of_patches = [Slot::Displacement, Slot::Nearby].into_iter().filter(|_| self.is_of_patches());
        Slot::ALWAYS.into_iter().chain(own).chain(of_patches)
    }
}

impl Drawing {
    /// Premultiplied triangles, behind whatever is nearer.
    pub const SPRITES: Self = Self {
        geometry: Geometry::Own,
        target: Target::Picture,
        blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        depth: Depth::Tested,
    };

    /// One triangle over a texture of the water's own.
    pub const fn own(format: TextureFormat) -> Self {
        Self { target: Target::Own(format), ..Self::fullscreen(None) }
    }

    /// One triangle over the picture, with no depth.
    pub const fn fullscreen(blend: Option<BlendState>) -> Self {
        Self { geometry: Geometry::Fullscreen, target: Target::Picture, blend, depth: Depth::Unattached }
    }
}
