// Copies the height clipmap to `nearby`, with the shadows that waves cast on each other.

#import limpid::fields::nearby::shared::HEIGHT_LAYER
#import limpid::gpu::frame::frame
#import limpid::gpu::shared::{INPUT, OUTPUT}
#import limpid::shading::sky::bindings::{LOW_SUN, sky}
#import limpid::surface::heights::clipmap::{clipmap_in, clipmap_place_of, clipmap_texel, clipmap_texel_of}

// The walk towards the sun takes this many steps, each this many times farther out than the last. Set by eye.
const STEPS: i32 = 14;
const STEP_GROWTH: f32 = 1.45;
// Half the width of the penumbra, as a slope. It is far wider than the sun, as light leaks through crests. Set by eye.
const PENUMBRA: f32 = 0.02;

@group(1) @binding(INPUT) var heights: texture_2d_array<f32>;
@group(1) @binding(OUTPUT) var output: texture_storage_2d_array<rgba16float, write>;

// Walks towards the first sun, and finds the least slope by which its light clears any wave on the way.
@compute @workgroup_size(8, 8, 1)
fn cast_shadows(@builtin(global_invocation_id) id: vec3u) {
    let height = textureLoad(heights, clipmap_texel_of(id), HEIGHT_LAYER, 0).r;
    let sun = sky.suns[0].direction;
    var clearance = 1e4;
    if sky.sun_count > 0u && sun.y < LOW_SUN * frame.waves.slope_deviation {
        let level = max(length(sun.xz), 1e-3);
        var distance = 1.5 * clipmap_texel(id.z);
        for (var i = 0; i < STEPS && distance * sun.y < 2.0 * frame.bodies.reach * level; i++) {
            let there = clipmap_in(heights, clipmap_place_of(id) + sun.xz / level * distance).r;
            clearance = min(clearance, sun.y / level + (height - there) / distance);
            distance *= STEP_GROWTH;
        }
    }
    textureStore(
        output, clipmap_texel_of(id), HEIGHT_LAYER, vec4(height, smoothstep(-PENUMBRA, PENUMBRA, clearance), 0.0, 0.0),
    );
}
