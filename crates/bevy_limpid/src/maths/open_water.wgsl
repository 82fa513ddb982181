// The radiance of water with nothing in it, from the light that enters it (Duntley 1963).

#import limpid::maths::fresnel::REFRACTIVE_INDEX
#import limpid::maths::medium::{Medium, deep_reflectance, glow, phase}
#import limpid::maths::numbers::PI

// The cosine of the edge of Snell's window.
const WINDOW_COSINE: f32 = 0.6612;
// Scattering blurs that edge by this much each way, in cosine. Set by eye.
const WINDOW_BLUR: f32 = 0.2;
// The gain of a sun's blurred image, and the asymmetry that sets its width. Set by eye.
const BLURRED_SUN_GAIN: f32 = 0.6;
const BLURRED_SUN_ASYMMETRY: f32 = 0.88;

// The share of the daylight that reaches a depth, m. `mean_cosine` is of the light's angle from the vertical.
fn daylight_share(medium: Medium, depth: f32, mean_cosine: f32) -> vec3f {
    return exp(-medium.attenuation * max(depth, 0.0) / mean_cosine);
}

// The radiance of deep water along a ray that descends by this cosine, per unit of the irradiance under the surface.
fn upwelling_share(medium: Medium, descent: f32, mean_cosine: f32) -> vec3f {
    return deep_reflectance(medium) * (mean_cosine + 1.0) / (mean_cosine + descent);
}

// The sky in Snell's window as scattering blurs it, per unit of the sky's irradiance under the surface.
fn blurred_window(ray: vec3f) -> f32 {
    return smoothstep(WINDOW_COSINE - WINDOW_BLUR, WINDOW_COSINE + WINDOW_BLUR, ray.y)
        * REFRACTIVE_INDEX * REFRACTIVE_INDEX / PI;
}

// The same for a sun, whose direction under water is `refracted`. The fade towards level rays is set by eye.
fn blurred_sun(ray: vec3f, refracted: vec3f) -> f32 {
    return BLURRED_SUN_GAIN / refracted.y * phase(dot(ray, refracted), BLURRED_SUN_ASYMMETRY) * saturate(3.0 * ray.y);
}

// Skylight comes from all over the window, so its lobe is taken about a point between the zenith and the ray.
// The factors are set by eye.
fn skylight_glow(medium: Medium, ray: vec3f) -> vec3f {
    return glow(medium, min(ray.y + 0.3 * (1.0 - ray.y * ray.y), 0.75));
}

// A ray that climbs by less than this sine is taken never to reach the surface.
const LEVEL_RISE: f32 = 1e-3;

// The in-scattering along a ray that starts at a depth, m, per unit of the glow just under the surface. `rise` is the
// ray's y.
fn gathered_glow(medium: Medium, depth: f32, rise: f32, mean_cosine: f32) -> vec3f {
    let here = daylight_share(medium, depth, mean_cosine);
    // The net rate at which the glow's contribution fades along the ray, in units of the attenuation: 1 for the way to
    // the eye, less what the daylight gains. The `select` prevents division by zero where the two cancel.
    let difference = 1.0 - rise / mean_cosine;
    let rate = select(difference, 0.01, abs(difference) < 0.01);
    if rise < LEVEL_RISE {
        return here / rate;
    }
    return (here - exp(-medium.attenuation * max(depth, 0.0) * (1.0 / mean_cosine + rate / rise))) / rate;
}
