// Light that enters the water and comes out again (Lee et al. 1998, 1999).

#import limpid::light::fresnel::REFRACTIVE_INDEX

struct Medium {
    // Absorption plus backscattering, 1/m: how fast brightness fades.
    attenuation: vec3f,
    // The share of that which is backscattering.
    albedo: vec3f,
}

fn medium_of(absorption: vec3f, backscattering: vec3f) -> Medium {
    // The floor stands for water that is perfectly clear.
    let attenuation = max(absorption + backscattering, vec3(1e-6));
    return Medium(attenuation, backscattering / attenuation);
}

// The radiance just under the surface of deep water, per unit of the irradiance there, 1/sr.
fn deep_reflectance(medium: Medium) -> vec3f {
    return (0.084 + 0.17 * medium.albedo) * medium.albedo;
}

// The same over a bed of some albedo. The light goes `down` metres to it, and comes `up` metres back.
fn shallow_reflectance(medium: Medium, bed_albedo: vec3f, down: f32, up: f32) -> vec3f {
    let column = exp(-medium.attenuation * (down + 1.03 * sqrt(1.0 + 2.4 * medium.albedo) * up));
    let bed = exp(-medium.attenuation * (down + 1.04 * sqrt(1.0 + 5.4 * medium.albedo) * up));
    return deep_reflectance(medium) * (1.0 - column) + bed_albedo / 3.141593 * bed;
}

// What a radiance under the surface becomes above it, Fresnel's loss aside. The underside of the surface turns half
// of the light back to try again, and what escapes spreads out by n².
fn escape(reflectance: vec3f) -> vec3f {
    return 1.0 / (REFRACTIVE_INDEX * REFRACTIVE_INDEX * (1.0 - 1.5 * min(reflectance, vec3(1.0 / 3.141593))));
}

// The share of scattered light, per steradian, that turns by an angle with this cosine (Henyey and Greenstein 1941).
fn phase(cosine: f32, asymmetry: f32) -> f32 {
    let base = 1.0 + asymmetry * (asymmetry - 2.0 * cosine);
    return (1.0 - asymmetry * asymmetry) / (12.56637 * base * sqrt(base));
}
