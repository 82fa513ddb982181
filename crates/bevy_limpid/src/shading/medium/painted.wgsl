// The colours of stylised water that need no map.

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::local_water::local
#import limpid::fields::bodies::look::the_style
#import limpid::maths::numbers::PI
#import limpid::shading::sky::bindings::dry_daylight

// 1 at no depth, and half for each `range`.
fn halving(depth: f32, range: f32) -> f32 {
    return exp2(-max(depth, 0.0) / max(range, 1e-5));
}

// What a colour is multiplied by in the open: the radiance of white paint.
fn daylight_on_paint() -> vec3f {
    return select(dry_daylight() / PI, vec3(1.0), bodies[local.body].style.is_unlit != 0u);
}

// Looking along `ray` from a depth, m: the deep colour below, and the shallow one towards the light. Tuned by eye.
fn painted_open_water(depth: f32, ray: vec3f) -> vec3f {
    let style = the_style();
    let upward = smoothstep(-0.55, 0.95, ray.y);
    return daylight_on_paint() * mix(0.35, 1.0, halving(depth, 25.0))
        * mix(style.deep_color, style.shallow_color, 0.75 * upward * upward * halving(depth, 9.0));
}
