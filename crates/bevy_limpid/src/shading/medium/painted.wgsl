// The colours of stylised water that need no map.

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::local_water::local
#import limpid::fields::bodies::look::the_style
#import limpid::maths::numbers::PI
#import limpid::shading::sky::bindings::dry_daylight

// Open water dims towards this brightness with depth, and gets half way there in this many metres. Set by eye.
const DARKEST_PAINT: f32 = 0.35;
const DIMMING_RANGE: f32 = 25.0;
// The shallow colour overhead halves with each of this many metres of depth. Set by eye.
const SHALLOW_COLOR_RANGE: f32 = 9.0;

// 1 at the surface, halving with each `range` of depth. The floor allows a range of zero.
fn halving(depth: f32, range: f32) -> f32 {
    return exp2(-max(depth, 0.0) / max(range, 1e-5));
}

// The radiance of a white surface in the open, by which the style's colours are multiplied.
fn daylight_on_paint() -> vec3f {
    return select(dry_daylight() / PI, vec3(1.0), bodies[local.body].style.is_unlit != 0u);
}

// The radiance along `ray` from a depth, m: the deep colour below, and the shallow one above. The blend is set by eye.
fn painted_open_water(depth: f32, ray: vec3f) -> vec3f {
    let style = the_style();
    let upward = smoothstep(-0.55, 0.95, ray.y);
    return daylight_on_paint() * mix(DARKEST_PAINT, 1.0, halving(depth, DIMMING_RANGE))
        * mix(style.deep_color, style.shallow_color, 0.75 * upward * upward * halving(depth, SHALLOW_COLOR_RANGE));
}
