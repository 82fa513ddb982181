//! The desktop tier's steps, in order. It shades the surface in a compute shader, once for each pixel.

use crate::effects::{cloud, mist, rainfall, spray, transparents, underwater, water_texture, waterfalls, wet_band};
use crate::fields::{nearby, occlusion, rain, ripples, waves};
use crate::shading::{caustics, passes, relight, scene, sky, wave_shadows};
use crate::surface::{heights, mesh, samples};
use crate::view::Path;

#[rustfmt::skip]
pub(super) static DESKTOP: Path = Path {
    has_compute: true,
    before_scene: &[
        waves::SYNTHESIS,
        ripples::SIMULATION,
        rain::RINGS,
        nearby::MIPS,
        water_texture::TEXTURE,
    ],
    water: &[
        sky::COMPUTED,
        cloud::GLOW,
        cloud::CLOUDS,
        heights::CLIPMAP,
        wave_shadows::CAST,
        occlusion::MAP,
        samples::MASK,
        samples::SAMPLES,
        scene::CLASSIFY,
        caustics::MAPS,
        relight::OPAQUE,
        wet_band::WET_BAND,
        underwater::FROXEL_LIGHTING,
        underwater::FOG,
        transparents::BEYOND,
        passes::COMPUTE,
        samples::PAINT,
        mesh::SHARE_DEPTH,
        mist::LIGHT,
        mist::MIST,
    ],
    foreground: &[
        transparents::NEAR,
        underwater::motes::<6000>(),
        waterfalls::SHEETS,
        waterfalls::spray::<128>(),
        spray::SPINDRIFT,
        spray::breakers::<2560>(),
        spray::SPLASHES,
        rainfall::WITH_SPLASHES,
        underwater::MENISCUS,
    ],
    shared_pass: None,
};
