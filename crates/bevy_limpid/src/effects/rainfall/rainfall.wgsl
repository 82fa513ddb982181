// The rain in the air round the camera, and the splashes where it lands. Sizes and brightnesses are set by eye.

#import limpid::effects::rainfall::shared::STREAKS
#import limpid::effects::sprites::sprite::{SHUTTER, Sprite, is_in_view, lit_spray, no_sprite, sprite}
#import limpid::fields::bodies::local_water::{NO_SURF, enter, is_entered, local}
#import limpid::fields::dry::places::is_dry
#import limpid::fields::occlusion::overhang::shelter_at
#import limpid::fields::rain::diameter::drop_diameter
#import limpid::fields::rain::shared::{RAIN_CYCLE, RAIN_WIND_SHARE}
#import limpid::gpu::frame::frame
#import limpid::maths::random::{paired, random}
#import limpid::shading::medium::path::is_wet_lens
#import limpid::surface::heights::clipmap::depth_of
#import limpid::view::view::view

// How long a splash lasts, s.
const SPLASH_SECONDS: f32 = 0.14;
// Half of the sprites fill a small box round the camera, where every drop is drawn up to about 5 mm/h. The rest fill a
// large one, where each stands for many. Their sides, m, divide the anchor's grid.
const SMALL_BOX: f32 = 4.0;
const LARGE_BOX: f32 = 16.0;
// A box's middle is this share of its side ahead of the camera.
const BOX_AHEAD: f32 = 0.4;
// The largest diameter, mm. Larger drops break up.
const LARGEST_DROP: f32 = 5.0;
// A typical drop's speed, m/s, which turns the rate at which drops land into their number in the air.
const USUAL_FALL_SPEED: f32 = 5.5;
// Drops are this much brighter than clear spray, so that they show against the sky.
const DROP_BRIGHTNESS: f32 = 1.25;

// The side of a sprite's box, m.
fn side_of(index: u32) -> f32 {
    return select(SMALL_BOX, LARGE_BOX, index % 2u == 1u);
}

// Wraps a place into the box. The result is measured from the eye.
fn wrapped(place: vec3f, side: f32) -> vec3f {
    let middle = BOX_AHEAD * side * view.forward;
    return middle + (fract((place - view.eye - middle) / side + 0.5) - 0.5) * side;
}

fn faded(point: vec3f, side: f32) -> f32 {
    let offset = abs(point - BOX_AHEAD * side * view.forward) / side;
    // The large box leaves its middle to the small one.
    let hollow = select(1.0, smoothstep(1.5, 3.5, length(point)), side > SMALL_BOX);
    return hollow * saturate(5.0 - 10.0 * max(offset.x, max(offset.y, offset.z)));
}

// The diameter of a drop that is drawn, mm.
fn diameter_of(chance: f32) -> f32 {
    return min(drop_diameter(chance), LARGEST_DROP);
}

fn streak(index: u32, corner: u32) -> Sprite {
    let side = side_of(index);
    let chance = random(index);
    let diameter = diameter_of(chance.w);
    // A drop falls through the box a whole number of times in the rain's cycle, at about the speed that Atlas,
    // Srivastava and Sekhon 1973 give.
    let falls = round((9.65 - 10.3 * exp(-0.6 * (1.0 - 0.5 * log(1.0 - chance.w)))) * RAIN_CYCLE / side);
    let fallen = vec3(0.0, fract(falls * frame.rain.seconds / RAIN_CYCLE), 0.0);
    let point = wrapped((chance.xyz - fallen) * side + vec3(frame.rain.drift.x, 0.0, frame.rain.drift.y), side);
    let share = frame.rain.drop_rate / USUAL_FALL_SPEED * side * side * side / f32(STREAKS / 2u);
    if fract(57.0 * chance.x) > share || !is_in_view(point, 0.1) {
        return no_sprite();
    }
    let velocity = vec3(
        RAIN_WIND_SHARE * frame.wind.velocity.x, -falls * side / RAIN_CYCLE, RAIN_WIND_SHARE * frame.wind.velocity.y,
    );
    let opacity = faded(point, side) * (1.0 - shelter_at(point)) * f32(!is_dry(point));
    // The disc fades towards its edge, so it is wider than the drop.
    let radius = 0.0008 * diameter * sqrt(max(share, 1.0));
    let color = vec4(DROP_BRIGHTNESS * lit_spray(point, 0.0, 1.0), 1.0) * opacity;
    return sprite(corner, point, radius, 1.5 * SHUTTER * velocity, 1.0, color, vec4(0.0));
}

// The stalk that springs from a drop's crater, and the bead that it throws up.
fn splash(index: u32, corner: u32) -> Sprite {
    let side = side_of(index);
    let lives = frame.rain.seconds / SPLASH_SECONDS + random(index).x;
    let chance = random(paired(index, u32(lives) % u32(round(RAIN_CYCLE / SPLASH_SECONDS))));
    let share = frame.rain.drop_rate * side * side * SPLASH_SECONDS / f32(STREAKS / 2u);
    let over = wrapped(chance.xxy * side, side) * vec3(1.0, 0.0, 1.0);
    if chance.z > share {
        return no_sprite();
    }
    enter(0u, over.xz + view.eye.xz, 0.0, NO_SURF);
    let level = over + vec3(0.0, local.level - view.eye.y, 0.0);
    let foot = level + vec3(0.0, depth_of(level), 0.0);
    let is_ashore = is_entered() && (local.edge <= 0.0 || local.depth <= 0.0);
    if is_ashore || !is_in_view(foot, 0.1) || is_dry(foot) {
        return no_sprite();
    }
    let diameter = diameter_of(chance.w);
    let age = fract(lives);
    // A bead that is up for this long rises 2.4 cm. Those of small drops rise less.
    let height = 0.024 * min(0.2 * diameter * diameter, 1.6) * 4.0 * age * (1.0 - age);
    let opacity = faded(vec3(over.x, BOX_AHEAD * side * view.forward.y, over.z), side) * (1.0 - shelter_at(foot));
    let color = vec4(DROP_BRIGHTNESS * lit_spray(foot, 0.3, 1.0), 1.0) * opacity;
    let radius = 0.0011 * diameter * sqrt(max(share, 1.0));
    let stalk = vec3(0.0, height * saturate(1.6 - 2.4 * age), 0.0);
    return sprite(corner, foot + vec3(0.0, height, 0.0) - 0.5 * stalk, radius, stalk, 1.0, color, vec4(0.0));
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Sprite {
    if corner / 3u < STREAKS {
        return streak(corner / 3u, corner);
    }
    return splash(corner / 3u, corner);
}

@fragment
fn fragment(in: Sprite) -> @location(0) vec4f {
    return in.color * (1.0 - smoothstep(0.2, 1.0, length(in.corner)))
        * f32(!is_wet_lens(in.position.xy - view.viewport.xy));
}
