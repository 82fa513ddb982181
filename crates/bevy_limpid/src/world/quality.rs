//! What each camera spends on the water.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;

use crate::world::warning::warn_about;

/// The range of [`WaterQuality::mesh_detail`].
pub(crate) const MESH_DETAILS: std::ops::RangeInclusive<f32> = 0.02..=4.0;

/// A way to draw the water. Every tier draws the same surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
pub enum Tier {
    /// In compute shaders, with every feature.
    #[default]
    Desktop,
    /// In one pass, within the limits of WebGL2.
    Mobile,
    /// As `Mobile`, but with nothing that flickers or swims in a headset. Two such cameras within 25 cm share one mesh.
    Vr,
}

impl Tier {
    /// The most bodies of water that one view draws.
    pub const fn most_bodies(self) -> usize {
        // A pixel has 12 bits for its body.
        4096
    }

    /// The most Gerstner waves that the bodies in one view have between them.
    pub const fn most_gerstner_waves(self) -> usize {
        if matches!(self, Self::Desktop) { usize::MAX } else { 512 }
    }

    /// The most point and spot lights that shine on the water in one view.
    pub const fn most_lamps(self) -> usize {
        if matches!(self, Self::Desktop) { usize::MAX } else { 8 }
    }
}

/// How a camera draws the water. Any field can change at any time.
///
/// A camera without one has the template of the [device's tier](crate::WaterDevice::default_tier).
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_limpid::frame::quality"]
pub struct WaterQuality {
    /// The way that it is drawn.
    pub tier: Tier,
    /// From 0.02 to 4. Higher values add triangles. At 1 the mesh is within about 0.8 pixels of the true surface.
    pub mesh_detail: f32,
    /// How things near by are mirrored.
    pub reflections: Reflections,
    /// Whether bridges, piers and roofs hide the sky from the water under them, on screen or off.
    pub overhangs: bool,
    /// Whether waves focus sunlight on what is under them.
    pub caustics: bool,
    /// Whether waves shade each other under a low sun.
    pub wave_shadows: bool,
    /// Whether sunlight under water shows shafts and shadows.
    pub light_shafts: bool,
    /// Whether specks drift under water.
    pub motes: bool,
    /// Whether things are darker and glossier where the water has lately been.
    pub wet_band: bool,
    /// Whether foam gathers round whatever pierces the surface.
    pub contact_foam: bool,
    /// Whether a [`Disturber`](crate::Disturber) leaves ripples, a wake and foam.
    pub ripples: bool,
    /// Whether splashes, bubbles, and the spray of breakers and gales are drawn.
    pub spray: bool,
    /// Whether rain is drawn in the air, and splashes as it lands. Its rings are drawn either way.
    pub falling_rain: bool,
    /// Shows one of the water's inner values in place of its colour.
    pub debug: Option<DebugView>,
}

impl Default for WaterQuality {
    fn default() -> Self {
        Self {
            tier: Tier::Desktop,
            mesh_detail: 1.0,
            reflections: default(),
            overhangs: true,
            caustics: true,
            wave_shadows: true,
            light_shafts: true,
            motes: true,
            wet_band: true,
            contact_foam: true,
            ripples: true,
            spray: true,
            falling_rain: true,
            debug: None,
        }
    }
}

impl WaterQuality {
    /// The template of a tier. Override any field of it: `WaterQuality { spray: false, ..WaterQuality::of(tier) }`.
    pub fn of(tier: Tier) -> Self {
        let lean =
            Self { tier, overhangs: false, wave_shadows: false, light_shafts: false, wet_band: false, ..default() };
        match tier {
            Tier::Desktop => default(),
            Tier::Mobile => Self { mesh_detail: 0.3, reflections: Reflections::Sky, ..lean },
            // Each eye needs a mirror image of its own. Specks and rain pass too close for the two to fuse.
            Tier::Vr => {
                Self { mesh_detail: 0.5, reflections: Reflections::PLANAR, motes: false, falling_rain: false, ..lean }
            }
        }
    }
}

/// How things near by are mirrored. Where a method finds nothing, reflection probes and the sky show.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[non_exhaustive]
pub enum Reflections {
    /// Only the sky is mirrored. On the mobile and VR tiers, so is the foot of anything that stands in the water.
    Sky,
    /// By a probe on the water under the camera, with no parallax. It is drawn again, a quarter in each frame, when the
    /// camera has moved 1 m, the wind has turned 30° or the light has changed. It is for the mobile and VR tiers.
    Probe,
    /// By rays through the picture, which can find only what is on screen.
    #[default]
    ScreenSpace,
    /// By a second camera under the water, which draws the scene again. Orthographic views use screen space instead.
    Planar {
        /// The size of its picture relative to the camera's own, from 0.05 to 2.
        resolution: f32,
        /// What it draws. `None` is what the camera does.
        layers: Option<RenderLayers>,
    },
}

impl Reflections {
    /// Planar reflections of everything, at full size.
    pub const PLANAR: Self = Self::Planar { resolution: 1.0, layers: None };
}

/// One of the water's inner values. The WGSL has the same numbers.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DebugView {
    /// The mesh's triangles, in a colour for each level of detail.
    Wireframe = 1,
    /// Red is the lean towards +X, and blue that towards +Z.
    Normals,
    /// Pale shallows and dark depths, with a line at each metre.
    Depth,
    /// The amount of foam: white from waves, and red from wakes.
    Foam,
    /// The current: its direction as hue and arrows, and its speed as brightness, up to 3 m/s.
    Flow,
    /// The wind, shown as the current is, up to twice its mean. Local gusts and rain are white.
    Wind,
    /// Blue is the sky or a probe, green a screen-space ray, red the planar mirror and yellow an overhang.
    ReflectionSource,
    /// The light on the bed.
    Caustics,
}

/// While this resource is there, each camera compiles every pipeline of the water's that it may come to need: for
/// either look, under water, in any weather, and with shores, lakes, wakes and dry places. Insert it behind a loading
/// screen, with the camera and some water, until [`FrameStats::drawn`](crate::FrameStats).
#[derive(Resource, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Resource, Default)]
#[type_path = "bevy_limpid::frame::warm_up"]
pub struct WarmUp;

pub(crate) fn check_qualities(cameras: Query<(Entity, &WaterQuality), Changed<WaterQuality>>) {
    for (entity, quality) in &cameras {
        if let Err(error) = limpid_core::OutOfRange::check("mesh_detail", quality.mesh_detail, MESH_DETAILS) {
            warn_about(entity, error.field, format_args!("its WaterQuality has a detail of 1, since {error}"));
        }
    }
}
