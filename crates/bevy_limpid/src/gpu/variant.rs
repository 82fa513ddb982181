//! The part of a view's set-up that changes its pipelines.

use bevy::light::ShadowFilteringMethod;
use bevy::render::render_resource::TextureFormat;

/// Picks one of a pass's pipelines. A new pipeline takes frames to compile, so anything that can change from frame to
/// frame is a uniform instead.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub format: TextureFormat,
    pub samples: u32,
    pub has_motion: bool,
    pub has_atmosphere: bool,
    pub has_fog: bool,
    /// Without compute, passes keep to the limits of WebGL2 and their shaders have `MOBILE` defined.
    pub has_compute: bool,
    pub can_read_depth: bool,
    /// The shader definition that picks Bevy's way to filter shadows.
    pub shadow_filter: &'static str,
    /// More shader definitions, for every pass.
    pub defs: &'static [&'static str],
    pub optional: OptionalDef,
}

/// A shader definition for instanced passes. While the pipeline with it compiles, the one without stands in, and the
/// other way round.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct OptionalDef {
    pub name: &'static str,
    pub is_set: bool,
}

impl Variant {
    /// For passes that are the same in every view.
    pub(super) const ANY: Self = Self {
        format: TextureFormat::Rgba16Float,
        samples: 1,
        has_motion: false,
        has_atmosphere: false,
        has_fog: false,
        has_compute: true,
        can_read_depth: true,
        shadow_filter: shadow_filter(ShadowFilteringMethod::Hardware2x2),
        defs: &[],
        optional: OptionalDef { name: "", is_set: false },
    };

    pub fn with_optional(self, is_set: bool) -> Self {
        Self { optional: OptionalDef { is_set, ..self.optional }, ..self }
    }

    /// Whether this variant's pipelines can draw for a camera that wants `other`.
    pub fn fits_camera_of(self, other: Self) -> bool {
        let targets = |it: Self| (it.format, it.samples, it.has_motion, it.can_read_depth);
        targets(self) == targets(other) && (other.has_atmosphere || !self.has_atmosphere)
    }
}

pub(crate) const fn shadow_filter(method: ShadowFilteringMethod) -> &'static str {
    match method {
        ShadowFilteringMethod::Hardware2x2 => "SHADOW_FILTER_METHOD_HARDWARE_2X2",
        ShadowFilteringMethod::Gaussian => "SHADOW_FILTER_METHOD_GAUSSIAN",
        ShadowFilteringMethod::Temporal => "SHADOW_FILTER_METHOD_TEMPORAL",
    }
}
