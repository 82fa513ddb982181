//! Reduces each view's sky to one small map and a list of suns, whatever the sky is made of.

mod computed;
mod drawn;
mod probes;
mod setting;
pub(crate) mod shared;

use bevy::prelude::*;
use bevy::render::render_resource::{Buffer, BufferUsages, ShaderSize, TextureUsages};
use bevy::render::renderer::RenderDevice;

pub(crate) use computed::COMPUTED;
pub(crate) use drawn::DRAWN;

use self::setting::SkySetting;
use self::shared::{SKY_TEXELS, SkyLight};
use crate::gpu::{ShareExt, Spec, TextureArray, zeroed_buffer};
use crate::view::{AddWaterSystems, Drawn};

/// The mips of the map.
const LEVELS: u32 = 7;

/// What either step leaves for shading.
#[derive(Component, Default)]
struct SkyMaps {
    maps: Option<TextureArray>,
    haze: Option<TextureArray>,
    /// A [`SkyLight`].
    light: Option<Buffer>,
}

impl SkyMaps {
    /// Allocates the maps and the buffer, with the usages that filling them needs. Returns their size in bytes.
    fn keep(&mut self, device: &RenderDevice, layers: u32, usage: TextureUsages, light_usage: BufferUsages) -> u64 {
        let spec =
            Spec { usage, levels: LEVELS, ..Spec::computed("limpid sky", uvec3(SKY_TEXELS, SKY_TEXELS, layers)) };
        let (bytes, light_usage) = (SkyLight::SHADER_SIZE.get(), light_usage | BufferUsages::UNIFORM);
        self.light.get_or_insert_with(|| zeroed_buffer(device, "limpid sky light", bytes as usize, light_usage));
        TextureArray::keep(&mut self.maps, device, spec).bytes() + bytes
    }
}

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED)
        .keep_with::<Drawn, SkyMaps>()
        .extract_water(setting::extract)
        .add_plugins((computed::plugin, drawn::plugin));
}
