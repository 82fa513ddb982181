// How water dims and scatters light. The reflectances and path factors are those of Lee et al. 1998 and 1999.

#import limpid::maths::constants::{DEEP_REFLECTANCE, PATH_LENGTHENING}
#import limpid::maths::numbers::PI

// After this optical depth, under a thousandth of the light is left.
const OPAQUE_DEPTH: f32 = 7.0;
// A limit on the range of sight in very clear water, m. Set by eye.
const LONGEST_RANGE: f32 = 500.0;
// 1 + 1 / `SKY_COSINE`. With this gain, the glow along a ray straight down adds up to `deep_reflectance`.
const EVEN_GLOW: f32 = 2.16;

struct Medium {
    // Absorption plus backscattering, 1/m: how fast brightness fades.
    attenuation: vec3f,
    // The share of that which is backscattering.
    albedo: vec3f,
    // Forward scattering, 1/m: how fast detail blurs.
    blurring: vec3f,
}

fn medium_of(absorption: vec3f, scattering: vec3f, backscattering: vec3f) -> Medium {
    // The floor prevents division by zero in perfectly clear water.
    let attenuation = max(absorption + backscattering, vec3(1e-5));
    return Medium(attenuation, backscattering / attenuation, scattering - backscattering);
}

// The radiance just under the surface of deep water, seen from straight above, per unit of the irradiance there.
fn deep_reflectance(medium: Medium) -> vec3f {
    return (DEEP_REFLECTANCE.x + DEEP_REFLECTANCE.y * medium.albedo) * medium.albedo;
}

// The share of an object's contrast with the water that is left after a path, m, sharp and blurred together.
fn contrast_left(medium: Medium, path: f32) -> vec3f {
    return exp(-medium.attenuation * PATH_LENGTHENING.x * sqrt(1.0 + PATH_LENGTHENING.y * medium.albedo) * path);
}

// The share of that which has been scattered on the way, and is blurred.
fn share_blurred(medium: Medium, path: f32) -> f32 {
    return 1.0 - exp(-medium.blurring.g * path);
}

// The mobile path blurs nothing. Instead, half of the light that is scattered on a path, m, is kept. Set by eye.
fn share_unscattered(medium: Medium, path: f32) -> f32 {
    return 1.0 - 0.5 * share_blurred(medium, path);
}

// Light from farther than this, m, is lost in every colour.
fn visible_range(medium: Medium) -> f32 {
    let least = min(medium.attenuation.r, min(medium.attenuation.g, medium.attenuation.b));
    return min(OPAQUE_DEPTH / least, LONGEST_RANGE);
}

// The share of scattered light, per steradian, that turns by an angle with this cosine (Henyey and Greenstein 1941).
fn phase(cosine: f32, asymmetry: f32) -> f32 {
    let base = 1.0 + asymmetry * (asymmetry - 2.0 * cosine);
    return (1.0 - asymmetry * asymmetry) / (4.0 * PI * base * sqrt(base));
}

// The radiance that a long stretch of water scatters out of a beam, per unit of the beam's illuminance. `cosine` is
// that of the scattering angle. The narrow peak of the real phase function is treated as blur, and the lobe's factors
// are a fit to the rest of it from 30° to 90°.
fn glow(medium: Medium, cosine: f32) -> vec3f {
    let lobe = 0.3 * max(phase(cosine, 0.75) - 0.014, 0.0) * min(medium.blurring / medium.attenuation, vec3(8.0));
    return EVEN_GLOW * deep_reflectance(medium) + lobe;
}
