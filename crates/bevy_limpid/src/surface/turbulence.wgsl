// The boils and ripples that running water makes with no wind. They only tilt the normals. Every factor here was set by
// eye.

#import limpid::fields::bodies::current::copy_of
#import limpid::fields::bodies::local_water::local
#import limpid::fields::patterns::bindings::patterns
#import limpid::fields::patterns::shared::FROTH
#import limpid::fields::waves::bindings::anisotropic
#import limpid::gpu::frame::frame
#import limpid::maths::constants::GRAVITY
#import limpid::maths::footprint::Footprint
#import limpid::view::shared::ANCHOR_GRID

// The patterns of the boils, which the current carries, and of the wrinkles that stand on the bed repeat over these many
// metres, which divide the anchor's grid.
const BOIL_TILE: f32 = ANCHOR_GRID / 2.0;
const WRINKLE_TILE: f32 = ANCHOR_GRID / 5.0;
// The boils' steepness for each m/s of current up to the fastest that counts, and where foam covers all.
const STEEPNESS_PER_FLOW: f32 = 0.16;
const FASTEST_FLOW: f32 = 3.0;
const STEEPNESS_IN_FOAM: f32 = 0.5;
// The same in the surf, and the size at which its pattern repeats, m.
const STEEPNESS_IN_SURF: f32 = 0.55;
const CHURN_TILE: f32 = ANCHOR_GRID / 3.0;
// The wrinkles' steepness at a Froude number of 1.
const WRINKLE_STEEPNESS: f32 = 0.35;
// The variance of the froth pattern's slopes along one axis, of which this share of a tile is the typical wavelength.
const PATTERN_VARIANCE: f32 = 0.04;
const PATTERN_WAVELENGTH: f32 = 0.02;

struct Turbulence {
    slope: vec2f,
    // The slope's variance along any one direction: the part that is drawn, and the part within the pixel.
    variances: vec2f,
}

fn froth_slope(pixel: Footprint, shift: vec2f, tile: f32, variety: f32) -> vec2f {
    let uv = (pixel.centre - shift) / tile + fract(variety * vec2(0.375, 0.609375));
    return textureSampleGrad(patterns, anisotropic, uv, FROTH, pixel.across / tile, pixel.down / tile).rg - 0.5;
}

fn turbulence_in(pixel: Footprint) -> Turbulence {
    let speed = length(local.flow);
    // Water that speeds up is drawn out smooth, as in the tongue above a drop.
    let drawn_out = saturate(1.0 + 3.0 * dot(local.level_slope, local.flow) / (speed + 0.1));
    let boiling = STEEPNESS_PER_FLOW * min(speed, FASTEST_FLOW) * mix(0.35, 1.0, drawn_out)
        + STEEPNESS_IN_FOAM * sqrt(saturate(local.foam));
    var slope = vec2(0.0);
    for (var index = 0u; index < 2u; index++) {
        let copy = copy_of(index, 2u);
        let variety = 2.0 * floor(frame.bodies.flow_cycles + 0.5 * f32(index)) + f32(index);
        slope += sqrt(copy.share) * froth_slope(pixel, copy.shift, BOIL_TILE, variety);
    }
    // Wrinkles have their crests across the current, and sway as the boils go through them.
    let heading = local.flow / (speed + 1e-3);
    let froude = saturate(speed * inverseSqrt(GRAVITY * max(local.depth, 0.05)));
    let wrinkled = WRINKLE_STEEPNESS * froude * saturate(speed) * saturate(0.15 + 5.0 * length(slope + local.level_slope));
    let wrinkles = froth_slope(pixel, 0.25 * slope, WRINKLE_TILE, 0.0);
    slope = boiling * slope - wrinkled * mix(wrinkles, heading * dot(wrinkles, heading), 0.7);

    let variance = PATTERN_VARIANCE * (boiling * boiling + 0.5 * wrinkled * wrinkled);
    let resolved = 1.0 / (1.0 + pixel.long * pixel.short / (PATTERN_WAVELENGTH * PATTERN_WAVELENGTH * BOIL_TILE * BOIL_TILE));
    return Turbulence(slope, variance * vec2(resolved, 1.0 - resolved));
}

// The slope of the lumps that broken waves leave behind them, which their foam rides on.
fn churn_in(pixel: Footprint) -> vec2f {
    let steepness = STEEPNESS_IN_SURF * saturate(6.0 * local.surge.foam) * saturate(2.0 * local.depth - 0.3);
    if steepness == 0.0 {
        return vec2(0.0);
    }
    return steepness * froth_slope(pixel, local.surge.drag, CHURN_TILE, 0.0);
}
