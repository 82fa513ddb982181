// The light that shines through a breaker's face and lip, where they are thin. All factors are set by eye.

#import limpid::fields::bodies::local_water::local
#import limpid::maths::medium::{Medium, phase}
#import limpid::maths::numbers::PI
#import limpid::shading::sky::bindings::sky

// Light wanders, and goes this many times as far as the water is thick, plus a length, m.
const WANDERING: vec2f = vec2(1.6, 5.5);
// The share of it that is sent on through this thickness falls to a half, m.
const HALVING_THICKNESS: f32 = 2.0;
// A lip's thickness, as a share of that of the crest that it leaves.
const LIP_THINNING: f32 = 0.15;
const MOTTLING: f32 = 2.5;
// The share of the reflection that is left under a lip.
const TUBE_REFLECTION: f32 = 0.2;

// Its radiance, and in `a` the share of the water's usual light that it replaces. `eye` is the direction to the camera.
fn through_breaker(medium: Medium, eye: vec3f, normal: vec3f) -> vec4f {
    let lip = local.surge.curl.share * (1.0 - local.surge.curl.covered);
    let share = max(local.surge.sheer, lip);
    if share == 0.0 {
        return vec4(0.0);
    }
    let thickness = local.surge.thickness * mix(1.0, LIP_THINNING, lip);
    // Ripples bend the light that they let through, and mottle it.
    let along_crest = vec2(-local.surge.onward.y, local.surge.onward.x) / (length(local.surge.onward) + 1e-3);
    let mottling = 1.0 + clamp(MOTTLING * dot(normal.xz, along_crest) / max(normal.y, 0.1), -0.6, 0.6);
    let sun = sky.suns[0];
    let lobe = 0.035 + 0.5 * phase(dot(-eye, normalize(sun.direction * vec3(1.0, 0.35, 1.0) + 1e-6)), 0.45);
    let light = 0.55 * sky.irradiance / PI + f32(sky.sun_count > 0u) * sun.illuminance * lobe * saturate(10.0 * sun.direction.y);
    let kept = exp(-medium.attenuation * (WANDERING.x * thickness + WANDERING.y)) * exp2(-thickness / HALVING_THICKNESS);
    return vec4(share * mottling * light * kept, max(lip, 0.6 * local.surge.curl.covered));
}
