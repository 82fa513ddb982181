// Specks that hang in the water. They fill a cube round the camera, and wrap round as it moves. All is set by eye.

#import limpid::effects::sprites::sprite::{LEAST_PIXELS, triangle_corner}
#import limpid::fields::dry::places::is_dry
#import limpid::maths::medium::{contrast_left, share_blurred}
#import limpid::maths::numbers::{HALF_LIMIT, TAU}
#import limpid::maths::random::random
#import limpid::shading::lights::lamps::{lamp_from, lamps_near}
#import limpid::shading::medium::open_water::{daylight_at, open_water, the_medium}
#import limpid::shading::medium::path::is_wet_lens
#import limpid::shading::sky::bindings::sky
#import limpid::surface::heights::clipmap::depth_of
#import limpid::view::screen::{clamped_to_screen, pixel_of, pixel_size_at, toward_eye}
#import limpid::view::view::view

// The side of the cube, m. It divides the anchor's grid.
const CUBE: f32 = 8.0;
// The least radius, and the most that is added to it, m.
const MOTE_RADII: vec2f = vec2(0.0006, 0.003);
// A speck's opacity, and its radiance per unit of irradiance, 1/sr.
const MOTE_OPACITY: f32 = 0.7;
const MOTE_REFLECTANCE: f32 = 0.12;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) corner: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let chance = random(index / 3u);
    // All drift together at 3 cm/s and sink slowly, and each wanders a little. Every motion repeats in the slow cycle.
    let wander = 0.01 * sin(TAU * (view.slow_cycle * vec3(37.0, 29.0, 43.0) + 17.0 * chance.wxy));
    let place = chance.xyz + view.slow_cycle * vec3(2.0, -1.0, 1.0) + wander;
    let point = (fract(place - view.eye / CUBE) - 0.5) * CUBE;
    let distance = length(point);
    let depth = depth_of(point);

    // A speck smaller than a pixel is drawn a pixel wide, and fainter. Turbid water has more of them.
    let medium = the_medium();
    let radius = MOTE_RADII.x + MOTE_RADII.y * chance.w * chance.w * chance.w;
    let drawn_radius = max(radius, LEAST_PIXELS * pixel_size_at(point));
    let is_there = depth > 0.02 && !is_dry(point) && fract(91.0 * chance.w) < 2.0 * sqrt(medium.blurring.g);
    let fade = saturate(2.0 - 4.0 * distance / CUBE) * saturate(4.0 * distance - 0.6) * f32(is_there);
    let opacity = MOTE_OPACITY * fade * (1.0 - share_blurred(medium, distance)) * radius * radius
        / (drawn_radius * drawn_radius);

    var light = sky.entering * daylight_at(medium, depth);
    let lamps = lamps_near(clamped_to_screen(pixel_of(point)), point);
    for (var slot = lamps.x; slot < lamps.y; slot++) {
        let lamp = lamp_from(slot, point);
        light += lamp.illuminance * exp(-medium.attenuation * lamp.distance);
    }
    let radiance = open_water(medium, view.depth, -toward_eye(point))
        + MOTE_REFLECTANCE * light * contrast_left(medium, distance);

    let corner = triangle_corner(index);
    let clip = view.clip_from_eye * vec4(point, 1.0);
    let offset = corner * drawn_radius / pixel_size_at(point) * 2.0 / view.viewport.zw * f32(opacity > 0.0);
    return Varyings(
        clip + vec4(offset * clip.w, 0.0, 0.0), corner, vec4(min(radiance, vec3(HALF_LIMIT)), 1.0) * opacity,
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return in.color * (1.0 - smoothstep(0.3, 1.0, length(in.corner)))
        * f32(is_wet_lens(in.position.xy - view.viewport.xy));
}
