// Fills the froxels in mist. Each gets the mean radiance of the mist up to it, and how thick that is relative to mist
// with no wisps.

#import limpid::fields::patterns::bindings::patterns
#import limpid::fields::patterns::shared::{LACE, PATTERN_TEXELS}
#import limpid::fields::weather::shared::MIST_TILE
#import limpid::gpu::frame::frame
#import limpid::gpu::samplers::repeating
#import limpid::gpu::shared::VOLUME_OUTPUT
#import limpid::maths::numbers::HALF_LIMIT
#import limpid::shading::lights::lamps::{lamp_from, lamp_unshadowed, lamps_near, toward_lamp}
#import limpid::shading::shadow::{lit_at, shadow_map_at}
#import limpid::shading::sky::bindings::sky
#import limpid::shading::sky::mist::{droplet_phase, mist_depth, mist_range, mist_skylight, sun_through_mist}
#import limpid::view::screen::ray_through
#import limpid::view::view::view

@group(1) @binding(VOLUME_OUTPUT) var output: texture_storage_3d<rgba16float, write>;

// The density relative to its mean. The wisps are the foam's lace, blurred and enlarged. The factors are set by eye.
fn wisps(point: vec3f, blur: f32) -> f32 {
    let uv = (point.xz + 2.0 * point.y) / MIST_TILE + frame.mist.drift;
    let lace = textureSampleLevel(patterns, repeating, uv, LACE, max(log2(blur * PATTERN_TEXELS / MIST_TILE), 2.5)).b;
    return 2.0 * lace * lace;
}

@compute @workgroup_size(8, 8, 1)
fn march(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(output);
    if any(id.xy >= size.xy) {
        return;
    }
    let pixel = (vec2f(id.xy) + 0.5) / vec2f(size.xy) * view.viewport.zw;
    let ray = ray_through(pixel);
    var light_sum = vec3(0.0);
    var weight_sum = 0.0;
    // The optical depth with the wisps, and without.
    var depths = vec2(0.0);
    for (var slice = 0u; slice < size.z; slice++) {
        let shares = vec2(max(f32(slice) - 1.0, 0.0), max(f32(slice), 0.1)) / f32(size.z - 1u);
        let stretch = mist_range() * shares * shares;
        let length = stretch.y - stretch.x;
        let start = ray.origin + ray.direction * stretch.x;
        var point = start + 0.5 * length * ray.direction;
        // The slice that meets the sea is lit as the mist just above it is.
        point.y = max(point.y, 0.1 - view.eye.y);

        var light = mist_skylight();
        let count = sky.sun_count;
        for (var i = 0u; i < count; i++) {
            let sun = sky.suns[i];
            let map = shadow_map_at(sun.light, point);
            var lit = sun_through_mist(sun.direction);
            if map.layer >= 0 {
                lit *= 0.5 * (lit_at(map, 0.25 * length * ray.direction) + lit_at(map, -0.25 * length * ray.direction));
            }
            light += sun.illuminance * lit * droplet_phase(dot(ray.direction, sun.direction));
        }
        let lamps = lamps_near(pixel, point);
        for (var slot = lamps.x; slot < lamps.y; slot++) {
            let step = toward_lamp(slot, ray.origin, ray.direction, stretch, 0.5);
            let there = ray.origin + ray.direction * step.x;
            let lamp = lamp_from(slot, there);
            let kept = exp(-mist_depth(there.y + view.eye.y, lamp.direction.y, lamp.distance))
                * f32(there.y + view.eye.y + lamp.direction.y * lamp.distance > 0.0);
            light += step.y / length * lamp.illuminance * kept * lamp_unshadowed(slot, there, vec3(0.0), pixel)
                * droplet_phase(dot(ray.direction, lamp.direction));
        }

        // The floor keeps the means defined in clear air.
        let even = max(
            mist_depth(start.y + view.eye.y, ray.direction.y, length) * f32(start.y + view.eye.y > -frame.bodies.reach),
            1e-9,
        );
        let depth = even * wisps(point + view.eye, length);
        let weight = exp(-depths.x) * depth / (1.0 + 0.5 * depth) + 1e-12;
        light_sum += weight * light;
        weight_sum += weight;
        depths += vec2(depth, even);
        textureStore(
            output, vec3(id.xy, slice), vec4(min(light_sum / weight_sum, vec3(HALF_LIMIT)), depths.x / depths.y),
        );
    }
}
