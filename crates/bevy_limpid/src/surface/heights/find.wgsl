// Fills the height clipmap, which `clipmap.wgsl` reads.

#import limpid::fields::bodies::local_water::{SURF_HEIGHT, enter, gain_of}
#import limpid::fields::nearby::shared::HEIGHT_LAYER
#import limpid::fields::waves::bindings::displacement
#import limpid::fields::waves::cascade::cascade_uv
#import limpid::gpu::frame::frame
#import limpid::gpu::samplers::repeating
#import limpid::gpu::shared::OUTPUT
#import limpid::maths::constants::DISPLACING_CASCADES
#import limpid::surface::displacement::{cascade_in_mesh, displacement_at, trochoids_at}
#import limpid::surface::heights::clipmap::{clipmap_place_of, clipmap_texel, clipmap_texel_of}

@group(1) @binding(OUTPUT) var output: texture_storage_2d_array<rgba16float, write>;

// The horizontal displacement, from a quarter of the taps that `displacement_at` takes. It is good enough for a search.
fn roughly_displaced(rest: vec2f, cell: f32) -> vec2f {
    var sum = trochoids_at(rest, cell, 0u).xz;
    for (var i = 0u; i < DISPLACING_CASCADES; i++) {
        let share = cascade_in_mesh(frame.waves.cascades[i].shortest_wavelength, cell) * gain_of(i);
        if share > 0.0 {
            let uv = cascade_uv(frame.waves.cascades[i], frame.waves.warp, rest);
            let layer = frame.waves.displacement_layers.x + i;
            sum += share * textureSampleLevel(displacement, repeating, uv, layer, 0.0).xz;
        }
    }
    return sum;
}

// Waves move water sideways, so this first searches for the rest position of the water that is now at each texel.
@compute @workgroup_size(8, 8, 1)
fn find_heights(@builtin(global_invocation_id) id: vec3u) {
    let place = clipmap_place_of(id);
    let cell = clipmap_texel(id.z);
    var rest = place;
    // One read of the local water is enough: it changes fast only in the shallows, where water hardly moves sideways.
    enter(0u, place, cell, SURF_HEIGHT);
    var step = cell;
    for (var i = 0; i < 3 && step > 0.1 * cell; i++) {
        let next = place - roughly_displaced(rest, cell);
        step = distance(next, rest);
        rest = next;
    }
    textureStore(output, clipmap_texel_of(id), HEIGHT_LAYER, vec4(displacement_at(rest, cell, 0u).y));
}
