// Drops, puffs and bubbles as small triangles that face the camera, and the light on them.

#import limpid::gpu::frame::frame
#import limpid::maths::albedo::FOAM_ALBEDO
#import limpid::maths::constants::GRAVITY
#import limpid::maths::medium::phase
#import limpid::maths::numbers::{HALF_LIMIT, PI, TAU}
#import limpid::shading::lights::lamps::{lamp_from, lamps_near}
#import limpid::shading::shadow::{lit_at, shadow_map_at}
#import limpid::shading::sky::bindings::sky
#import limpid::view::screen::{clamped_to_screen, pixel_of, pixel_size_at, toward_eye}
#import limpid::view::view::view

// A drop is smeared over this long, s, as by a camera's shutter. Set by eye.
const SHUTTER: f32 = 1.0 / 90.0;
// A sprite with less strength than this is not drawn.
const FAINTEST_SPRITE: f32 = 0.02;
// The side of the smallest square in which sprites start, m, and how far ahead its middle is, in sides. Set by eye.
const SMALLEST_SQUARE: f32 = 64.0;
const SQUARE_AHEAD: f32 = 0.35;
// The height of an ordinary lens's field of view, rad.
const ORDINARY_FIELD: f32 = 0.8;
// The wind near the water, relative to that at 10 m. Set by eye.
const SURFACE_WIND_SHARE: f32 = 0.5;
// Spray in a shadow gets this share of the sun by way of the spray round it. Set by eye.
const SHADOWED_SPRAY: f32 = 0.2;
// A sprite's least radius, in pixels. A smaller one would flicker, so it is drawn at this size, and fainter.
const LEAST_PIXELS: f32 = 0.9;

struct Sprite {
    @builtin(position) position: vec4f,
    // The position within the sprite, which is the unit disc.
    @location(0) corner: vec2f,
    // The height above the water, in the sprite's own radii.
    @location(1) clearance: f32,
    // Premultiplied.
    @location(2) @interpolate(flat) color: vec4f,
    // Free for each effect's own use.
    @location(3) @interpolate(flat) detail: vec4f,
    // For a sprite that shades itself: the direction to the sun in its own axes, and the light left on its far side.
    @location(4) @interpolate(flat) sunward: vec3f,
    @location(5) @interpolate(flat) shadow: vec3f,
}

fn no_sprite() -> Sprite {
    return Sprite(vec4(2.0, 2.0, 0.0, 1.0), vec2(0.0), 0.0, vec4(0.0), vec4(0.0), vec3(0.0), vec3(0.0));
}

struct Start {
    place: vec2f,
    // The side of its square, relative to the smallest.
    spread: f32,
    // It falls to 0 at the square's edge.
    fade: f32,
}

// How much nearer than an ordinary lens the view's own brings things.
fn zoom() -> f32 {
    return clamp(ORDINARY_FIELD / (view.pixel * view.viewport.w), 1.0, select(8.0, 1.0, view.is_orthographic != 0u));
}

// A place on the water, fixed in the world, in one of three squares before the camera: 64, 128 and 256 m wide.
fn scattered_start(index: u32, chance: vec2f) -> Start {
    let spread = exp2(f32(index % 3u));
    let side = SMALLEST_SQUARE * spread;
    let middle = view.eye.xz + SQUARE_AHEAD * side * pow(zoom(), 0.75) * view.forward.xz;
    let offset = fract(chance - fract(view.anchor / side) - middle / side + 0.5) - 0.5;
    return Start(middle + offset * side, spread, saturate(5.0 - 10.0 * max(abs(offset.x), abs(offset.y))));
}

// How far a drop has gone after `age` seconds, m, and its velocity then. Drag brings it to the air's speed with the
// time constant `seconds_to_stop`, and `weight` scales gravity.
fn flown(launch: vec3f, seconds_to_stop: f32, weight: f32, age: f32) -> mat2x3f {
    let last = vec3(
        SURFACE_WIND_SHARE * frame.wind.velocity.x,
        -GRAVITY * weight * seconds_to_stop,
        SURFACE_WIND_SHARE * frame.wind.velocity.y,
    );
    let left = exp(-age / seconds_to_stop);
    return mat2x3(last * age + (launch - last) * seconds_to_stop * (1.0 - left), mix(last, launch, left));
}

