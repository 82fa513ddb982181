// The stylised look's caustics.

#import limpid::fields::bodies::shared::{SECOND_CAUSTICS, Style}
#import limpid::fields::patterns::bindings::patterns
#import limpid::fields::patterns::shared::PATTERN_TEXELS
#import limpid::fields::waves::bindings::anisotropic
#import limpid::shading::medium::painted::halving

// What the caustics add to a bed at a depth, m, as a share of its own light. `blur` is the finest detail wanted, m.
fn painted_caustics(style: Style, place: vec2f, depth: f32, blur: f32) -> f32 {
    let uv = place * style.caustic_tiling;
    let level = log2(max(blur * style.caustic_tiling * PATTERN_TEXELS, 1.0));
    let first = textureSampleLevel(patterns, anisotropic, uv + style.caustic_anchors.xy, style.layer, level).z;
    let second = textureSampleLevel(
        patterns, anisotropic, uv * SECOND_CAUSTICS + style.caustic_anchors.zw, style.layer, level,
    ).z;
    return style.caustic_intensity * min(first, second) * halving(depth, style.caustic_range)
        * smoothstep(0.0, max(style.caustic_shore_fade, 1e-4), depth);
}
