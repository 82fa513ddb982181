// Makes a view's map of the upper sky and its `SkyLight` in fragment shaders, for the mobile path. Unlike in
// `computed.wgsl`, a cube map's own sun stays in the map, so it gives glare but no glitter.

#import limpid::gpu::samplers::clamping
#import limpid::maths::sky::sky_map_direction
#import limpid::shading::mirror::mirror::seen_by_mirror
#import limpid::shading::sky::shared::{BARE_SKY, SKY_OBJECTS, SKY_TEXELS, Sun}
#import limpid::shading::sky::source::{cube_radiance, gathered_light, irradiance_share, sky_with_cube, source}

@group(1) @binding(BARE_SKY) var bare_sky: texture_2d<f32>;
@group(1) @binding(SKY_OBJECTS) var sky_objects: texture_2d<f32>;

@fragment
fn draw_sky(@builtin(position) position: vec4f) -> @location(0) vec4f {
    var cube = vec3(0.0);
    for (var i = 0; i < 4 && source.cube_scale > 0.0; i++) {
        cube += 0.25 * cube_radiance(
            sky_map_direction((position.xy - 0.25 + 0.5 * vec2f(vec2(i % 2, i / 2))) / f32(SKY_TEXELS)),
        );
    }
    return vec4(sky_with_cube(position.xy, f32(SKY_TEXELS), cube), 1.0);
}

// Lays what the mirror camera saw over its part of the map.
@fragment
fn draw_face(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let objects = seen_by_mirror(sky_map_direction(position.xy / f32(SKY_TEXELS)));
    if objects.a < 0.0 {
        discard;
    }
    return objects;
}

// Makes one mip directly from `bare_sky` and `sky_objects`, since WebGL2 cannot read a texture that it draws to.
@fragment
fn blur(@builtin(position) position: vec4f, @location(0) @interpolate(flat) level: u32) -> @location(0) vec4f {
    let width = exp2(f32(level));
    // A tent filter, from bilinear taps that skip no texel.
    let taps = i32(width);
    var sum = vec4(0.0);
    for (var i = 0; i < taps * taps; i++) {
        let offset = 2.0 * vec2f(vec2(i % taps, i / taps)) + 1.0 - width;
        let uv = (position.xy * width + offset) / f32(SKY_TEXELS);
        let objects = textureSampleLevel(sky_objects, clamping, uv, 0.0);
        let weights = 1.0 - abs(offset) / width;
        sum += weights.x * weights.y * vec4(
            objects.rgb + (1.0 - objects.a) * textureSampleLevel(bare_sky, clamping, uv, 0.0).rgb, 1.0,
        );
    }
    return sum / sum.a;
}

// Each texel holds four words of the `SkyLight`, as a uniform buffer lays it out.
@fragment
fn sum_light(@builtin(position) position: vec4f) -> @location(0) vec4u {
    var light = gathered_light(irradiance_share(0u, 1u), Sun());
    let index = u32(position.x);
    if index == 8u {
        return vec4(bitcast<vec3u>(light.irradiance), light.sun_count);
    }
    var words = vec4(0.0);
    if index == 9u {
        words = vec4(light.transmitted, 0.0);
    } else if index == 10u {
        words = vec4(light.entering, light.mean_cosine);
    } else if index > 10u && index < 11u + 4u * light.sun_count {
        let sun = light.suns[(index - 11u) / 4u];
        var rows = mat4x4(
            vec4(sun.direction, sun.radius),
            vec4(sun.illuminance, 0.0),
            vec4(sun.refracted, 0.0),
            vec4(sun.entering, 0.0),
        );
        words = rows[(index - 11u) % 4u];
    }
    return bitcast<vec4u>(words);
}
