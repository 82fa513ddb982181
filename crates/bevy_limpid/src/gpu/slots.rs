//! Everything that a pass can bind in its second group. The numbers are the bindings in WGSL.

use bevy::render::render_resource::binding_types::*;
use bevy::render::render_resource::*;

use super::pass::Variant;
use crate::view::targets::PIXELS_FORMAT;

/// `frame/bindings.wgsl` declares those below 40. The rest mean what the pass that declares them says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    View = 0,
    Sea = 1,
    Sky = 2,
    Trochoids = 3,
    ViewWords = 4,
    Bounds = 5,
    Repeating = 6,
    Anisotropic = 7,
    Clamping = 8,
    Displacement = 9,
    Slopes = 10,
    Patterns = 11,
    Caustics = 12,
    Nearby = 13,
    SkyMaps = 14,
    SkyCube = 15,
    HazeMap = 16,
    Ceilings = 17,
    Mask = 18,
    ViewColor = 19,
    ViewDepth = 20,
    SceneColor = 21,
    SampleDepth = 22,
    Pyramid = 23,
    Froxels = 24,
    MirrorColor = 25,
    MirrorDepth = 26,
    Layer = 27,
    Filter = 28,
    Pixels = 29,
    Footprints = 30,
    Shore = 31,
    Bodies = 32,
    Charts = 33,
    Bursts = 34,
    Nearest = 35,
    WritablePixels = 36,
    Source = 40,
    Input = 41,
    Scratch = 42,
    Output = 43,
    ColorOutput = 44,
    VolumeOutput = 46,
    List = 47,
    Drawn = 48,
    DrawnDepth = 49,
    SurfaceDepth = 50,
    FoundDepth = 51,
}

impl Slot {
    /// What every pass has without asking.
    pub const ALWAYS: [Self; 11] = [
        Self::View,
        Self::Sea,
        Self::Shore,
        Self::Bodies,
        Self::Charts,
        Self::Trochoids,
        Self::ViewWords,
        Self::Repeating,
        Self::Anisotropic,
        Self::Clamping,
        Self::Nearest,
    ];

    pub fn layout(self, variant: Variant) -> BindGroupLayoutEntryBuilder {
        use Slot::*;
        let (color, half, write) = (
            TextureSampleType::Float { filterable: true },
            TextureFormat::Rgba16Float,
            StorageTextureAccess::WriteOnly,
        );
        match self {
            Trochoids | Bodies | Bursts if variant.is_forward => uniform_buffer_sized(false, None),
            ViewWords | Charts | List if variant.is_forward => texture_2d(TextureSampleType::Uint),
            // GLSL cannot load a texel of a depth texture, but can of the same one as a plain texture.
            ViewDepth if variant.is_forward && variant.samples > 1 => {
                texture_2d_multisampled(TextureSampleType::Float { filterable: false })
            }
            ViewDepth | MirrorDepth if variant.is_forward => texture_2d(TextureSampleType::Float { filterable: false }),
            View | Sea | Shore | Sky | Bounds | Source => uniform_buffer_sized(false, None),
            Trochoids | ViewWords | Bodies | Charts | Bursts | List => storage_buffer_read_only_sized(false, None),
            Scratch => storage_buffer_sized(false, None),
            Repeating | Anisotropic | Clamping => sampler(SamplerBindingType::Filtering),
            Nearest => sampler(SamplerBindingType::NonFiltering),
            Displacement | Patterns | Slopes | Caustics | Nearby | SkyMaps | HazeMap | Ceilings | Pyramid | Input => {
                texture_2d_array(color)
            }
            SceneColor | Layer | Filter => texture_2d(color),
            Mask | Footprints | ViewColor | MirrorColor | Drawn | DrawnDepth | SurfaceDepth | FoundDepth => {
                texture_2d(TextureSampleType::Float { filterable: false })
            }
            Pixels => texture_2d_array(TextureSampleType::Uint),
            WritablePixels => texture_storage_2d_array(PIXELS_FORMAT, StorageTextureAccess::ReadWrite),
            SkyCube => texture_cube(color),
            Froxels => texture_3d(color),
            ViewDepth if variant.samples > 1 => texture_depth_2d_multisampled(),
            ViewDepth | MirrorDepth | SampleDepth => texture_depth_2d(),
            Output => texture_storage_2d_array(half, write),
            ColorOutput => texture_storage_2d(half, write),
            VolumeOutput => texture_storage_3d(half, write),
        }
    }
}
