// A sliding pattern that replaces the caustics on the mobile path, which cannot make maps of them.

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::local_water::local
#import limpid::fields::bodies::statistics::slope_deviation
#import limpid::fields::patterns::bindings::patterns
#import limpid::fields::patterns::shared::{PAINTED_PATTERNS, PATTERN_TEXELS}
#import limpid::fields::waves::bindings::anisotropic
#import limpid::maths::medium::Medium
#import limpid::shading::caustics::maps::has_caustics
#import limpid::shading::sky::bindings::sky
#import limpid::view::shared::ANCHOR_GRID
#import limpid::view::view::{is_steady, view}

// Tiles in a metre, for each of the two layers. Each tile divides the anchor's grid.
const PATTERN_TILING: vec2f = vec2(26.0, 21.0) / ANCHOR_GRID;
// The mean of the darker of the two layers.
const PATTERN_MEAN: f32 = 0.235;
// The pattern has faded out at this blur, m, as the ripples in front would hide it. Set by eye against the desktop
// tier.
const BLURRIEST_PATTERN: f32 = 0.14;
// The tiles that the first and the second layer slide in one slow cycle. Whole numbers leave no jump. Set by eye.
const PATTERN_SLIDE: vec4f = vec4(23.0, 14.0, -19.0, -21.0);

// The light on a bed, relative to its mean. `blur` is the finest detail wanted, m. The factors are set by eye.
fn light_pattern(place: vec2f, depth: f32, blur: f32, medium: Medium) -> f32 {
    // Ripples need some depth to focus in, scattering washes their pattern out, and only the sun's light makes one.
    let contrast = bodies[local.body].overrides.caustics * saturate(40.0 * slope_deviation() * depth)
        * saturate(2.0 * depth)
        * exp(-(0.5 * medium.blurring.g + 0.09) * depth) * sky.suns[0].entering.g / max(sky.entering.g, 1e-12);
    if !has_caustics() || sky.sun_count == 0u || contrast < 0.02 || blur > BLURRIEST_PATTERN {
        return 1.0;
    }
    let exact = log2(max((blur + 0.004 * depth) * PATTERN_TILING.x * PATTERN_TEXELS, 1.0));
    // Mips are blended over only a quarter of each octave, so that most pixels read one.
    let level = floor(exact) + saturate(4.0 * fract(exact) - 1.0);
    let slide = select(view.slow_cycle, 0.0, is_steady()) * PATTERN_SLIDE;
    let first = textureSampleLevel(
        patterns, anisotropic, place * PATTERN_TILING.x + slide.xy, PAINTED_PATTERNS, level,
    ).z;
    let second = textureSampleLevel(
        patterns, anisotropic, place.yx * PATTERN_TILING.y + slide.zw, PAINTED_PATTERNS, level,
    ).z;
    return max(
        mix(1.0, min(first, second) / PATTERN_MEAN, 0.8 * contrast * saturate(1.0 - blur / BLURRIEST_PATTERN)), 0.0,
    );
}
