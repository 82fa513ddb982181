// Relights an object under water on the desktop path, whatever its material. Bevy has lit it as if it were dry, so its
// colour is scaled by the ratio of the light that reaches it to the light that Bevy gave it.

#import bevy_pbr::shadows::fetch_directional_shadow
#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::local_water::local
#import limpid::fields::occlusion::overhang::{has_occlusion, open_sky}
#import limpid::fields::ripples::sampling::ripple_caustic
#import limpid::maths::medium::{Medium, contrast_left}
#import limpid::maths::numbers::{GOLDEN_TURN, PI, on_circle}
#import limpid::maths::sky::SKY_COSINE
#import limpid::shading::caustics::maps::{caustic, has_caustics}
#import limpid::shading::lights::lamps::{lamp_from, lamp_unshadowed, lamps_near, wet_distance}
#import limpid::shading::medium::open_water::{UNDERSIDE_REFLECTANCE, daylight_at}
#import limpid::shading::shadow::{blocker_distance, casts_shadows, lit_at, shadow_map_at, to_entry}
#import limpid::shading::sky::bindings::sky
#import limpid::shading::sky::shared::Sun
#import limpid::view::screen::{dither, in_world, pixel_size_at, toward_eye}
#import limpid::view::view::view

// Scattered sunlight spreads by this much for each metre, rad. Set by eye.
const SHADOW_SPREAD: f32 = 0.22;
// A shadow stops spreading after this distance, m. Set by eye.
const LONGEST_SPREAD: f32 = 8.0;
// Samples rise towards the light by this much for each metre aside, or a sloping bed would shade itself. Set by eye.
const TAP_LIFT: f32 = 1.3;
// The samples of a blurred shadow.
const SHADOW_TAPS: f32 = 12.0;

// A sun's shadow under water. Only unscattered light keeps the shadow's edge, so it fades and spreads with the distance
// from what casts it. `sharp` is Bevy's own shadow, and `path` the sun's way through the water, m.
fn softened(medium: Medium, sun: Sun, point: vec3f, path: f32, sharp: f32, random: f32) -> f32 {
    let map = shadow_map_at(sun.light, point);
    if map.layer < 0 {
        return 1.0;
    }
    let right = normalize(cross(sun.direction, vec3(1e-3, 0.0, 1.0)));
    let disc = mat2x3(right, cross(sun.direction, right));
    let golden_turn = GOLDEN_TURN;
    var turn = on_circle(random);

    let lift = sun.direction / max(sun.direction.y, 0.2);
    // The sum of the distances to what casts the shadow, and their count.
    var blockers = vec2(0.0);
    for (var i = 0.0; i < 5.0; i += 1.0) {
        let radius = 0.25 * i * SHADOW_SPREAD * min(path, LONGEST_SPREAD);
        let distance = blocker_distance(
            map,
            disc * turn * radius + lift * (TAP_LIFT * radius + 2.0 * map.texel),
            sun.direction,
        );
        blockers += select(vec2(0.0), vec2(min(distance + TAP_LIFT * radius, path), 1.0), distance > 0.0);
        turn = golden_turn * turn;
    }
    if blockers.y == 0.0 {
        return sharp;
    }
    let distance = blockers.x / blockers.y;
    var wide = 0.0;
    for (var i = 0.0; i < SHADOW_TAPS; i += 1.0) {
        let radius = sqrt((i + random) / SHADOW_TAPS) * SHADOW_SPREAD * min(distance, LONGEST_SPREAD);
        wide += lit_at(map, disc * turn * radius + lift * (TAP_LIFT * radius + 2.0 * map.texel)) / SHADOW_TAPS;
        turn = golden_turn * turn;
    }
    return mix(wide, sharp, exp(-(medium.blurring.g + 0.03) * distance));
}

// `drawn` is the radiance that Bevy gave the object, and `depth` is under the waves, m. The blends are set by eye.
fn submerged_radiance(medium: Medium, drawn: vec3f, point: vec3f, normal: vec3f, depth: f32, pixel: vec2f) -> vec3f {
    // Under water, light comes from a cone overhead. What faces down sees only the water's own.
    let facing_up = mix(1.0, 0.58 + 0.42 * normal.y, saturate(depth));
    var dry = sky.irradiance * (0.8 + 0.2 * normal.y);
    // The most that any surface here could get, whatever its normal. Normals taken from depth are not always right.
    var most = sky.irradiance;
    var wet = sky.transmitted * exp(-medium.attenuation * depth / SKY_COSINE) * facing_up;
    if has_occlusion() {
        wet *= open_sky(point + vec3(0.0, depth, 0.0));
    }
    let count = sky.sun_count;
    for (var i = 0u; i < count; i++) {
        let sun = sky.suns[i];
        let path = depth / sun.refracted.y;
        var sharp = 1.0;
        var soft = 1.0;
        if casts_shadows(sun.light) {
            sharp = fetch_directional_shadow(
                sun.light,
                in_world(point),
                normal,
                -dot(point, view.forward) * view.units_per_metre,
                pixel + view.viewport.xy,
            );
            soft = softened(medium, sun, point, path, sharp, dither(pixel));
        }
        dry += sun.illuminance * max(dot(normal, sun.direction), 0.0) * sharp;
        most += sun.illuminance * min(4.0 * sharp, 1.0);

        var direct = max(dot(normal, sun.refracted), 0.0) / sun.refracted.y;
        if has_caustics() && direct > 0.0 {
            let entry = point + view.eye + to_entry(sun, depth);
            let blur = pixel_size_at(point) * inverseSqrt(max(dot(normal, toward_eye(point)), 0.02));
            let focused = caustic(entry.xz, path, blur) * ripple_caustic(entry.xz, path, blur);
            let contrast = bodies[local.body].overrides.caustics * exp(-0.5 * medium.blurring.g * path);
            direct *= max(mix(1.0, focused, contrast), 0.0);
        }
        // After a few scatterings sunlight still has a direction. After many it is as diffuse as skylight.
        wet += sun.entering * exp(-medium.attenuation * path) * soft
            * mix(facing_up, direct, 0.85 * exp(-0.15 * medium.blurring.g * path) + 0.15 * saturate(1.0 - depth));
    }
    let lamps = lamps_near(pixel, point);
    for (var slot = lamps.x; slot < lamps.y; slot++) {
        let lamp = lamp_from(slot, point);
        let unshadowed = lamp.illuminance * lamp_unshadowed(slot, point, normal, pixel + view.viewport.xy);
        let light = unshadowed * max(dot(normal, lamp.direction), 0.0);
        most += unshadowed;
        dry += light;
        wet += light * exp(-medium.attenuation * wet_distance(lamp, depth));
    }

    // Whatever outshines a white surface must be the object's own light, which needs no daylight.
    let reflected = min(drawn, most / PI);
    let albedo = min(PI * reflected / max(dry, vec3(1e-20)), vec3(1.0));
    // Light bounces between the bed and the underside of the surface.
    let returned = UNDERSIDE_REFLECTANCE * albedo * daylight_at(medium, depth) * contrast_left(medium, depth)
        * saturate(normal.y);
    // Light that the normal does not explain is a highlight, or the normal is wrong. It dims as daylight does.
    let highlight = (reflected - albedo * dry / PI) * daylight_at(medium, depth);
    return albedo * wet / (PI * (1.0 - returned)) + highlight + drawn - reflected;
}
