// Stand-ins for the parts of the bed that the screen does not show: past its edges, and behind other objects.

#import limpid::maths::fresnel::REFRACTIVE_INDEX
#import limpid::shading::scene::classified::{WET, depth_in_scene}
#import limpid::shading::scene::trace::{Hit, trace}
#import limpid::view::screen::{clamped_to_screen, pixel_of, pixel_size_at, point_at, toward_eye, upward_on_screen}
#import limpid::view::view::view

// A pixel is folded back by no more than this share of the screen. Set by eye.
const FARTHEST_FOLD: f32 = 0.6;
// The sine of the steepest slope that counts as a level bed. Set by eye.
const STEEPEST_BED: f32 = 0.3;
// The first step to the side of an obstacle, as a share of the screen's height. Each later one goes the other way, and
// this many times as far. Set by eye.
const FIRST_SIDESTEP: f32 = 0.012;
const SIDESTEP_GROWTH: f32 = 1.9;

// Mirrors a pixel outside the screen back into it. Unlike clamping, this leaves no streaks.
fn folded(pixel: vec2f) -> vec2f {
    let limit = view.viewport.zw - 0.5;
    return clamp(limit - abs(limit - abs(pixel)), vec2(0.5), limit);
}

// The pixel that stands for a bed `distance` metres along a ray that leaves the screen at `exit`.
fn past_the_edge(surface: vec3f, ray: vec3f, distance: f32, pixel: vec2f, exit: vec2f) -> vec2f {
    let aim = pixel_of(surface + ray * distance);
    var found = folded(aim);
    if any(abs(aim - found) > FARTHEST_FOLD * view.viewport.zw) {
        // With a narrow field of view, refraction moves everything far off the screen. The bed straight behind is used
        // instead, shifted by the ripples alone.
        let level_ray = refract(-toward_eye(surface), vec3(0.0, 1.0, 0.0), 1.0 / REFRACTIVE_INDEX);
        found = folded(pixel + aim - pixel_of(surface + level_ray * distance));
    }
    return select(exit, found, depth_in_scene(found) < 0.0);
}

// Bisects for the last pixel at which a ray is unhidden on its way to `end`, and returns it with the scene's depth
// there. All is zero if the ray is still in view at the end.
fn edge_of_obstacle(surface: vec3f, end: vec3f, pixel: vec2f) -> vec3f {
    var edge = vec3(pixel, depth_in_scene(pixel));
    var shares = vec2(0.0, 1.0);
    for (var i = 0; i < 9; i++) {
        let share = select(0.5 * (shares.x + shares.y), 1.0, i == 0);
        let point = mix(surface, end, share);
        let there = clamped_to_screen(pixel_of(point));
        let depth = depth_in_scene(there);
        if depth != 0.0 && abs(depth) < dot(point, view.forward) {
            shares.y = share;
        } else if i == 0 {
            return vec3(0.0);
        } else {
            shares.x = share;
            edge = vec3(there, depth);
        }
    }
    return edge;
}

// Whether a pixel shows wet, level ground. An object that stands up from the bed cannot stand in for it.
fn is_level_bed(pixel: vec2f) -> bool {
    let above = pixel + 3.0 * upward_on_screen();
    let rise = point_at(above, -depth_in_scene(above)) - point_at(pixel, -depth_in_scene(pixel));
    return max(depth_in_scene(above), depth_in_scene(pixel)) < 0.0 && abs(rise.y) < STEEPEST_BED * length(rise);
}

// The bed behind an obstacle is much like the bed beside it, which a ray moved sideways can find.
fn trace_beside(surface: vec3f, ray: vec3f, range: f32) -> Hit {
    var step = normalize(cross(toward_eye(surface), vec3(1e-3, 1.0, 0.0))) * FIRST_SIDESTEP * view.viewport.w
        * pixel_size_at(surface);
    var hit: Hit;
    for (var i = 0; i < 5 && !hit.is_found; i++) {
        hit = trace(surface + step, ray, range, WET);
        hit.is_found &= is_level_bed(hit.pixel);
        step *= -SIDESTEP_GROWTH;
    }
    return hit;
}
