// Makes the maps that `maps.wgsl` reads. It refracts a grid of rays through one cascade's waves and counts where they
// land. No ray is lost, so each map's mean is 1.

#import limpid::fields::waves::bindings::slopes
#import limpid::fields::waves::cascade::to_tiles
#import limpid::gpu::frame::frame
#import limpid::gpu::samplers::repeating
#import limpid::gpu::shared::{OUTPUT, SCRATCH}
#import limpid::maths::filters::splined
#import limpid::shading::caustics::maps::{BENDING, FIRST_CAUSTIC_CASCADE, focal_length}
#import limpid::shading::caustics::shared::CAUSTIC_TEXELS
#import limpid::shading::scene::bindings::bounds
#import limpid::view::shared::IN_AIR
#import limpid::view::view::view

// One ray's weight, in fixed point. A word holds two 16-bit counts, for its own texel and for the next along x, which
// halves the atomic additions. Each count has room for 128 rays.
const RAY: f32 = 512.0;

@group(1) @binding(SCRATCH) var<storage, read_write> counts: array<atomic<u32>>;
@group(1) @binding(OUTPUT) var output: texture_storage_2d_array<rgba16float, write>;

// Box 1 is round the scene's wet pixels.
fn is_needed() -> bool {
    return bounds.boxes[1].z > 0u || view.side != IN_AIR || frame.caustics.is_always_needed != 0u;
}

fn index_of(texel: vec2i, map: u32, plane: u32) -> u32 {
    let wrapped = vec2u(texel) % CAUSTIC_TEXELS;
    return ((map * CAUSTIC_TEXELS + wrapped.y) * CAUSTIC_TEXELS + wrapped.x) * 4u + plane;
}

@compute @workgroup_size(8, 8, 1)
fn scatter(@builtin(global_invocation_id) id: vec3u) {
    if !is_needed() {
        return;
    }
    let cascade = frame.waves.cascades[FIRST_CAUSTIC_CASCADE + id.z];
    let size = f32(CAUSTIC_TEXELS);
    let slope = splined(slopes, repeating, (vec2f(id.xy) + 0.5) / size, FIRST_CAUSTIC_CASCADE + id.z).xy;
    // Rays bend towards the crests.
    var shift = 0.5 * to_tiles(cascade, slope * BENDING * focal_length(cascade)) * size;
    for (var plane = 0u; plane < 4u; plane++) {
        let landing = vec2f(id.xy) + shift;
        let corner = vec2i(floor(landing));
        let far = fract(landing);
        let shares = vec4u(RAY * vec2(1.0 - far.x, far.x).xyxy * vec2(1.0 - far.y, far.y).xxyy + 0.5);
        atomicAdd(&counts[index_of(corner, id.z, plane)], shares.x | (shares.y << 16u));
        atomicAdd(&counts[index_of(corner + vec2(0, 1), id.z, plane)], shares.z | (shares.w << 16u));
        shift *= 2.0;
    }
}

@compute @workgroup_size(8, 8, 1)
fn gather(@builtin(global_invocation_id) id: vec3u) {
    if !is_needed() {
        return;
    }
    var light: array<f32, 4>;
    for (var plane = 0u; plane < 4u; plane++) {
        let own = atomicLoad(&counts[index_of(vec2i(id.xy), id.z, plane)]);
        let before = atomicLoad(&counts[index_of(vec2i(id.xy) - vec2(1, 0), id.z, plane)]);
        light[plane] = f32((own & 0xffffu) + (before >> 16u)) / RAY;
    }
    textureStore(output, id.xy, id.z, vec4(light[0], light[1], light[2], light[3]));
}
