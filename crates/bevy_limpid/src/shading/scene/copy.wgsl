// Copies the scene and its depth, so that the surface can read them while it is drawn over them.

#import limpid::fields::weather::mist::has_mist
#import limpid::gpu::samplers::nearest
#import limpid::maths::already_lit::share_already_lit
#import limpid::maths::numbers::HALF_LIMIT
#import limpid::shading::scene::shared::FOUND_DEPTH
#import limpid::view::screen::linear_depth
#import limpid::view::shared::IN_AIR
#import limpid::view::targets::{view_color, view_depth}
#import limpid::view::view::view

// About the least normal half float.
const LEAST_HALF: f32 = 6.2e-5;

// What `depth_search.wgsl` found.
@group(1) @binding(FOUND_DEPTH) var found_depth: texture_2d<f32>;

// Along the camera's axis, m. It is zero where there is nothing.
fn depth_at(pixel: vec2f, texel: vec2i) -> f32 {
#ifdef NO_DEPTH
    return textureLoad(found_depth, texel, 0).r;
#else
#ifdef MULTISAMPLED
    let buffer_depth = textureLoad(view_depth, texel, 0).r;
#else
    let buffer_depth = textureSampleLevel(
        view_depth, nearest, (vec2f(texel) + 0.5) / vec2f(textureDimensions(view_depth)), 0.0,
    ).r;
#endif
    if buffer_depth == 0.0 {
        return 0.0;
    }
    return linear_depth(pixel, buffer_depth);
#endif
}

@fragment
fn copy(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy + view.viewport.xy);
    let depth = depth_at(position.xy, texel);
    // Where there is nothing, only fog and mist look at the colour.
    if depth == 0.0 && view.side == IN_AIR && !has_mist() && view.has_open_sides == 0u {
        discard;
    }
    let color = textureLoad(view_color, texel, 0);
    let copied = clamp(vec4(color.rgb, depth), vec4(0.0), vec4(HALF_LIMIT));
    // A negative red marks a material that has lit itself. The floor keeps that mark on black.
    return vec4(select(copied.r, -max(copied.r, LEAST_HALF), share_already_lit(color.a) > 0.5), copied.gba);
}
