// Where and how to read a cascade. The twin of `limpid_core`'s `waves/cascade.rs` and `query/grid.rs`.

const TEXELS: f32 = 128.0;

// Three slow shears that keep copies of a tile from matching, in tiles.
struct Warp {
    cycles_u: vec3f,
    cycles_v: vec3f,
    shift_u: vec3f,
    shift_v: vec3f,
}

// A cascade as one view sees it. Positions are measured from an anchor near the camera.
struct Cascade {
    // The tile's first axis in world (x, z), in tiles per metre.
    axis: vec2f,
    // The anchor's place in its tile.
    anchor: vec2f,
    // The phase of each shear at the anchor, in cycles.
    warp_phases: vec3f,
    warp: f32,
    // Variance of the slope along x, along z, and their covariance.
    slope_covariance: vec3f,
    // Metres.
    shortest_wavelength: f32,
    // This cascade's part in breaking: per unit of squeeze, and per standard deviation of it.
    breaking_per_squeeze: f32,
    breaking_share: f32,
    // Nonzero where slopes are read with a cubic spline.
    is_splined: u32,
}

fn to_tiles(cascade: Cascade, offset: vec2f) -> vec2f {
    return vec2(dot(cascade.axis, offset), cascade.axis.x * offset.y - cascade.axis.y * offset.x);
}

fn warp_shift(warp: Warp, phases: vec3f) -> vec2f {
    let triangle = abs(fract(phases) * 2.0 - 1.0);
    let wave = triangle * triangle * (6.0 - 4.0 * triangle) - 1.0;
    return vec2(dot(warp.shift_u, wave), dot(warp.shift_v, wave));
}

// The texture coordinate of the water that rests at `rest`, m from the anchor.
fn cascade_uv(cascade: Cascade, warp: Warp, rest: vec2f) -> vec2f {
    let tile = to_tiles(cascade, rest);
    let phases = cascade.warp_phases + warp.cycles_u * tile.x + warp.cycles_v * tile.y;
    return cascade.anchor + 0.5 / TEXELS + tile + cascade.warp * warp_shift(warp, phases);
}

// A read that is filtered to a pixel with these `sides`, in tiles. Gradients are slow, and of no use where the pixel's
// longer side spans less than one of the texels. In a fragment shader, though, the branch costs more than it saves.
fn filtered_to(field: texture_2d_array<f32>, stretching: sampler, uv: vec2f, layer: u32, sides: mat2x2f, texels_long: f32) -> vec4f {
#ifndef FORWARD
    if texels_long < 1.0 {
        return textureSampleLevel(field, stretching, uv, layer, 0.0);
    }
#endif
    return textureSampleGrad(field, stretching, uv, layer, sides[0], sides[1]);
}

// A cubic B-spline as four bilinear taps (Sigg and Hadwiger 2005).
fn splined(field: texture_2d_array<f32>, bilinear: sampler, uv: vec2f, layer: u32) -> vec4f {
    let texels = f32(textureDimensions(field).x);
    let texel = uv * texels - 0.5;
    let corner = floor(texel);
    let t = texel - corner;
    let s = 1.0 - t;
    let first = s * s * s / 6.0;
    let last = t * t * t / 6.0;
    let near_weight = first + 2.0 / 3.0 + t * t * (0.5 * t - 1.0);
    let far_weight = 1.0 - near_weight;
    let near = (corner + 0.5 - first / near_weight) / texels;
    let far = (corner + 1.5 + last / far_weight) / texels;
    let near_row = mix(
        textureSampleLevel(field, bilinear, near, layer, 0.0),
        textureSampleLevel(field, bilinear, vec2(far.x, near.y), layer, 0.0),
        far_weight.x,
    );
    let far_row = mix(
        textureSampleLevel(field, bilinear, vec2(near.x, far.y), layer, 0.0),
        textureSampleLevel(field, bilinear, far, layer, 0.0),
        far_weight.x,
    );
    return mix(near_row, far_row, far_weight.y);
}
