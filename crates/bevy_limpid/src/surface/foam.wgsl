// How much foam lies on a pixel. Whitecaps are born where a crest is compressed hardest, left behind as lace, and drawn
// out along the wind. Surf, rapids, wakes and edges add their own.

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::local_water::{gain_of, is_entered, local}
#import limpid::fields::foam::lace::{MEAN_LACE, pattern}
#import limpid::fields::patterns::bindings::patterns
#import limpid::fields::patterns::shared::{LACE, PATTERN_TEXELS}
#import limpid::fields::waves::bindings::anisotropic
#import limpid::fields::waves::shared::LEAST_WHITECAP_COVER
#import limpid::gpu::frame::frame
#import limpid::maths::footprint::Footprint
#import limpid::surface::slopes::{MEMORY_VARIANCE, Slopes}
#import limpid::surface::stirring::stirring
#import limpid::view::shared::ANCHOR_GRID

// These were set by eye, and so that the mean cover is Monahan's.
// The variances that soften the thresholds of breaking and of the lace that it leaves.
const BREAKING_SOFTNESS: f32 = 0.05;
const LACE_SOFTNESS: f32 = 0.1;
// Lace lies where the memory of breaking is over this share of the breaking threshold.
const LACE_THRESHOLD: f32 = 0.7;
// The most foam in that lace, and in streaks.
const LACE_AMOUNT: f32 = 0.34;
const STREAK_AMOUNT: f32 = 0.34;
// Over these winds, m/s, streaks spread until they cover the sea, as the WMO's scale has it from force 9 to 12.
const STORM_WINDS: vec2f = vec2(19.0, 34.0);

// The chance that a unit Gaussian is below x, by a logistic fit that holds to 15% three deviations out.
// The clamp keeps the exponential finite.
fn below(x: f32) -> f32 {
    let bounded = clamp(x, -6.0, 6.0);
    return 1.0 / (1.0 + exp(-bounded * (1.5976 + 0.0706 * bounded * bounded)));
}

// How much foam the wind makes, from 0 to 1, and how much of that is breaking now.
// How streaks gather behind breaking crests was set by eye.
fn whitecaps(pixel: Footprint, surface: Slopes) -> vec2f {
    if frame.whitecaps.cover < LEAST_WHITECAP_COVER {
        return vec2(0.0);
    }
    let unresolved = max(surface.breaking_unresolved, 0.0);
    let threshold = frame.whitecaps.breaking_threshold;
    let breaking = below((surface.breaking - threshold) * inverseSqrt(BREAKING_SOFTNESS + unresolved));
    let lingering = LACE_AMOUNT * below(
        (surface.memory - LACE_THRESHOLD * threshold) * inverseSqrt(LACE_SOFTNESS + MEMORY_VARIANCE * unresolved),
    );
    var streaked = 0.0;
    if frame.whitecaps.streakiness > 0.0 {
        let streak = mix(
            pattern(pixel, frame.whitecaps.streak_axes.xy, frame.whitecaps.streak_anchors.xy).a,
            pattern(pixel, frame.whitecaps.streak_axes.zw, frame.whitecaps.streak_anchors.zw).a,
            frame.whitecaps.streak_blend,
        );
        let storm = smoothstep(STORM_WINDS.x, STORM_WINDS.y, length(frame.wind.velocity));
        streaked = min(gain_of(2u), 1.0) * saturate(
            (STREAK_AMOUNT * sqrt(frame.whitecaps.streakiness) * streak + storm * (0.14 + 1.1 * streak))
                * saturate(0.35 + 0.6 * surface.memory + 0.3 * storm),
        );
    }
    return vec2(1.0 - (1.0 - breaking) * (1.0 - lingering) * (1.0 - streaked), breaking);
}

// As the surf's foam thins, it gathers in the seams between boils several metres wide. The factors are set by eye.
fn surf_foam(pixel: Footprint) -> f32 {
    let foam = local.surge.foam;
    if !is_entered() || foam == 0.0 {
        return 0.0;
    }
    let place = (pixel.centre - local.surge.drag) / ANCHOR_GRID;
    let level = max(0.5 * log2(pixel.long * pixel.short) + log2(PATTERN_TEXELS / ANCHOR_GRID), 1.0);
    let seams = textureSampleLevel(patterns, anisotropic, place, LACE, level);
    let gathered = 0.2 + 0.45 * seams.g / MEAN_LACE.g + 0.35 * seams.b / MEAN_LACE.b;
    return saturate(foam * mix(gathered, 1.0, max(foam, saturate(1.0 - 3.0 * local.depth))));
}

// All the foam, from 0 to 1, and the share that is whitecaps breaking now. `at_edges` is the foam against objects.
fn foam_amount(pixel: Footprint, surface: Slopes, at_edges: f32) -> vec2f {
    let wind = whitecaps(pixel, surface);
    let amount = 1.0 - (1.0 - wind.x) * (1.0 - at_edges) * (1.0 - local.foam) * (1.0 - surf_foam(pixel))
        * (1.0 - stirring.ripples.foam);
    return saturate(vec2(amount, wind.y) * bodies[local.body].overrides.foam);
}
