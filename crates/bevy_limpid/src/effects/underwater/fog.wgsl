// Draws everything that is seen through water with no surface in the way. Under MSAA it runs for each sample, so
// that no edge keeps a trace of the sky that Bevy drew behind it.

#import limpid::maths::medium::contrast_left
#import limpid::maths::numbers::HALF_LIMIT
#import limpid::shading::in_scattering::froxels::{blurred_objects, froxel_light_before}
#import limpid::shading::medium::open_water::{open_water, the_medium}
#import limpid::shading::medium::path::water_along
#import limpid::shading::scene::bindings::scene_color
#import limpid::shading::scene::classified::depths_at
#import limpid::shading::sky::bindings::SKY_DISTANCE
#import limpid::view::screen::{ray_through, unprojected}
#import limpid::view::targets::view_depth
#import limpid::view::view::view

// The pixel, this one or a neighbour, that shows the object at `depth`.
fn texel_showing(texel: vec2i, depth: f32) -> vec2i {
    var best = texel;
    var least = abs(abs(depths_at(texel).x) - depth);
    for (var i = 0; i < 9 && least > 0.03 * depth; i++) {
        let neighbour = clamp(texel + vec2(i % 3, i / 3) - 1, vec2(0), vec2i(view.viewport.zw) - 1);
        let error = abs(abs(depths_at(neighbour).x) - depth);
        if error < least {
            least = error;
            best = neighbour;
        }
    }
    return best;
}

@fragment
fn fog(
#ifdef MULTISAMPLED
    @builtin(sample_index) sample: u32,
#endif
    @builtin(position) position: vec4f,
) -> @location(0) vec4f {
#ifndef MULTISAMPLED
    let sample = 0u;
#endif
    let pixel = floor(position.xy) + 0.5 - view.viewport.xy;
    let buffer_depth = textureLoad(view_depth, vec2i(position.xy), i32(sample));
    let ray = ray_through(pixel);
    let point = select(ray.origin + SKY_DISTANCE * ray.direction, unprojected(pixel, buffer_depth), buffer_depth > 0.0);
    let path = water_along(pixel, point);
    if path.length < 1e-3 {
        discard;
    }
    let medium = the_medium();
    let open = open_water(medium, path.depth, ray.direction);
    var object = vec4(0.0, 0.0, 0.0, 1.0);
    if buffer_depth > 0.0 || path.has_left {
        let texel = texel_showing(vec2i(pixel), select(0.0, dot(point, view.forward), buffer_depth > 0.0));
        object = textureLoad(scene_color, texel, 0);
        if depths_at(texel).x >= 0.0 {
            // It is in a dry volume or beyond the water, and keeps the light that it has.
            object = vec4((object.rgb - open) * contrast_left(medium, path.length), 0.0);
        }
    }
    let radiance = open + mix(object.rgb, blurred_objects(pixel), object.a) + froxel_light_before(pixel, path.length);
    return vec4(clamp(radiance, vec3(0.0), vec3(HALF_LIMIT)), 1.0);
}
