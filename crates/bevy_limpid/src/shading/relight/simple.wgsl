// Relights an object under water on the mobile path. Bevy has lit it as if it were dry. It is taken to face up, and to
// be in the open.

#import limpid::maths::medium::Medium
#import limpid::maths::numbers::PI
#import limpid::shading::caustics::pattern::light_pattern
#import limpid::shading::medium::open_water::{UNDERSIDE_REFLECTANCE, daylight_at}
#import limpid::shading::sky::bindings::{dry_daylight, sky}
#import limpid::view::view::view

// Radiance over this many times a white surface's is the object's own light, which needs no daylight. Set by eye.
const BRIGHTEST_REFLECTION: f32 = 1.5;
// What looks darker than the first albedo is taken to be in shadow, and gets no caustics. Set by eye.
const SHADOW_ALBEDOS: vec2f = vec2(0.05, 0.16);

// `drawn` is from `copied_at`. `point` is from the eye, and `depth` under the waves, m.
fn wet_radiance(medium: Medium, drawn: vec3f, point: vec3f, depth: f32, blur: f32) -> vec3f {
    if drawn.r < 0.0 {
        return abs(drawn);
    }
    let dry = dry_daylight();
    let per_dry = 1.0 / dry;
    let albedo = min(PI * drawn * per_dry, vec3(1.0));
    let own = max(drawn - BRIGHTEST_REFLECTION * dry / PI, vec3(0.0));
    let pattern = mix(
        1.0,
        light_pattern(point.xz + view.eye.xz, depth, blur, medium),
        smoothstep(SHADOW_ALBEDOS.x, SHADOW_ALBEDOS.y, albedo.r),
    );
    let daylight = daylight_at(medium, depth);
    // Light bounces between the bed and the underside of the surface, and is taken to dim as daylight does.
    let returned = UNDERSIDE_REFLECTANCE * albedo * daylight * daylight;
    return (drawn - own) * sky.entering * per_dry * daylight * pattern / (1.0 - returned) + own;
}
