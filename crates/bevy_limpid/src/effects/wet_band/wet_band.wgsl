// Darkens and glosses whatever the water has lately covered. It keeps no state, since a wave's phase says when it was
// last here. Factors with no source are set by eye.

#import limpid::fields::bodies::local_water::{SURF_HEIGHT, enter, is_entered, local}
#import limpid::fields::bodies::look::is_stylized
#import limpid::fields::bodies::statistics::height_deviation
#import limpid::fields::bodies::still::{field_at, floor_at}
#import limpid::fields::dry::places::is_dry_side
#import limpid::fields::foam::lace::{FINE_TILE, filled}
#import limpid::fields::patterns::bindings::patterns
#import limpid::fields::patterns::shared::{LACE, PATTERN_TEXELS}
#import limpid::gpu::frame::frame
#import limpid::gpu::samplers::repeating
#import limpid::maths::albedo::FOAM_ALBEDO
#import limpid::maths::fresnel::reflectance_from_air
#import limpid::maths::numbers::{HALF_LIMIT, PI, TAU}
#import limpid::shading::reflections::skyline::skyline
#import limpid::shading::scene::classified::{DRY, WET, box_of, depths_at, holds_any}
#import limpid::shading::scene::normals::normal_at
#import limpid::shading::shadow::{shadow_map_at, sunlit_surface}
#import limpid::shading::sky::bindings::sky
#import limpid::shading::sky::haze::through_air
#import limpid::shading::sky::reflection::sky_toward
#import limpid::surface::heights::clipmap::depth_of
#import limpid::surface::samples::samples::{body_at, surface_depth_at}
#import limpid::view::screen::{clamped_to_screen, dither, pixel_of, pixel_size_at, point_at, toward_eye}
#import limpid::view::view::view

// A wet surface reflects this much less (Lekner and Dorf 1988).
const DARKENING: f32 = 0.3;
// Water creeps this far above the surface, m.
const CREEP: f32 = 0.05;
// The film that a swash leaves on sand soaks in over about this long, s.
const SOAKING_SECONDS: f32 = 3.5;
// The foam that it strands bursts over about this long, s.
const STRANDED_SECONDS: f32 = 3.0;
// The sand stays dark for about this long, s.
const DRYING_SECONDS: f32 = 20.0;
// The deviation of the slopes of a film, which follows the grain of what it lies on.
const FILM_DEVIATION: f32 = 0.07;
// Waves keep objects wet up to this many standard deviations of their height.
const LAPPING_REACH: f32 = 1.3;
// The blotches that make the band's edge uneven repeat over this length, m, which divides the anchor's grid.
const BLOTCH_TILE: f32 = 8.0;
// The grain in a sun's sheen repeats this many times in a metre.
const GRAIN_TILING: f32 = 2.0;

// A rectangle round all the objects on the screen.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let corner = vec2(index % 2u == 1u, index == 2u || index > 3u);
    let box = vec4(min(box_of(DRY).xy, box_of(WET).xy), max(box_of(DRY).zw, box_of(WET).zw));
    let pixel = select(box.xy, box.zw, corner) * f32(holds_any(DRY) || holds_any(WET));
    return vec4(pixel / view.viewport.zw * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}

// How damp an object at a `height` above the still level is, how much of a film lies on it, and how much foam is
// stranded there, all from 0 to 1. `uneven` varies round 1, `steepness` is from 0 to 1, and `blur` is in metres of
// height.
fn wetness(height: f32, above_waves: f32, uneven: f32, steepness: f32, blur: f32) -> vec3f {
    let top = uneven * (CREEP + LAPPING_REACH * height_deviation());
    let fade = 0.2 * top + blur;
    let lapped = max(
        1.0 - smoothstep(top - fade, top + fade, height), 1.0 - smoothstep(0.0, CREEP + blur, above_waves),
    );
    // A band that is thinner than a pixel fills only part of it.
    var wet = lapped * min(2.0 * top / max(blur, 1e-6), 1.0) * vec3(1.0, 0.5, 0.0);
    let swash = local.surge.swash * uneven;
    if is_entered() && swash.y > 1e-3 {
        // The phase at which the retreating swash last left this height: in this wave, or else in the one before.
        let left_at = pow(0.5 + 0.5 * sqrt(saturate(1.0 - height / swash.x)), 1.333);
        let seconds = fract(local.surge.age - left_at) * local.surge.period;
        let reached = 1.0 - smoothstep(0.9 * swash.x, swash.x + blur, height);
        let usual = 1.0 - smoothstep(0.85 * swash.y, 1.45 * swash.y + blur, height);
        let film = reached * exp(-seconds / SOAKING_SECONDS);
        let damp = max(usual, reached * exp(-seconds / DRYING_SECONDS));
        // On sand, most is left along the line where the swash turned. Down a rock it runs off in streaks.
        let stranded = reached * exp(-seconds / STRANDED_SECONDS) * smoothstep(0.0, 0.1, swash.x)
            * mix(mix(0.05, 0.3, smoothstep(0.7, 0.92, height / swash.x)), 0.25 * film, steepness);
        wet = max(wet, vec3(damp, max(film, 0.45 * usual * usual * usual), stranded));
    }
    return wet;
}

