//! A pass as plain data.

use bevy::render::render_resource::{BlendState, TextureFormat, VertexFormat};

use super::{BevyGroup, Slot, Variant};

/// One entry point of a shader, with what it binds.
pub(crate) struct Pass {
    /// Its path under `src`, less the extension.
    pub shader: &'static str,
    pub entry: &'static str,
    /// Lists of slots, which may overlap.
    pub(super) slots: &'static [&'static [Slot]],
    pub(super) bevy_group: BevyGroup,
    /// `None` for a compute pass.
    pub(super) drawing: Option<Drawing>,
    pub(super) defs: &'static [&'static str],
    pub(super) filters_shadows_as_camera: bool,
    pub(super) is_same_in_every_view: bool,
    /// Whether views of a variant can have any use for it.
    pub applies: fn(Variant) -> bool,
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
    /// Whatever the shader's own `vertex` makes.
    Own,
    /// Likewise, from a buffer of instances with these attributes.
    Instances(&'static [VertexFormat]),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Target {
    /// Textures of the pass's own, with one sample a pixel whatever the camera has.
    Own(&'static [TextureFormat]),
    /// Likewise, followed by one in the view's format.
    OwnAndViewFormat(&'static [TextureFormat]),
    /// One with as many samples as the view, so that the view's depth can be tested.
    OwnWithSamples(TextureFormat),
    /// The view's colour alone.
    Color,
    /// The view's colour and any motion vectors, as a [`Draw`](super::Draw) has them attached.
    Scene { writes_motion: bool },
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Depth {
    Unattached,
    Ignored,
    Tested,
    Written,
}

impl Pass {
    pub const fn compute(shader: &'static str, entry: &'static str, slots: &'static [&'static [Slot]]) -> Self {
        Self {
            shader,
            entry,
            slots,
            bevy_group: BevyGroup::Empty,
            drawing: None,
            defs: &[],
            filters_shadows_as_camera: false,
            is_same_in_every_view: false,
            applies: |_| true,
        }
    }

    pub const fn draw(
        shader: &'static str,
        entry: &'static str,
        slots: &'static [&'static [Slot]],
        drawing: Drawing,
    ) -> Self {
        Self { drawing: Some(drawing), ..Self::compute(shader, entry, slots) }
    }

    /// Binds Bevy's lights, shadows and fog.
    pub const fn with_lights(self) -> Self {
        Self { bevy_group: BevyGroup::Lights, ..self }
    }

    /// Likewise, and filters shadows as the camera does, where other passes take the cheapest way.
    pub const fn with_cameras_shadows(self) -> Self {
        Self { filters_shadows_as_camera: true, ..self.with_lights() }
    }

    /// Binds Bevy's directional lights and any atmosphere.
    pub const fn with_atmosphere(self) -> Self {
        Self { bevy_group: BevyGroup::Atmosphere, ..self }
    }

    pub const fn with_defs(self, defs: &'static [&'static str]) -> Self {
        Self { defs, ..self }
    }

    /// Lets all views share one pipeline. It must be a compute pass that reads none of a variant's definitions.
    pub const fn same_in_every_view(self) -> Self {
        Self { is_same_in_every_view: true, ..self }
    }

    pub const fn only_if(self, applies: fn(Variant) -> bool) -> Self {
        Self { applies, ..self }
    }

    pub fn is(&self, other: &Self) -> bool {
        (self.entry, self.shader) == (other.entry, other.shader)
    }
}

impl Drawing {
    /// Premultiplied triangles, behind whatever is nearer.
    pub const SPRITES: Self = Self {
        geometry: Geometry::Own,
        target: Target::Scene { writes_motion: false },
        blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        depth: Depth::Tested,
    };

    /// One premultiplied triangle over the view's colour, with no depth.
    pub const OVERLAY: Self = Self::fullscreen(Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING));

    /// One triangle over textures of the pass's own.
    pub const fn own(formats: &'static [TextureFormat]) -> Self {
        Self { target: Target::Own(formats), ..Self::fullscreen(None) }
    }

    /// One triangle over the view's colour, with no depth.
    pub const fn fullscreen(blend: Option<BlendState>) -> Self {
        Self { geometry: Geometry::Fullscreen, target: Target::Color, blend, depth: Depth::Unattached }
    }
}
