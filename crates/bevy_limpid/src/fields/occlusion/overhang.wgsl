// Reads the overhead occlusion map, to find how much sky and rain the overhangs block, on screen or off it.
// The filter widths and tolerances were set by eye.

#import limpid::fields::occlusion::shared::{OCCLUSION_MAP, OCCLUSION_SPAN, OCCLUSION_TEXELS}
#import limpid::gpu::frame::frame
#import limpid::gpu::samplers::clamping
#import limpid::view::view::view

// The side of a texel, m.
const OCCLUSION_TEXEL: f32 = OCCLUSION_SPAN / f32(OCCLUSION_TEXELS);
// A ray looks for overhangs between these heights above its origin, m. Set by eye.
const SEARCH_HEIGHTS: vec2f = vec2(0.75, 30.0);
// The most of the sky's light that overhangs block. Set by eye.
const MOST_BLOCKED: f32 = 0.9;

@group(1) @binding(OCCLUSION_MAP) var occlusion_map: texture_2d_array<f32>;

fn has_occlusion() -> bool {
    return frame.occlusion.is_on != 0u;
}

// The share of a patch `width` metres wide that has an overhang, and that overhang's mean height, m.
fn occluder_over(place: vec2f, width: f32) -> vec2f {
#ifdef MOBILE
    return vec2(0.0);
#else
    let offset = (place - frame.occlusion.centre) / OCCLUSION_SPAN;
    let mip = log2(max(width / OCCLUSION_TEXEL, 1.0));
    let texel = textureSampleLevel(occlusion_map, clamping, offset + 0.5, 0, mip).rg;
    let fade = saturate(10.0 - 20.0 * max(abs(offset.x), abs(offset.y)));
    return vec2(texel.r * fade, texel.g / max(texel.r, 1e-7));
#endif
}

// The share of a cone of rays that meets an overhang. Each step looks for one in an octave of heights.
// The floors on `ray.y` keep a level ray's run finite.
fn overhang_along(from_eye: vec3f, ray: vec3f, spread: f32) -> f32 {
    let origin = from_eye + view.eye;
    let run = ray.xz / max(ray.y, 0.01);
    var hidden = 0.0;
    for (var rise = SEARCH_HEIGHTS.x; rise < SEARCH_HEIGHTS.y && rise * length(run) < OCCLUSION_SPAN; rise *= 2.0) {
        let near = occluder_over(origin.xz + run * rise, 0.7 * rise * length(run));
        if near.x > 0.0 {
            var height = near.y - origin.y;
            let guess = occluder_over(origin.xz + run * height, 0.1 * height * length(run));
            height = select(height, guess.y - origin.y, guess.x > 0.0);
            let width = 2.0 * spread * height / max(ray.y, 0.01);
            let there = occluder_over(origin.xz + run * height, width);
            let is_met = height > 0.0 && abs(there.y - origin.y - height) < 0.1 + 0.5 * width + 0.02 * height;
            // On glassy water the edge shrinks by a texel, so that it stays inside the overhang's sharp reflection.
            hidden = max(hidden, f32(is_met) * mix(smoothstep(0.85, 1.0, there.x), there.x, saturate(width)));
        }
    }
    return hidden;
}

// The share of the sky's light that reaches a point. Overhangs count out to a radius about equal to their height.
fn open_sky(from_eye: vec3f) -> f32 {
    let point = from_eye + view.eye;
    let height = occluder_over(point.xz, 8.0).y - point.y;
    return 1.0 - MOST_BLOCKED * occluder_over(point.xz, 2.0 * max(height, 0.5)).x * f32(height > 0.0);
}

// The share of the rain that overhangs keep off a point.
fn shelter_at(from_eye: vec3f) -> f32 {
    if !has_occlusion() {
        return 0.0;
    }
    let point = from_eye + view.eye;
    let occluder = occluder_over(point.xz, 0.4);
    return occluder.x * f32(occluder.y > point.y);
}
