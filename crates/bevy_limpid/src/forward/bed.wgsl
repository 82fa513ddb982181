// A thing under water that Bevy has lit as if it were dry. It is taken to face up, and to be in the open.

#import limpid::bodies::local::slope_deviation
#import limpid::bodies::site::site
#import limpid::frame::bindings::{CAUSTICS, PAINTED_PATTERNS, anisotropic, bodies, has, patterns, sky, sun_count, view}
#import limpid::light::medium::{Medium, share_blurred}
#import limpid::light::open_water::daylight_at

// Copies of the light's pattern in a metre. Each divides the anchor's grid.
const PATTERN_TILING: vec2f = vec2(26.0, 21.0) / 64.0;
// The mean of the lesser of its two layers.
const PATTERN_MEAN: f32 = 0.235;
// It fades out by this blur, m, as the ripples in front hide it. Tuned by eye against the desktop tier.
const BLURRIEST_PATTERN: f32 = 0.14;

// On level ground in the air.
fn dry_daylight() -> vec3f {
    var light = sky.irradiance;
    for (var i = 0u; i < sun_count(); i++) {
        light += sky.suns[i].illuminance * max(sky.suns[i].direction.y, 0.0);
    }
    return max(light, vec3(1e-12));
}

// Stands in for caustics: two sliding layers, with a mean of 1. `blur` is the finest detail wanted, m.
fn light_pattern(place: vec2f, depth: f32, blur: f32, medium: Medium) -> f32 {
    // Ripples need some depth to focus in, and scattering washes their pattern out. Tuned by eye.
    let contrast = bodies[site.body].overrides.caustics * saturate(40.0 * slope_deviation() * depth) * saturate(2.0 * depth)
        * exp(-(0.5 * medium.blurring.g + 0.09) * depth) * sky.suns[0].entering.g / max(sky.entering.g, 1e-12);
    if !has(CAUSTICS) || sky.sun_count == 0u || contrast < 0.02 || blur > BLURRIEST_PATTERN {
        return 1.0;
    }
    let exact = log2(max((blur + 0.004 * depth) * PATTERN_TILING.x * 512.0, 1.0));
    // Most pixels read one mip, not two.
    let level = floor(exact) + saturate(4.0 * fract(exact) - 1.0);
    let slide = view.pattern_cycle * vec4(23.0, 14.0, -19.0, -21.0);
    let first = textureSampleLevel(patterns, anisotropic, place * PATTERN_TILING.x + slide.xy, PAINTED_PATTERNS, level).z;
    let second = textureSampleLevel(patterns, anisotropic, place.yx * PATTERN_TILING.y + slide.zw, PAINTED_PATTERNS, level).z;
    return max(mix(1.0, min(first, second) / PATTERN_MEAN, 0.8 * contrast * saturate(1.0 - blur / BLURRIEST_PATTERN)), 0.0);
}

// These tiers blur nothing. Half of the light that is scattered on a path, m, is taken to arrive near by. Tuned by eye.
fn share_unscattered(medium: Medium, path: f32) -> f32 {
    return 1.0 - 0.5 * share_blurred(medium, path);
}

// `point` is from the eye, and `depth` under the waves, m.
fn wet_radiance(medium: Medium, drawn: vec3f, point: vec3f, depth: f32, blur: f32) -> vec3f {
    let dry = dry_daylight();
    // Whatever outshines a white surface must be the thing's own light, which needs no daylight.
    let per_dry = 1.0 / dry;
    let albedo = min(3.141593 * drawn * per_dry, vec3(1.0));
    let own = max(drawn - 1.5 * dry / 3.141593, vec3(0.0));
    // What is dark is taken to be in shadow.
    let pattern = mix(1.0, light_pattern(point.xz + view.eye.xz, depth, blur, medium), smoothstep(0.05, 0.16, albedo.r));
    let daylight = daylight_at(medium, depth);
    // The underside of the surface sends half of what the bed reflects back down to it. That light is taken to dim as
    // daylight does.
    let returned = 0.48 * albedo * daylight * daylight;
    return (drawn - own) * sky.entering * per_dry * daylight * pattern / (1.0 - returned) + own;
}
