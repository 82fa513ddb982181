// How water dims and scatters light. The reflectances and path factors are those of Lee et al. 1998 and 1999.

#import limpid::maths::numbers::PI

struct Medium {
    // Absorption plus backscattering, 1/m: how fast brightness fades.
    attenuation: vec3f,
    // The share of that which is backscattering.
    albedo: vec3f,
    // Forward scattering, 1/m: how fast detail blurs.
    blurring: vec3f,
}

fn medium_of(absorption: vec3f, scattering: vec3f, backscattering: vec3f) -> Medium {
    // The floor stands for water that is perfectly clear.
    let attenuation = max(absorption + backscattering, vec3(1e-5));
    return Medium(attenuation, backscattering / attenuation, scattering - backscattering);
}

// The radiance just under the surface of deep water, seen from straight above, per unit of the irradiance there.
fn deep_reflectance(medium: Medium) -> vec3f {
    return (0.084 + 0.17 * medium.albedo) * medium.albedo;
}

// The share of an object's contrast with the water that is left after a path, m, sharp and blurred together.
fn contrast_left(medium: Medium, path: f32) -> vec3f {
    return exp(-medium.attenuation * 1.04 * sqrt(1.0 + 5.4 * medium.albedo) * path);
}

// The share of that which has been scattered on the way, and is blurred.
fn share_blurred(medium: Medium, path: f32) -> f32 {
    return 1.0 - exp(-medium.blurring.g * path);
}

// Light from farther than this, m, is lost in every colour.
fn visible_range(medium: Medium) -> f32 {
    return min(7.0 / min(medium.attenuation.r, min(medium.attenuation.g, medium.attenuation.b)), 500.0);
}

// The share of scattered light, per steradian, that turns by an angle with this cosine (Henyey and Greenstein 1941).
fn phase(cosine: f32, asymmetry: f32) -> f32 {
    let base = 1.0 + asymmetry * (asymmetry - 2.0 * cosine);
    return (1.0 - asymmetry * asymmetry) / (4.0 * PI * base * sqrt(base));
}

// The radiance that a long stretch of water sends on, per unit of the illuminance of a beam that it turns by an angle.
// The narrow peak of the real phase function counts as blur. The lobe that is left is fitted to it from 30° to 90°.
fn glow(medium: Medium, cosine: f32) -> vec3f {
    let forward = 0.3 * max(phase(cosine, 0.75) - 0.014, 0.0) * min(medium.blurring / medium.attenuation, vec3(8.0));
    return 2.16 * deep_reflectance(medium) + forward;
}
