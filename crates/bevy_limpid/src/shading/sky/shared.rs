//! The light above the water, in the one form that every kind of sky is reduced to.
//! Radiance and illuminance are already multiplied by the camera's exposure.

use bevy::prelude::*;

use super::{SkyMaps, SkySetting};
use crate::gpu::{Kind, Slot, shared};

shared! {
    constants {
        /// Texels across the map of the upper sky. Each spans half a degree at the horizon.
        SKY_TEXELS: u32 = 256;
        /// As many reflection probes as Bevy gives a view.
        MOST_PROBES: usize = 8;
        /// Bevy's ten directional lights, and the sun of a cube map.
        MOST_SUNS: usize = 11;
    }
    structs {
        Sun {
            direction: Vec3,
            /// The angular radius, rad.
            radius: f32,
            /// At sea level, on a surface that faces it.
            illuminance: Vec3,
            /// Its index among Bevy's directional lights.
            light: u32,
            /// Under level water: the direction to it, and its irradiance on a level surface.
            refracted: Vec3,
            entering: Vec3,
        }
        /// Shaders fill it in.
        SkyLight {
            /// The brightest spot in the cube map.
            cube_sun: Sun,
            cube_from_world: Mat3,
            /// The cube's light above this radiance is counted in `cube_sun`.
            cube_ceiling: f32,
            /// Zero where there is no cube map.
            cube_scale: f32,
            /// The sky's irradiance on a level surface in the air, without the suns.
            irradiance: Vec3,
            sun_count: u32,
            /// The same, just under the water.
            transmitted: Vec3,
            /// All the light just under the water, suns and sky, and the mean cosine of its way down.
            entering: Vec3,
            mean_cosine: f32,
            suns: [Sun; MOST_SUNS],
        }
        /// What one map is drawn from.
        #[derive(PartialEq)]
        SkySource {
            cube_from_world: Mat3,
            /// The clear colour, where there is no other sky.
            backdrop: Vec3,
            /// Turns the cube's texels into exposed radiance. Zero where there is no cube.
            cube_scale: f32,
            /// A probe shows its cube alone, sun and all.
            is_probe: u32,
        }
        Probe {
            /// Maps positions from the eye into its box, which is 1 wide and centred on the origin.
            box_from_eye: Mat4,
            falloff: Vec3,
            /// Half the size of what it shows, in the same units. Zero where that is far away.
            walls: Vec3,
            centre: Vec3,
        }
        Probes as frame.probes {
            /// The largest first.
            list: [Probe; MOST_PROBES],
            count: u32,
        }
    }
    slots {
        SKY = Slot::new(2, Kind::Uniform, |_, view| Some(view.get::<SkyMaps>()?.light.as_ref()?.as_entire_binding()));
        /// The sky, and then each probe.
        SKY_MAPS = Slot::new(14, Kind::Array, |_, view| Some(view.get::<SkyMaps>()?.maps.as_ref()?.binding()));
        SKY_CUBE = Slot::new(15, Kind::Cube, |world, view| view.get::<SkySetting>()?.cube?.binding(world));
        HAZE_MAP = Slot::new(16, Kind::Array, |_, view| Some(view.get::<SkyMaps>()?.haze.as_ref()?.binding()))
            .only_if(|variant| variant.has_atmosphere && variant.has_compute);
        /// On the mobile path: the upper sky, and the objects that hide it, premultiplied.
        BARE_SKY = Slot::own(60, Kind::Texture);
        SKY_OBJECTS = Slot::own(61, Kind::Texture);
    }
}

/// What a pass needs to reflect the sky. Some GPUs allow a stage only 16 textures, so the cube and the haze are never
/// both bound.
pub(crate) const REFLECTED_SKY: &[Slot] =
    &[SKY, SKY_MAPS, HAZE_MAP, SKY_CUBE.only_if(|variant| !variant.has_atmosphere && variant.has_compute)];
