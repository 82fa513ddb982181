// Finds where lines of sight pass through the sides or the bed of a lake, a pool or a river. Points are from the eye.

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::still::{IS_COAST, field_at, floor_at, has_map, turn_of}
#import limpid::gpu::frame::frame
#import limpid::maths::constants::BED_SLACK
#import limpid::view::screen::Ray
#import limpid::view::view::view

// The search for a side stops after this many bisections, or once it is this close, m.
const MOST_BISECTIONS: i32 = 12;
const SIDE_TOLERANCE: f32 = 0.004;

// Whether a point is within a body's edge and over its bed.
fn lies_in(body: u32, point: vec3f) -> bool {
    let at = point + view.eye;
    let bed = floor_at(body, at.xz);
    return bed.edge > 0.0 && at.y > field_at(body, at.xz).level - bed.depth - BED_SLACK;
}

// The row of the body that a point lies in, or −1. It tries the reference body, then its two hosts, then its guests.
fn joined_body_at(point: vec3f) -> i32 {
    let hosts = bodies[0].hosts;
    let guests = vec2i(bodies[0].guests);
    for (var turn = -3; turn < guests.y - guests.x; turn++) {
        let body = select(select(select(hosts.x, hosts.y, turn == -1), 0, turn == -3), guests.x + turn, turn >= 0);
        if body >= 0 {
            if lies_in(u32(body), point) {
                return body;
            }
        }
    }
    return -1;
}

// The distances, m, at which a ray enters and leaves the rectangle of the reference body's water map.
fn stretch_over_map(ray: Ray) -> vec2f {
    let grid = bodies[0].floor;
    let start = grid.anchor + turn_of(0u) * (ray.origin.xz + view.eye.xz);
    let heading = turn_of(0u) * ray.direction.xz;
    let rate = select(vec2(-1.0), vec2(1.0), heading >= vec2(0.0)) / max(abs(heading), vec2(1e-6));
    let sides = vec4(-start, vec2f(grid.cells) * grid.cell - start) * rate.xyxy;
    let entries = min(sides.xy, sides.zw);
    let exits = max(sides.xy, sides.zw);
    return vec2(max(max(entries.x, entries.y), 0.0), min(exits.x, exits.y));
}

// Finds the water's side by bisection, between a distance along a ray that is inside it and one that is outside.
fn side_between(ray: Ray, inside: f32, outside: f32) -> f32 {
    var ends = vec2(inside, outside);
    for (var i = 0; i < MOST_BISECTIONS && abs(ends.y - ends.x) > SIDE_TOLERANCE; i++) {
        let middle = 0.5 * (ends.x + ends.y);
        let is_inside = joined_body_at(ray.origin + ray.direction * middle) >= 0;
        ends = select(vec2(ends.x, middle), vec2(middle, ends.y), is_inside);
    }
    return 0.5 * (ends.x + ends.y);
}

// The distance, m, at which a ray that is in the water at `start` leaves it, or `end` if that is sooner.
// It does not look past `farthest`.
fn end_of_water(ray: Ray, start: f32, end: f32, farthest: f32) -> f32 {
    // A ray that has risen past the crests has met the surface, which is drawn over it.
    let to_crests = (frame.bodies.reach - view.eye.y - ray.origin.y) / max(ray.direction.y, 1e-6);
    let last = max(min(min(end, farthest), select(end, to_crests, ray.direction.y > 0.0)), start);
    if joined_body_at(ray.origin + ray.direction * last) >= 0 {
        return end;
    }
    return side_between(ray, start, last);
}

// Where a ray from outside first enters the reference body's outline, m along it, or `end` if it does not before that.
fn start_of_water(ray: Ray, end: f32) -> f32 {
    const STEPS: f32 = 16.0;
    let stretch = min(stretch_over_map(ray), vec2(end));
    let step = (stretch.y - stretch.x) / STEPS;
    for (var i = 1.0; i <= STEPS && step > 0.0; i += 1.0) {
        let along = stretch.x + i * step;
        if lies_in(0u, ray.origin + ray.direction * along) {
            return side_between(ray, along, along - step);
        }
    }
    return end;
}

// Whether lines of sight can pass through the sides of the reference body.
fn has_open_sides() -> bool {
    return has_map(0u) && !IS_COAST && view.has_open_sides != 0u;
}
