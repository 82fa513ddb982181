//! The mobile and VR tiers' steps, in order. They copy the scene, and then shade the surface as they draw it.
//!
//! They keep within WebGL2: no compute shaders, no storage buffers, and one sampler for each texture.

use crate::effects::{cloud, rainfall, spray, transparents, underwater, water_texture, waterfalls};
use crate::fields::{ripples, waves};
use crate::shading::{passes, scene, sky};
use crate::surface::mesh;
use crate::view::Path;

#[rustfmt::skip]
pub(super) static MOBILE: Path = Path {
    has_compute: false,
    before_scene: &[
        // The CPU makes the waves, unless a desktop view is there too.
        waves::SYNTHESIS,
        ripples::RINGS,
        water_texture::TEXTURE,
    ],
    water: &[
        sky::DRAWN,
        transparents::BEYOND,
        scene::DEPTH_SEARCH,
        scene::COPY,
        cloud::CLOUDS,
        underwater::SIMPLE_FOG,
        passes::RASTER,
        underwater::motes::<1500>(),
        waterfalls::SHEETS,
        waterfalls::spray::<48>(),
        spray::breakers::<768>(),
        spray::SPLASHES,
        rainfall::STREAKS_ALONE,
        mesh::SHARE_DEPTH,
    ],
    foreground: &[
        transparents::NEAR,
    ],
    // A tiled GPU pays for each render pass.
    shared_pass: Some("limpid_surface"),
};
