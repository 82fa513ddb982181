// Reads the stylised look's maps: a normal's x and y, the caustics, and the cells of the foam.

#import limpid::fields::bodies::current::{copies_of, copy_of}
#import limpid::fields::bodies::shared::{MAP_SLOPE, Style}
#import limpid::fields::patterns::bindings::patterns
#import limpid::fields::waves::bindings::anisotropic
#import limpid::maths::constants::CASCADE_COUNT

// The share of the wind's own ripples that is added to those of the map. Set by eye.
const WIND_RIPPLE_SHARE: f32 = 0.3;

// `sides` are those of the pixel's footprint, m.
fn map_at(layer: u32, place: vec2f, sides: mat2x2f, tiling: f32, anchor: vec2f) -> vec4f {
    return textureSampleGrad(
        patterns, anisotropic, place * tiling + anchor, layer, sides[0] * tiling, sides[1] * tiling,
    );
}

// The slope that the two layers of the normal map add. A current carries them as it does the finest cascade.
fn painted_ripples(style: Style, place: vec2f, sides: mat2x2f) -> vec2f {
    var slope = vec2(0.0);
    for (var turn = 0u; turn < copies_of(CASCADE_COUNT - 1u); turn++) {
        let copy = copy_of(turn, copies_of(CASCADE_COUNT - 1u));
        for (var second = 0u; second < 2u; second++) {
            let anchor = select(style.normal_anchors.xy, style.normal_anchors.zw, second == 1u);
            let tiling = style.normal_tiling / f32(1u + second);
            let normal = (map_at(style.layer, place - copy.shift, sides, tiling, anchor).xy * 255.0 - 127.75) / 127.5;
            // The floor keeps the slope finite where the map's normal is nearly level.
            slope += copy.share * vec2(-normal.x, normal.y) * inverseSqrt(max(1.0 - dot(normal, normal), 0.1));
        }
    }
    return slope * style.normal_strength / MAP_SLOPE;
}
