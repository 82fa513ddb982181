// Binds the sky as the water sees it. `shared.rs` describes `SkyLight`.

#import limpid::shading::sky::shared::{HAZE_MAP, SKY, SKY_CUBE, SKY_MAPS, SkyLight}
#import limpid::view::view::is_plain

// The distance that stands for the sky's, m.
const SKY_DISTANCE: f32 = 1e5;
// A cube map's texels are clamped to this, since a sun may have been saved as infinity.
const LARGEST_HALF: f32 = 65504.0;
// Waves shade each other while the sine of a sun's height is less than this many deviations of their slope. Set by eye.
const LOW_SUN: f32 = 2.5;

@group(1) @binding(SKY) var<uniform> sky: SkyLight;
// The sky, and then each probe.
@group(1) @binding(SKY_MAPS) var sky_maps: texture_2d_array<f32>;
@group(1) @binding(SKY_CUBE) var sky_cube: texture_cube<f32>;
@group(1) @binding(HAZE_MAP) var haze_map: texture_2d_array<f32>;

fn sun_count() -> u32 {
    return select(sky.sun_count, min(sky.sun_count, 1u), is_plain);
}

// The irradiance of the sky and the suns on level ground in the air. The floor lets callers divide by it.
fn dry_daylight() -> vec3f {
    var light = sky.irradiance;
    let count = sun_count();
    for (var i = 0u; i < count; i++) {
        light += sky.suns[i].illuminance * max(sky.suns[i].direction.y, 0.0);
    }
    return max(light, vec3(1e-12));
}
