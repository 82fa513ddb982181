// Shades each pixel of the surface once. In a fragment shader the same work would be done again for every triangle
// that touches the pixel, and the mesh's triangles are only a few pixels big.

#import limpid::frame::bindings::{surface_samples, view}
#import limpid::light::haze::through_air
#import limpid::light::top::shade_top
#import limpid::light::underside::shade_underside
#import limpid::surface::samples::{Sample, depth_in, unpacked}
#import limpid::survey::scene::depths_at

// Just under the largest half float.
const BRIGHTEST: f32 = 60000.0;

// Radiance. Alpha is 0 where the water is hidden, and nothing is written where there is none.
@group(1) @binding(44) var output: texture_storage_2d<rgba16float, write>;

fn words_at(texel: vec2u) -> vec4u {
    if any(vec2f(texel) >= view.viewport.zw) {
        return vec4(0u);
    }
    return textureLoad(surface_samples, texel + vec2u(view.viewport.xy), 0);
}

// Whether something solid covers the water in the whole of the pixel.
fn is_hidden(texel: vec2u, sample: Sample) -> bool {
    let back = depths_at(vec2i(texel)).y;
    return back > 0.0 && dot(sample.point, view.forward) - sample.footprint.long > back;
}

fn store(texel: vec2u, radiance: vec3f) {
    textureStore(output, texel, vec4(clamp(radiance, vec3(0.0), vec3(BRIGHTEST)), 1.0));
}

@compute @workgroup_size(8, 8, 1)
fn top(@builtin(global_invocation_id) id: vec3u) {
    let words = words_at(id.xy);
    if depth_in(words) > 0.0 {
        let pixel = vec2f(id.xy) + 0.5;
        let sample = unpacked(words, pixel);
        if is_hidden(id.xy, sample) {
            textureStore(output, id.xy, vec4(0.0));
        } else {
            store(id.xy, through_air(shade_top(sample.footprint, sample.cell, sample.point, pixel), sample.point));
        }
    }
}

@compute @workgroup_size(8, 8, 1)
fn underside(@builtin(global_invocation_id) id: vec3u) {
    let words = words_at(id.xy);
    if depth_in(words) < 0.0 {
        let pixel = vec2f(id.xy) + 0.5;
        let sample = unpacked(words, pixel);
        if is_hidden(id.xy, sample) {
            textureStore(output, id.xy, vec4(0.0));
        } else {
            store(id.xy, shade_underside(sample.footprint, sample.cell, sample.point, pixel));
        }
    }
}
