// The sky as the water sees it. `shared.rs` describes `SkyLight`.

#import limpid::shading::sky::shared::{HAZE_MAP, SKY, SKY_CUBE, SKY_MAPS, SkyLight}
#import limpid::view::view::is_plain

@group(1) @binding(SKY) var<uniform> sky: SkyLight;
// The sky, and then each probe.
@group(1) @binding(SKY_MAPS) var sky_maps: texture_2d_array<f32>;
@group(1) @binding(SKY_CUBE) var sky_cube: texture_cube<f32>;
@group(1) @binding(HAZE_MAP) var haze_map: texture_2d_array<f32>;

fn sun_count() -> u32 {
    return select(sky.sun_count, min(sky.sun_count, 1u), is_plain);
}

// On level ground in the air.
fn dry_daylight() -> vec3f {
    var light = sky.irradiance;
    let count = sun_count();
    for (var i = 0u; i < count; i++) {
        light += sky.suns[i].illuminance * max(sky.suns[i].direction.y, 0.0);
    }
    return max(light, vec3(1e-12));
}
