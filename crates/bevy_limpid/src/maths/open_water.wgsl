// The radiance of water with nothing in it, from the light that enters it (Duntley 1963).

#import limpid::maths::fresnel::REFRACTIVE_INDEX
#import limpid::maths::medium::{Medium, deep_reflectance, glow, phase}
#import limpid::maths::numbers::PI

// The cosine of the edge of Snell's window.
const WINDOW_COSINE: f32 = 0.6612;

// The share of the daylight that reaches a depth, m. `mean_cosine` is that of its way down.
fn daylight_share(medium: Medium, depth: f32, mean_cosine: f32) -> vec3f {
    return exp(-medium.attenuation * max(depth, 0.0) / mean_cosine);
}

// The radiance of deep water along a ray that descends by this cosine, per unit of the irradiance under the surface.
fn upwelling_share(medium: Medium, descent: f32, mean_cosine: f32) -> vec3f {
    return deep_reflectance(medium) * (mean_cosine + 1.0) / (mean_cosine + descent);
}

// The sky in Snell's window as scattering blurs it, per unit of the sky's irradiance under the surface.
fn blurred_window(ray: vec3f) -> f32 {
    return smoothstep(WINDOW_COSINE - 0.2, WINDOW_COSINE + 0.2, ray.y) * REFRACTIVE_INDEX * REFRACTIVE_INDEX / PI;
}

// Likewise a sun, whose direction under water is `refracted`. Its width and gain are set by eye.
fn blurred_sun(ray: vec3f, refracted: vec3f) -> f32 {
    return 0.6 / refracted.y * phase(dot(ray, refracted), 0.88) * saturate(3.0 * ray.y);
}

// Skylight comes from all over the window, so its lobe is taken about a point between the zenith and the ray.
fn skylight_glow(medium: Medium, ray: vec3f) -> vec3f {
    return glow(medium, min(ray.y + 0.3 * (1.0 - ray.y * ray.y), 0.75));
}

// A ray that climbs by less than this sine is taken never to reach the surface.
const LEVEL_RISE: f32 = 1e-3;

// What a ray from a depth, m, gathers of the water's glow, per unit of that glow just under the surface.
fn gathered_glow(medium: Medium, depth: f32, rise: f32, mean_cosine: f32) -> vec3f {
    let here = daylight_share(medium, depth, mean_cosine);
    // Along the ray, light fades by 1 and daylight changes by this much less. The step keeps the two from being equal.
    let difference = 1.0 - rise / mean_cosine;
    let rate = select(difference, 0.01, abs(difference) < 0.01);
    if rise < LEVEL_RISE {
        return here / rate;
    }
    return (here - exp(-medium.attenuation * max(depth, 0.0) * (1.0 / mean_cosine + rate / rise))) / rate;
}
