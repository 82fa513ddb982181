// An object under water that Bevy has lit as if it were dry. It is taken to face up, and to be in the open.

#import limpid::maths::medium::{Medium, share_blurred}
#import limpid::maths::numbers::PI
#import limpid::shading::caustics::pattern::light_pattern
#import limpid::shading::medium::open_water::daylight_at
#import limpid::shading::sky::bindings::{dry_daylight, sky}
#import limpid::view::view::view

// These tiers blur nothing. Half of the light that is scattered on a path, m, is taken to arrive near by. Tuned by eye.
fn share_unscattered(medium: Medium, path: f32) -> f32 {
    return 1.0 - 0.5 * share_blurred(medium, path);
}

// `drawn` is from `copied_at`. `point` is from the eye, and `depth` under the waves, m.
fn wet_radiance(medium: Medium, drawn: vec3f, point: vec3f, depth: f32, blur: f32) -> vec3f {
    if drawn.r < 0.0 {
        return abs(drawn);
    }
    let dry = dry_daylight();
    // Whatever outshines a white surface must be the object's own light, which needs no daylight.
    let per_dry = 1.0 / dry;
    let albedo = min(PI * drawn * per_dry, vec3(1.0));
    let own = max(drawn - 1.5 * dry / PI, vec3(0.0));
    // What is dark is taken to be in shadow.
    let pattern = mix(1.0, light_pattern(point.xz + view.eye.xz, depth, blur, medium), smoothstep(0.05, 0.16, albedo.r));
    let daylight = daylight_at(medium, depth);
    // The underside of the surface sends half of what the bed reflects back down to it. That light is taken to dim as
    // daylight does.
    let returned = 0.48 * albedo * daylight * daylight;
    return (drawn - own) * sky.entering * per_dry * daylight * pattern / (1.0 - returned) + own;
}
