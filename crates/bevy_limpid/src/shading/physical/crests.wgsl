// The glow of waves that have the sun behind them. Its radiance is the sun's illuminance times `crest_lobe` times
// `crest_color`. All factors are set by eye.

#import limpid::fields::bodies::statistics::height_deviation
#import limpid::maths::fresnel::REFRACTIVE_INDEX
#import limpid::maths::medium::{Medium, phase}

// The asymmetry of the phase function, which is widened to stand for many scatterings.
const CREST_ASYMMETRY: f32 = 0.75;
// The glow starts and is full at these heights, in standard deviations of the surface.
const CREST_HEIGHTS: vec2f = vec2(-0.5, 2.5);
// The glow's brightness.
const CREST_GAIN: f32 = 1.5;

// The share of the light that enters a crest's far side and is scattered to the eye, 1/sr. `ray` is the line of sight
// under the surface, which is `height` metres above its still level.
fn crest_lobe(toward_sun: vec3f, normal: vec3f, ray: vec3f, height: f32) -> f32 {
    if dot(toward_sun.xz, ray.xz) < 0.0 {
        return 0.0;
    }
    let inside = refract(-toward_sun, normal * vec3(-1.0, 1.0, -1.0), 1.0 / REFRACTIVE_INDEX);
    let crest = smoothstep(CREST_HEIGHTS.x, CREST_HEIGHTS.y, height / max(height_deviation(), 1e-3));
    return crest * max(phase(-dot(inside, ray), CREST_ASYMMETRY) - 0.025, 0.0);
}

// What a crest scatters and does not absorb, in each colour.
fn crest_color(medium: Medium) -> vec3f {
    let thickness = 2.0 * height_deviation() + 0.3;
    return CREST_GAIN * min(medium.blurring * thickness, vec3(0.3)) * exp(-2.5 * thickness * medium.attenuation);
}
