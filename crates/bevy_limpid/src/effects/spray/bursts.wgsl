// Draws the sheets, drops and bubbles of splashes, and their reflections. Sizes and shares are set by eye.

#import limpid::effects::spray::shared::{BURSTS, Burst, LONGEST_LIFE, MOBILE_BURSTS, SPRITES_PER_BURST}
#import limpid::effects::spray::sheets::{flown_on_sheet, place_on_sheet}
#import limpid::effects::sprites::shapes::{BUBBLE, CLOT, DROP, PUFF, SHEET, color_of}
#import limpid::effects::sprites::sprite::{SHUTTER, Sprite, flown, is_in_view, lit_spray, no_sprite, sprite}
#import limpid::fields::dry::places::is_dry
#import limpid::gpu::frame::frame
#import limpid::maths::constants::GRAVITY
#import limpid::maths::fresnel::reflectance_from_air
#import limpid::maths::medium::{contrast_left, share_blurred}
#import limpid::maths::numbers::on_circle
#import limpid::maths::random::{paired, random}
#import limpid::shading::medium::open_water::{daylight_at, open_water, the_medium}
#import limpid::shading::medium::path::is_wet_lens
#import limpid::shading::sky::bindings::sky
#import limpid::view::screen::{pixel_size_at, toward_eye}
#import limpid::view::view::view

// The rim of a splash's crown breaks into this many fingers.
const FINGERS: f32 = 13.0;
// Bubbles of a millimetre or more rise at about this speed, m/s.
const SLOWEST_BUBBLE: f32 = 0.2;

#ifdef MOBILE
@group(1) @binding(BURSTS) var<uniform> bursts: array<Burst, MOBILE_BURSTS>;
#else
@group(1) @binding(BURSTS) var<storage> bursts: array<Burst>;
#endif

// Maps a point of the unit disc to the burst's ellipse, as that lay `delay` seconds after the burst began.
fn on_ring(burst: Burst, at: vec2f, delay: f32) -> vec3f {
    let offset = mat2x2(burst.axis, vec2(-burst.axis.y, burst.axis.x)) * (at * burst.radii) + burst.carried * delay;
    return burst.origin + vec3(offset.x, 0.0, offset.y);
}

// Where a point shows, the scale that it has there, and the share of its light that it keeps. For a reflection, that is
// where the line of sight to its mirror image comes down to the tops of the waves.
struct Image {
    point: vec3f,
    scale: f32,
    share: f32,
}

fn image_of(burst: Burst, point: vec3f, radius: f32) -> Image {
    if burst.is_mirrored == 0u {
        return Image(point, 1.0, 1.0);
    }
    let below = vec3(point.x, min(2.0 * burst.origin.y - point.y, burst.origin.y), point.z);
    let tops = burst.origin.y + min(2.0 * frame.waves.height_deviation, 0.4) + 0.1 + radius;
    let scale = saturate(tops / min(below.y, -1e-3));
    return Image(below * scale, max(scale, 1e-3), reflectance_from_air(toward_eye(below).y) * saturate(-2.0 * tops));
}

// A colour that many layers of a reflection add up to: the water's own light, and the reflected share of `light`.
fn mirrored(light: vec3f, image: Image) -> vec4f {
    return vec4(light * image.share, sqrt(sqrt(image.share))) * mix(0.28, 1.0, image.share);
}

fn sheet(burst: Burst, triangle: u32, corner: u32) -> Sprite {
    let spent = burst.age / (0.13 * burst.velocity.y + 0.1);
    if spent >= 1.0 {
        return no_sprite();
    }
    let at = place_on_sheet(triangle, corner);
    let point = on_ring(burst, on_circle(at.x), 0.0) + flown_on_sheet(burst, at);
    let image = image_of(burst, point, 0.0);
    var drawn = no_sprite();
    drawn.position = view.clip_from_eye * vec4(image.point, 1.0);
    drawn.corner = at;
    let middle = burst.origin + vec3(0.0, 0.5, 0.0);
    drawn.color = mirrored(lit_spray(middle, 0.8, 1.0), image_of(burst, middle, 0.0)) * burst.amount
        * saturate(4.0 - 4.0 * spent);
    drawn.detail = vec4(SHEET, random(burst.seed).xy, spent);
    return drawn;
}

