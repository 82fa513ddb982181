// Fills the froxels under water with what shafts, shadows and lamps add to open water, from the eye outwards.

#import limpid::fields::bodies::local_water::{NO_SURF, enter}
#import limpid::gpu::shared::VOLUME_OUTPUT
#import limpid::maths::medium::{Medium, glow}
#import limpid::maths::numbers::HALF_LIMIT
#import limpid::shading::caustics::maps::{caustic, has_caustics}
#import limpid::shading::in_scattering::froxels::{froxel_range, has_shafts}
#import limpid::shading::lights::lamps::{lamp_from, lamp_unshadowed, lamps_near, toward_lamp, wet_distance}
#import limpid::shading::medium::open_water::the_medium
#import limpid::shading::shadow::{lit_at, shadow_map_at, to_entry}
#import limpid::shading::sky::bindings::sky
#import limpid::shading::sky::shared::Sun
#import limpid::view::screen::ray_through
#import limpid::view::view::view

// Strengthens the shafts, to make up for caustics that are too fine for a step to sample. Set by eye.
const SHAFT_GAIN: f32 = 2.5;
// The share of forward scattering that washes the shafts out. Set by eye.
const SHAFT_FADING: f32 = 0.3;
// The caustics are blurred over this share of a step, so that they do not alias. Set by eye.
const STEP_BLUR: f32 = 0.35;

@group(1) @binding(VOLUME_OUTPUT) var output: texture_storage_3d<rgba16float, write>;

// The sunlight at a point relative to its mean at that depth, minus 1.
fn unevenness(medium: Medium, sun: Sun, point: vec3f, depth: f32, blur: f32) -> f32 {
    let entry = point + to_entry(sun, depth);
    let path = depth / sun.refracted.y;
    var light = 1.0;
    if has_caustics() {
        light = max(
            1.0 + SHAFT_GAIN * (caustic(entry.xz + view.eye.xz, path, blur) - 1.0)
                * exp(-SHAFT_FADING * medium.blurring.g * path),
            0.0,
        );
    }
    let map = shadow_map_at(sun.light, point);
    if map.layer >= 0 {
        // Objects above the water shade the place where the light enters. Objects in it shade along the unbent ray.
        light *= lit_at(
            map,
            (entry - point) * f32(lit_at(map, sun.direction * depth / max(sun.direction.y, 0.05)) < 0.5),
        );
    }
    return light - 1.0;
}

@compute @workgroup_size(8, 8, 1)
fn march(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(output);
    if any(id.xy >= size.xy) {
        return;
    }
    let pixel = (vec2f(id.xy) + 0.5) / vec2f(size.xy) * view.viewport.zw;
    let ray = ray_through(pixel);
    enter(0u, view.eye.xz, 0.0, NO_SURF);
    let medium = the_medium();
    let range = froxel_range();
    var sum = vec3(0.0);
    textureStore(output, vec3(id.xy, 0u), vec4(0.0));
    for (var slice = 1u; slice < size.z; slice++) {
        let shares = vec2(f32(slice - 1u), f32(slice)) / f32(size.z - 1u);
        let stretch = range * shares * shares;
        let middle = 0.5 * (stretch.x + stretch.y);
        let point = ray.origin + ray.direction * middle;
        let depth = view.depth - point.y;
        let weight = exp(-medium.attenuation * stretch.x) - exp(-medium.attenuation * stretch.y);
        let count = sky.sun_count;
        for (var i = 0u; i < count && has_shafts() && depth > 0.0; i++) {
            let sun = sky.suns[i];
            let mean = sun.entering * exp(-medium.attenuation * depth / sky.mean_cosine)
                * glow(medium, dot(ray.direction, sun.refracted));
            let uneven = unevenness(medium, sun, point, depth, STEP_BLUR * (stretch.y - stretch.x));
            sum += weight * mean * uneven;
        }
        let lamps = lamps_near(pixel, point);
        for (var slot = lamps.x; slot < lamps.y; slot++) {
            let step = toward_lamp(slot, ray.origin, ray.direction, stretch, 0.5);
            let there = ray.origin + ray.direction * step.x;
            let lamp = lamp_from(slot, there);
            let fading = exp(-medium.attenuation * (step.x + wet_distance(lamp, depth)));
            let light = lamp.illuminance * lamp_unshadowed(slot, there, vec3(0.0), pixel) * f32(depth > -0.5);
            sum += step.y * medium.attenuation * fading * light * glow(medium, dot(ray.direction, lamp.direction));
        }
        textureStore(output, vec3(id.xy, slice), vec4(clamp(sum, vec3(-HALF_LIMIT), vec3(HALF_LIMIT)), 0.0));
    }
}
