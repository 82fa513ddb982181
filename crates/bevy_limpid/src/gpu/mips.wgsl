// Makes one mip level of a texture array from the next finer level.

#import limpid::gpu::shared::{INPUT, OUTPUT, REPEATING}

@group(1) @binding(INPUT) var finer: texture_2d_array<f32>;
@group(1) @binding(REPEATING) var bilinear: sampler;
@group(1) @binding(OUTPUT) var coarser: texture_storage_2d_array<rgba16float, write>;

// A [1 3 3 1] tent from four bilinear taps. A box filter would let through waves that alias and shimmer.
@compute @workgroup_size(8, 8, 1)
fn halve(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(coarser);
    if any(id.xy >= size) {
        return;
    }
    let centre = (vec2f(id.xy) + 0.5) / vec2f(size);
    let reach = 0.375 / f32(size.x);
    let sum = textureSampleLevel(finer, bilinear, centre + vec2(-reach, -reach), id.z, 0.0)
        + textureSampleLevel(finer, bilinear, centre + vec2(reach, -reach), id.z, 0.0)
        + textureSampleLevel(finer, bilinear, centre + vec2(-reach, reach), id.z, 0.0)
        + textureSampleLevel(finer, bilinear, centre + vec2(reach, reach), id.z, 0.0);
    textureStore(coarser, id.xy, id.z, sum / 4.0);
}