fn drop(burst: Burst, index: u32, corner: u32, chance: vec4f, luck: vec4f, age: f32) -> Sprite {
    let kind = select(select(DROP, CLOT, index % 6u == 1u), PUFF, index % 32u == 0u);
    // What leaves first leaves fastest, and keeps closest to its finger.
    let finger = (floor(chance.x * FINGERS) + 0.5 + (luck.x - 0.5) * (1.1 - 0.8 * chance.y)) / FINGERS;
    let own = random(paired(u32(chance.x * FINGERS), burst.seed));
    let around = on_circle(finger + 0.07 * own.y);
    let share = mix(0.15, 1.0, pow(chance.y, select(1.3, 0.6, kind == DROP))) * mix(0.7, 1.05, own.x);
    let outward = mat2x2(burst.axis, vec2(-burst.axis.y, burst.axis.x)) * around * burst.outward;
    let scatter = 0.1 * burst.velocity.y * (luck.yzw - 0.5);
    let launch = share * (burst.velocity + vec3(outward.x, 0.0, outward.y) * (0.6 + 0.8 * own.z) + scatter);

    let seconds_to_stop = select(select(0.6 + luck.y, 1.5, kind == CLOT), 0.3, kind == PUFF);
    let flight = flown(launch, seconds_to_stop, select(1.0, 0.35, kind == PUFF), age);
    let point = on_ring(burst, around * mix(0.85, 1.1, luck.z), burst.age - age) + flight[0];
    let spent = age / (0.2 * launch.y + 0.15);
    var radius = burst.drop_radius * (0.07 + 0.3 * luck.w * luck.w * luck.w);
    var opacity = 1.6;
    var smear = SHUTTER * flight[1];
    if kind == CLOT {
        // A clot is stretched along its path, and thins as it spreads.
        radius = burst.drop_radius * (1.0 + 1.8 * luck.w) * (1.0 + 1.6 * spent);
        smear = normalize(mix(launch, flight[1], 0.7)) * radius * 1.6 * saturate(1.2 - spent);
        opacity = saturate(12.0 * spent) * (1.0 + 0.5 * length(smear) / radius) * mix(0.8, 0.6, saturate(spent));
    } else if kind == PUFF {
        radius = burst.drop_radius * (4.0 + 14.0 * sqrt(age));
        let left = saturate(1.0 - age / (0.8 + 0.2 * burst.velocity.y));
        opacity = 0.014 * burst.velocity.y * saturate(8.0 * age) * left * left;
    }
    let image = image_of(burst, point, radius);
    opacity *= f32(burst.is_mirrored == 0u || kind == CLOT);
    if (flight[0].y < -radius && spent > 0.3) || opacity == 0.0 || !is_in_view(image.point, radius) || is_dry(point) {
        return no_sprite();
    }
    // Some of it is in the shade of the rest.
    let light = lit_spray(point, select(0.6, 0.9, kind == CLOT), mix(0.05, 1.1, saturate(1.6 * luck.z + share - 0.7)));
    let detail = vec4(kind, luck.xy, saturate(0.1 + 0.55 * spent + 0.2 * share));
    smear *= image.scale * vec3(1.0, select(1.0, -1.0, burst.is_mirrored != 0u), 1.0);
    return sprite(corner, image.point, radius * image.scale, smear, flight[0].y, mirrored(light, image) * opacity, detail);
}

fn bubble(burst: Burst, corner: u32, chance: vec4f, luck: vec4f, age: f32) -> Sprite {
    let radius = 0.0012 + 0.35 * burst.drop_radius * pow(luck.w, 5.0);
    // Large bubbles rise at about √(g r) (Davies and Taylor 1950).
    let rising = max(SLOWEST_BUBBLE, sqrt(GRAVITY * radius)) + 0.25 * luck.y;
    let depth = burst.depth * (0.1 + 0.9 * chance.y) * (1.0 - exp(-6.0 * age)) - rising * age;
    let wobble = on_circle(luck.x + (1.5 + luck.z) * age) * 0.012 + on_circle(luck.z) * 0.12 * luck.y * sqrt(age);
    let point = on_ring(burst, on_circle(chance.x) * sqrt(luck.x), burst.age - age) + vec3(wobble.x, -depth, wobble.y);
    if depth < radius || !is_in_view(point, radius) || is_dry(point) {
        return no_sprite();
    }
    let medium = the_medium();
    let distance = length(point);
    let light = open_water(medium, view.depth, -toward_eye(point))
        + 0.3 * sky.entering * daylight_at(medium, depth) * contrast_left(medium, distance);
    let opacity = saturate(LONGEST_LIFE - burst.age) * (1.0 - 0.7 * share_blurred(medium, distance));
    let detail = vec4(BUBBLE, 0.0, 0.0, saturate(0.4 * radius / pixel_size_at(point) - 0.5));
    return sprite(corner, point, radius, vec3(0.0), 1.0, vec4(light, 1.0) * opacity, detail);
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Sprite {
    let burst = bursts[corner / 3u / SPRITES_PER_BURST];
    let index = corner / 3u % SPRITES_PER_BURST;
    if burst.is_sheet != 0u {
        return sheet(burst, index, corner);
    }
    let chance = random(paired(index, burst.seed));
    let luck = random(paired(index + SPRITES_PER_BURST, burst.seed));
    let age = burst.age - burst.seconds * mix(chance.z, 1.0 - chance.y, 0.5 * f32(all(burst.carried == vec2(0.0))));
    if age < 0.0 || chance.w > burst.amount {
        return no_sprite();
    }
    if burst.depth > 0.0 {
        return bubble(burst, corner, chance, luck, age);
    }
    return drop(burst, index, corner, chance, luck, age);
}

@fragment
fn fragment(in: Sprite) -> @location(0) vec4f {
    return color_of(in) * f32(is_wet_lens(in.position.xy - view.viewport.xy) == (in.detail.x == BUBBLE));
}
