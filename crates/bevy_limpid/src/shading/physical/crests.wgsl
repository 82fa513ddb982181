// The glow of waves that the sun is behind.

#import limpid::fields::bodies::statistics::height_deviation
#import limpid::maths::fresnel::REFRACTIVE_INDEX
#import limpid::maths::medium::{Medium, phase}

// The sunlight that a crest scatters forward, once it has come in by the far side, is its illuminance times these two.
// The phase function is widened for many scatterings; the thickness and the gain are tuned by eye.

// `ray` is the line of sight under the surface, which is `height` metres above its still level.
fn crest_lobe(toward_sun: vec3f, normal: vec3f, ray: vec3f, height: f32) -> f32 {
    if dot(toward_sun.xz, ray.xz) < 0.0 {
        return 0.0;
    }
    let inside = refract(-toward_sun, normal * vec3(-1.0, 1.0, -1.0), 1.0 / REFRACTIVE_INDEX);
    let crest = smoothstep(-0.5, 2.5, height / max(height_deviation(), 1e-3));
    return crest * max(phase(-dot(inside, ray), 0.75) - 0.025, 0.0);
}

fn crest_color(medium: Medium) -> vec3f {
    let thickness = 2.0 * height_deviation() + 0.3;
    return 1.5 * min(medium.blurring * thickness, vec3(0.3)) * exp(-2.5 * thickness * medium.attenuation);
}