fn is_in_view(point: vec3f, radius: f32) -> bool {
    let margin = 0.1 * view.viewport.w + 2.0 * radius / pixel_size_at(point);
    let from_middle = abs(pixel_of(point) - 0.5 * view.viewport.zw);
    return dot(point, view.forward) > 0.1 && all(from_middle < 0.5 * view.viewport.zw + margin);
}

// A corner of the triangle that encloses the unit disc.
fn triangle_corner(index: u32) -> vec2f {
    let angle = TAU / 3.0 * f32(index % 3u);
    return 2.0 * vec2(cos(angle), sin(angle));
}

// One vertex of a disc that is stretched over `smear`, m. It gets fainter as it is spread over more pixels, so the
// `color`'s opacity may be over 1. `height` is above the water, m.
fn sprite(index: u32, point: vec3f, radius: f32, smear: vec3f, height: f32, color: vec4f, detail: vec4f) -> Sprite {
    let pixel = pixel_size_at(point);
    let moved = pixel_of(point + 0.5 * smear) - pixel_of(point - 0.5 * smear);
    let travel = min(length(moved), 0.25 * view.viewport.w);
    let along = select(vec2(0.0, 1.0), normalize(moved), travel > 1e-3);
    let pixels = max(radius / pixel, LEAST_PIXELS) + vec2(0.5 * travel, 0.0);
    let corner = triangle_corner(index);
    let offset = mat2x2(along, vec2(-along.y, along.x)) * (corner * pixels);
    let clip = view.clip_from_eye * vec4(point, 1.0);
    // Sprites fade out near the camera, so that none pops into view.
    let fading = saturate((length(point) - 0.3) / (0.3 + 4.0 * radius));
    let share = fading * radius * radius / (pixel * pixel * pixels.x * pixels.y);
    let rise = -offset.y * pixel * length(view.forward.xz);
    return Sprite(
        clip + vec4(offset * vec2(2.0, -2.0) / view.viewport.zw * clip.w, 0.0, 0.0),
        corner,
        (height + rise) / max(radius, pixel),
        min(color * min(share, fading / max(color.a, 1e-4)), vec4(HALF_LIMIT)),
        detail,
        vec3(0.0),
        vec3(0.0),
    );
}

// The radiance of water in the air. Clear drops scatter light mostly forward, and `frothy` ones every way. The factors
// are set by eye.
fn lit_spray(point: vec3f, frothy: f32, unshaded: f32) -> vec3f {
    let ray = -toward_eye(point);
    var light = mix(0.75, 0.85, frothy) * sky.irradiance / PI;
    let count = sky.sun_count;
    for (var i = 0u; i < count; i++) {
        var lit = unshaded;
#ifndef MOBILE
        let map = shadow_map_at(sky.suns[i].light, point);
        if map.layer >= 0 {
            lit *= mix(SHADOWED_SPRAY, 1.0, lit_at(map, vec3(0.0)));
        }
#endif
        light += lit * sky.suns[i].illuminance * spray_phase(dot(ray, sky.suns[i].direction), frothy);
    }
    let lamps = lamps_near(clamped_to_screen(pixel_of(point)), point);
    for (var slot = lamps.x; slot < lamps.y; slot++) {
        let lamp = lamp_from(slot, point);
        light += lamp.illuminance * spray_phase(dot(ray, lamp.direction), frothy);
    }
    return light * FOAM_ALBEDO / FOAM_ALBEDO.g;
}

// An even part and a forward lobe, both set by eye.
fn spray_phase(cosine: f32, frothy: f32) -> f32 {
    return mix(0.04, 0.19, frothy) + mix(0.6, 0.2, frothy) * phase(cosine, 0.65);
}
