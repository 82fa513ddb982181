// Copies the height clipmap to `nearby`, with the shadows that waves cast on each other.

#import limpid::fields::nearby::shared::HEIGHT_LAYER
#import limpid::gpu::frame::frame
#import limpid::gpu::shared::{INPUT, OUTPUT}
#import limpid::shading::sky::bindings::sky
#import limpid::surface::heights::clipmap::{clipmap_in, clipmap_place_of, clipmap_texel, clipmap_texel_of}

@group(1) @binding(INPUT) var heights: texture_2d_array<f32>;
@group(1) @binding(OUTPUT) var output: texture_storage_2d_array<rgba16float, write>;

// Walks towards the first sun, and keeps the highest shadow that any wave on the way casts here.
@compute @workgroup_size(8, 8, 1)
fn cast_shadows(@builtin(global_invocation_id) id: vec3u) {
    let height = textureLoad(heights, clipmap_texel_of(id), HEIGHT_LAYER, 0).r;
    let sun = sky.suns[0].direction;
    var clearance = 1e4;
    if sky.sun_count > 0u && sun.y < 2.5 * frame.waves.slope_deviation {
        let level = max(length(sun.xz), 1e-3);
        var distance = 1.5 * clipmap_texel(id.z);
        for (var i = 0; i < 14 && distance * sun.y < 2.0 * frame.bodies.reach * level; i++) {
            let there = clipmap_in(heights, clipmap_place_of(id) + sun.xz / level * distance).r;
            clearance = min(clearance, sun.y / level + (height - there) / distance);
            distance *= 1.45;
        }
    }
    // The penumbra is far wider than the sun, as light leaks through crests. Tuned by eye.
    textureStore(output, clipmap_texel_of(id), HEIGHT_LAYER, vec4(height, smoothstep(-0.02, 0.02, clearance), 0.0, 0.0));
}
