// Makes the maps that `heights.wgsl` reads.

#import limpid::bodies::site::{SURF_HEIGHT, enter, gain_of}
#import limpid::fields::heights::{RELIEF_TEXELS, relief_corner, relief_in, relief_quarter, relief_texel}
#import limpid::fields::nearby::RELIEF_LAYER
#import limpid::fields::sampling::cascade_uv
#import limpid::frame::bindings::{displacement, repeating, sea, sky}
#import limpid::surface::displacement::{cascade_in_mesh, displacement_at, trochoids_at}

@group(1) @binding(41) var heights: texture_2d_array<f32>;
@group(1) @binding(43) var output: texture_storage_2d_array<rgba16float, write>;

fn texel_of(id: vec3u) -> vec2u {
    return id.xy + relief_quarter(id.z) * u32(RELIEF_TEXELS);
}

fn place_of(id: vec3u) -> vec2f {
    return relief_corner(id.z) + (vec2f(id.xy) + 0.5) * relief_texel(id.z);
}

// A quarter of the taps of `displacement_at`, and good enough to search with.
fn roughly_displaced(rest: vec2f, cell: f32) -> vec2f {
    var sum = trochoids_at(rest, cell, 0u).xz;
    for (var i = 0u; i < 4u; i++) {
        let share = cascade_in_mesh(sea.cascades[i].shortest_wavelength, cell) * gain_of(i);
        if share > 0.0 {
            let uv = cascade_uv(sea.cascades[i], sea.warp, rest);
            sum += share * textureSampleLevel(displacement, repeating, uv, sea.displacement_layers.x + i, 0.0).xz;
        }
    }
    return sum;
}

// Waves move water sideways, so this first finds where the water that is now here rests.
@compute @workgroup_size(8, 8, 1)
fn find_heights(@builtin(global_invocation_id) id: vec3u) {
    let place = place_of(id);
    let cell = relief_texel(id.z);
    var rest = place;
    // Where the site changes fast, in the shallows, water hardly moves sideways.
    enter(0u, place, cell, SURF_HEIGHT);
    var step = cell;
    for (var i = 0; i < 3 && step > 0.1 * cell; i++) {
        let next = place - roughly_displaced(rest, cell);
        step = distance(next, rest);
        rest = next;
    }
    textureStore(output, texel_of(id), RELIEF_LAYER, vec4(displacement_at(rest, cell, 0u).y));
}

// Walks towards the first sun, and keeps the highest shadow that any wave on the way casts here.
@compute @workgroup_size(8, 8, 1)
fn cast_shadows(@builtin(global_invocation_id) id: vec3u) {
    let height = textureLoad(heights, texel_of(id), RELIEF_LAYER, 0).r;
    let sun = sky.suns[0].direction;
    var clearance = 1e4;
    if sky.sun_count > 0u && sun.y < 2.5 * sea.slope_deviation {
        let level = max(length(sun.xz), 1e-3);
        var distance = 1.5 * relief_texel(id.z);
        for (var i = 0; i < 14 && distance * sun.y < 2.0 * sea.reach * level; i++) {
            let there = relief_in(heights, place_of(id) + sun.xz / level * distance).r;
            clearance = min(clearance, sun.y / level + (height - there) / distance);
            distance *= 1.45;
        }
    }
    // The penumbra is far wider than the sun, as light leaks through crests. Tuned by eye.
    textureStore(output, texel_of(id), RELIEF_LAYER, vec4(height, smoothstep(-0.02, 0.02, clearance), 0.0, 0.0));
}
