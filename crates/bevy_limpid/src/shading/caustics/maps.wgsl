// Reads the caustics. Each cascade has its own map and focal length. The cascades are independent, so the product of
// their maps still has a mean of 1.

#import limpid::fields::bodies::bindings::trochoids
#import limpid::fields::bodies::current::{copies_of, copy_of}
#import limpid::fields::bodies::local_water::{authored_gain, gain_of, trochoid_range}
#import limpid::fields::bodies::statistics::capillary_covariance
#import limpid::fields::waves::cascade::cascade_uv
#import limpid::fields::waves::shared::Cascade
#import limpid::gpu::frame::frame
#import limpid::gpu::samplers::repeating
#import limpid::maths::constants::CASCADE_COUNT
#import limpid::maths::numbers::TAU
#import limpid::shading::caustics::shared::{CAUSTIC_CASCADES, CAUSTIC_MAPS, CAUSTIC_TEXELS}

const FIRST_CAUSTIC_CASCADE: u32 = CASCADE_COUNT - CAUSTIC_CASCADES;
// Refraction turns a vertical ray by this share of the surface's slope: 1 − 1/n.
const BENDING: f32 = 0.25;
// The blur of the caustics for each metre of path, rad: from the sun's disc, and for each unit of slope deviation in
// the capillary waves and in the finer cascades. Set by eye.
const LEAST_SPREAD: f32 = 0.0035;
const CAPILLARY_SPREAD: f32 = 0.1;
const CASCADE_SPREAD: f32 = 0.04;
// A map has faded out by this mip level.
const LAST_LEVEL: f32 = 4.0;
// The greatest radius of a Gerstner wave's Poisson kernel, which would be infinitely sharp at 1. Set by eye.
const SHARPEST_PEAK: f32 = 0.7;

@group(1) @binding(CAUSTIC_MAPS) var caustics: texture_2d_array<f32>;

fn has_caustics() -> bool {
    return frame.caustics.is_on != 0u;
}

// The depth, m, at which a typical crest focuses light to a line. A map's channels are for ½, 1, 2 and 4 times this
// depth. The factors that pick the typical crest are set by eye, and the floor keeps the depth finite in a calm.
fn focal_length(cascade: Cascade) -> f32 {
    let wavenumber = TAU / (1.7 * cascade.shortest_wavelength);
    return 0.8 / (BENDING * wavenumber * sqrt(max(cascade.slope_covariance.x + cascade.slope_covariance.y, 1e-12)));
}

// The cascades' part of `caustic`, with no current.
fn focused(entry: vec2f, path: f32, blur: f32) -> f32 {
    var light = 1.0;
    // The sun's disc blurs every cascade's caustics, and so do the cascades that are finer than it.
    var spread = LEAST_SPREAD + CAPILLARY_SPREAD * sqrt(capillary_covariance().x + capillary_covariance().y);
    for (var map = i32(CAUSTIC_CASCADES) - 1; map >= 0; map--) {
        let cascade = frame.waves.cascades[FIRST_CAUSTIC_CASCADE + u32(map)];
        let gain = gain_of(FIRST_CAUSTIC_CASCADE + u32(map));
        let focus = gain * path / focal_length(cascade);
        let level = log2(max(blur, spread * path) * length(cascade.axis) * f32(CAUSTIC_TEXELS));
        spread += CASCADE_SPREAD * gain * sqrt(cascade.slope_covariance.x + cascade.slope_covariance.y);
        if focus > 0.01 && focus < 8.0 && level < LAST_LEVEL {
            let uv = cascade_uv(cascade, frame.waves.warp, entry);
            var planes = textureSampleLevel(caustics, repeating, uv, map, max(level, 0.0));
            if level < 0.7 {
                // Where light spreads out, the rays are so few that their grid shows. The next mip hides it.
                let coarser = textureSampleLevel(caustics, repeating, uv, map, 1.0);
                planes = mix(coarser, planes, smoothstep(vec4(0.6), vec4(1.2), coarser));
            }
            // Interpolates between the four depths, and fades to 1 above the first and below the last.
            let rising = saturate((focus - vec4(0.0, 0.5, 1.0, 2.0)) / vec4(0.5, 0.5, 1.0, 2.0));
            let weights = rising - vec4(rising.yzw, saturate(focus / 4.0 - 1.0));
            light *= 1.0 + dot(planes - 1.0, weights) * saturate(LAST_LEVEL - level);
        }
    }
    return light;
}

// The light `path` metres from where it entered the water, relative to its mean. `blur` is the finest detail wanted, m.
fn caustic(entry: vec2f, path: f32, blur: f32) -> f32 {
    var light = 0.0;
    for (var turn = 0u; turn < copies_of(FIRST_CAUSTIC_CASCADE); turn++) {
        let copy = copy_of(turn, copies_of(FIRST_CAUSTIC_CASCADE));
        light += copy.share * focused(entry - copy.shift, path, blur);
    }
    let count = trochoid_range().y;
    for (var i = trochoid_range().x; i < count; i++) {
        let wave = trochoids[i];
        // A Gerstner wave's light is a Poisson kernel, whose mean is 1. It sharpens down to the focal depth and then
        // fades, along a curve that is set by eye.
        let focus = BENDING * path * authored_gain(wave.wavenumber) * wave.amplitude * wave.wavenumber
            * wave.wavenumber;
        let contrast = 0.55 * focus / (1.0 + 0.1 * focus * focus * focus) * exp(-0.5 * blur * wave.wavenumber);
        let peak = min(contrast, SHARPEST_PEAK);
        let phase = wave.wavenumber * dot(wave.direction, entry) + wave.phase;
        light *= (1.0 - peak * peak) / (1.0 + peak * (peak - 2.0 * cos(phase)));
    }
    return light;
}