// What a film of water mirrors, and in `a` its reflectance. `grain` breaks up a sun's sheen, and has a mean of 1.
fn gloss(point: vec3f, normal: vec3f, pixel: vec2f, grain: f32) -> vec4f {
    let eye = toward_eye(point);
    let cosine = max(dot(normal, eye), 0.0) + 0.6 * FILM_DEVIATION;
    let mirrored = reflect(-eye, normal);
    let reflectance = reflectance_from_air(saturate(cosine));
    let skyward = normalize(vec3(mirrored.x, abs(mirrored.y) + 0.05, mirrored.z));
    let aim = clamped_to_screen(pixel_of(point + 4.0 * length(point) * skyward));
    let objects = skyline(point, aim, 0.5 * FILM_DEVIATION) * saturate(4.0 * dot(skyward, view.forward));
    var light = reflectance * saturate(1.0 + 4.0 * mirrored.y)
        * (objects.rgb + (1.0 - objects.a) * sky_toward(point, skyward, FILM_DEVIATION));
    let count = sky.sun_count;
    for (var i = 0u; i < count; i++) {
        let sun = sky.suns[i];
        let half_way = normalize(sun.direction + eye + vec3(0.0, 1e-6, 0.0));
        let upright = pow(max(dot(half_way, normal), 1e-3), 2.0);
        let variance = FILM_DEVIATION * FILM_DEVIATION;
        let density = exp(-0.5 * (1.0 - upright) / (upright * variance)) / (TAU * variance);
        if density > 1e-3 && dot(normal, sun.direction) > 0.0 {
            let lit = sunlit_surface(shadow_map_at(sun.light, point + 0.05 * normal), dither(pixel));
            let mirrored = reflectance_from_air(dot(half_way, eye)) * density / (4.0 * upright * upright * cosine);
            light += sun.illuminance * lit * grain * mirrored;
        }
    }
    return vec4(light, reflectance);
}

@fragment
fn wet_band(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy - view.viewport.xy;
    let depths = depths_at(vec2i(pixel));
    let depth = abs(depths.x);
    let point = point_at(pixel, depth);
    let size = pixel_size_at(point);
    let surface = surface_depth_at(vec2u(pixel));
    let is_hidden = surface > 0.0 && depths.y > 0.0 && abs(point.y) * (1.0 - surface / depth) > CREEP + 2.0 * size;
    // Returning costs less than discarding, after which some drivers run on.
    if depth == 0.0 || is_hidden {
        return vec4(0.0);
    }
    let place = point.xz + view.eye.xz;
    let body = body_at(vec2u(pixel));
    let height = point.y + view.eye.y - field_at(body, place).level;
    let highest = min(frame.bodies.reach, 3.0 + 0.3 * frame.bodies.reach) + 2.0 * CREEP + size;
    if abs(height) > highest || floor_at(body, place).edge <= 0.0 || is_stylized(body) {
        return vec4(0.0);
    }
    enter(body, place, size, SURF_HEIGHT);
    let normal = normal_at(vec2i(pixel), point, depth);
    let blotches = textureSampleLevel(
        patterns,
        repeating,
        (place + 0.5 * height) / BLOTCH_TILE,
        LACE,
        max(log2(PATTERN_TEXELS / BLOTCH_TILE * size), 3.5),
    ).b;
    let tilt = length(normal.xz);
    let wet = wetness(height, -depth_of(point), 1.0 + 0.6 * (blotches - 0.68), saturate(4.0 * tilt - 1.0), 0.5 * size * tilt);
    if wet.x < 0.004 || is_dry_side(point, toward_eye(point)) {
        return vec4(0.0);
    }
    let grain = 0.4 + 2.34 * textureSampleLevel(
        patterns, repeating, place * GRAIN_TILING, LACE, log2(PATTERN_TEXELS * GRAIN_TILING * size),
    ).g;
    // A film on level ground is flatter than the triangles that it lies on.
    let levelled = normalize(normal + vec3(0.0, 1.5 * smoothstep(0.9, 0.98, normal.y), 0.0));
    var film = gloss(point, levelled, pixel, grain) * wet.y;
    if wet.z > 0.004 {
        let level = log2(PATTERN_TEXELS / FINE_TILE * size * inverseSqrt(max(toward_eye(point).y, 0.05)));
        let cover = filled(textureSampleLevel(patterns, repeating, place / FINE_TILE, LACE, level).rgb, wet.z);
        let sun = sky.suns[0];
        let lit = f32(sky.sun_count > 0u) * sunlit_surface(shadow_map_at(sun.light, point + 0.05 * normal), dither(pixel));
        let irradiance = sky.irradiance + lit * sun.illuminance * saturate(dot(normal, sun.direction));
        film = mix(film, vec4(FOAM_ALBEDO * irradiance / PI, 1.0), cover);
    }
    let lost = 1.0 - (1.0 - DARKENING * wet.x) * (1.0 - film.a);
    // The haze in front of the object is not darkened.
    return vec4(clamp(through_air(film.rgb / max(lost, 1e-3), point) * lost, vec3(0.0), vec3(HALF_LIMIT)), lost);
}
