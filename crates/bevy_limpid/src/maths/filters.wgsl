// Ways to read a texture more smoothly than a bilinear tap does.

// An anisotropic read for a pixel whose `sides` are in texture coordinates, and whose longer side spans `texels_long`.
// A read with gradients is slow, so compute shaders skip it under one texel. In a fragment shader the branch costs more
// than it saves.
fn filtered_to(
    field: texture_2d_array<f32>, stretching: sampler, uv: vec2f, layer: u32, sides: mat2x2f, texels_long: f32,
) -> vec4f {
#ifndef MOBILE
    if texels_long < 1.0 {
        return textureSampleLevel(field, stretching, uv, layer, 0.0);
    }
#endif
    return textureSampleGrad(field, stretching, uv, layer, sides[0], sides[1]);
}

// A cubic B-spline as two bilinear taps along each axis (Sigg and Hadwiger 2005), at `t` of the way from one texel to
// the next. The columns are the far tap's weight, and each tap's distance from the first of those texels.
fn spline_taps(t: vec2f) -> mat3x2f {
    let s = 1.0 - t;
    let first = s * s * s / 6.0;
    let last = t * t * t / 6.0;
    let near_weight = first + 2.0 / 3.0 + t * t * (0.5 * t - 1.0);
    let far_weight = 1.0 - near_weight;
    return mat3x2(far_weight, -first / near_weight, 1.0 + last / far_weight);
}

fn splined(field: texture_2d_array<f32>, bilinear: sampler, uv: vec2f, layer: u32) -> vec4f {
    let texels = f32(textureDimensions(field).x);
    let texel = uv * texels - 0.5;
    let corner = floor(texel);
    let taps = spline_taps(texel - corner);
    let far_weight = taps[0];
    let near = (corner + 0.5 + taps[1]) / texels;
    let far = (corner + 0.5 + taps[2]) / texels;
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
