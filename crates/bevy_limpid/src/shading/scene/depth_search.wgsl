// One layer of the search that `depth_search.rs` describes. An estimate is the middle of a span of depths, m.

#import limpid::shading::scene::shared::{FOUND_DEPTH, SEARCH_LAYERS, SEARCH_PASSES}
#import limpid::view::screen::point_at
#import limpid::view::view::view

// The search starts at 2 to the first power, m, and spans so many octaves: from 12 cm to 4 km.
const NEAREST_OCTAVE: f32 = -3.0;
const OCTAVES: f32 = 15.0;

@group(1) @binding(FOUND_DEPTH) var last_estimate: texture_2d<f32>;

struct Layer {
    @location(0) estimate: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn narrow(@builtin(position) position: vec4f, @location(0) @interpolate(flat) instance: u32) -> Layer {
    let step = OCTAVES / pow(f32(SEARCH_LAYERS), f32(instance / SEARCH_LAYERS + 1u));
    var middle = NEAREST_OCTAVE + 0.5 * OCTAVES;
    if instance >= SEARCH_LAYERS {
        middle = log2(textureLoad(last_estimate, vec2i(position.xy), 0).r);
    }
    // A layer passes the depth test if the object is beyond it, so the farthest that passes is drawn last.
    let layer = instance % SEARCH_LAYERS;
    let near_end = middle + step * (f32(layer) - 0.5 * f32(SEARCH_LAYERS));
    let clip = view.clip_from_eye * vec4(point_at(position.xy - view.viewport.xy, exp2(near_end)), 1.0);
    // What is beyond the range counts as empty, for which the last pass writes a zero.
    let is_nothing = instance >= (SEARCH_PASSES - 1u) * SEARCH_LAYERS && middle > NEAREST_OCTAVE + OCTAVES - 0.05;
    let estimate = select(exp2(near_end + 0.5 * step), 0.0, is_nothing);
    return Layer(vec4(estimate), select(saturate(clip.z / clip.w), 1.0, layer == 0u));
}
