// A light's reflection, from the chance that a facet in the pixel has just the slope to mirror it (Cox and Munk 1954).

#import limpid::fields::bodies::local_water::gain_of
#import limpid::fields::bodies::statistics::slope_deviation
#import limpid::fields::waves::bindings::{anisotropic, slopes}
#import limpid::gpu::frame::frame
#import limpid::maths::constants::CASCADE_SIZE
#import limpid::maths::facets::mean_positive_part
#import limpid::maths::footprint::Footprint
#import limpid::maths::fresnel::reflectance_from_air
#import limpid::maths::numbers::TAU
#import limpid::surface::slopes::FINEST
#import limpid::view::view::{is_steady, view}

// The most of a pixel's roughness that is shown as sparkles. Set by eye.
const SPARKLE_SHARE: f32 = 0.88;
// A pixel over this much water, m², holds so many glints that they start to merge. Set by eye.
const MERGING_AREA: f32 = 0.25;
// Facets whose `squared_distance` is more than this give too little light to be worth the work.
const FARTHEST_SQUARED: f32 = 22.0;

// The square of how many standard deviations `offset` is from the mean.
fn squared_distance(offset: vec2f, covariance: vec3f) -> f32 {
    return dot(covariance.yxz, offset.xyx * offset.xyy * vec3(1.0, 1.0, -2.0)) / determinant_of(covariance);
}

// The floor keeps the density finite on glassy water.
fn determinant_of(covariance: vec3f) -> f32 {
    return max(covariance.x * covariance.y - covariance.z * covariance.z, 1e-14);
}

// Two unit Gaussians that stay in place on the water and twinkle as ripples do. They are the finest cascade's slopes,
// scaled so that its waves are a few pixels long. That scale is set by eye.
fn twinkle(pixel: Footprint) -> vec2f {
    let octave = max(log2(0.8) + 0.3 * log2(pixel.long) + 0.7 * log2(pixel.short), log2(1e-3));
    let scale = exp2(-floor(octave)) / f32(CASCADE_SIZE);
    let uv = pixel.centre * scale + 2.0 * fract(0.5 * view.anchor * scale);
    let finer = textureSampleLevel(slopes, anisotropic, uv, FINEST, 0.0).xy;
    let coarser = textureSampleLevel(slopes, anisotropic, 0.5 * uv + 0.37, FINEST, 0.0).xy;
    let slope = finer * sqrt(1.0 - fract(octave)) + coarser * sqrt(fract(octave));
    let lower = cholesky(frame.waves.cascades[FINEST].slope_covariance);
    let first = slope.x / lower.x;
    return vec2(first, (slope.y - lower.z * first) / lower.y);
}

// The Cholesky factor of a covariance: its diagonal, and then its corner. The floors are for glassy water.
fn cholesky(covariance: vec3f) -> vec3f {
    let first = sqrt(max(covariance.x, 1e-12));
    let corner = covariance.z / first;
    return vec3(first, sqrt(max(covariance.y - corner * corner, 1e-12)), corner);
}

// The reflected radiance per unit of illuminance, from a light of some angular `radius`. `facing` is from `Facets`.
fn glitter(
    toward_light: vec3f,
    radius: f32,
    eye: vec3f,
    slope: vec2f,
    roughness: vec3f,
    facing: f32,
    pixel: Footprint,
) -> f32 {
    let half_way = normalize(toward_light + eye + vec3(0.0, 1e-6, 0.0));
    // No water stands steeper than 60°.
    if half_way.y < 0.5 {
        return 0.0;
    }
    let upright = half_way.y;
    var offset = -half_way.xz / upright - slope;

    // The light's disc, as a spread of slopes: half its angle along the line of sight, and more across it when that is
    // grazing.
    let disc = radius * radius / 16.0;
    let across = vec2(-eye.z, eye.x) / max(dot(half_way, eye), 0.02);
    let smoothest = disc * (vec3(1.0, 1.0, 0.0) + across.xyx * across.xyy);
    var covariance = roughness + smoothest;
    if squared_distance(offset, covariance) > FARTHEST_SQUARED {
        return 0.0;
    }
    // Part of the roughness is drawn as one random facet, which leaves the mean as it is.
    let ripples = gain_of(FINEST) * gain_of(FINEST) * frame.waves.cascades[FINEST].slope_covariance;
    let share = SPARKLE_SHARE * saturate((ripples.x + ripples.y) * 1e4)
        / (1.0 + pixel.long * pixel.short / MERGING_AREA);
    if share > 0.05 && !is_steady() {
        let lower = cholesky(share * roughness);
        let random = twinkle(pixel);
        offset -= vec2(lower.x * random.x, lower.z * random.x + lower.y * random.y);
        covariance -= share * roughness;
    }
    let density = exp(-0.5 * squared_distance(offset, covariance)) / (TAU * sqrt(determinant_of(covariance)));

    // Waves shade each other from a low light.
    let height = max(toward_light.y + radius, 0.0);
    let lit = height / mean_positive_part(height, max(slope_deviation(), 1e-5));
    let squared = upright * upright;
    return reflectance_from_air(dot(half_way, eye)) * density * lit / (4.0 * squared * squared * max(facing, 1e-3));
}
