// Where the surface meets an object in the scene, such as a shore, a rock or a hull: its soft edge and its foam.

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::local_water::{is_entered, local}
#import limpid::fields::bodies::statistics::height_deviation
#import limpid::fields::bodies::still::is_ocean
#import limpid::maths::numbers::GOLDEN_TURN
#import limpid::shading::foam::vigour_of
#import limpid::shading::scene::bindings::pyramid
#import limpid::shading::scene::classified::{DEPTH_RANGES, DRY, depths_at, holds_any, is_near_any}
#import limpid::view::screen::{pixel_of, pixel_size_at, point_at}
#import limpid::view::view::view

// Water thinner than this, m, is a film that hardly shows. Set by eye.
const THINNEST_FILM: f32 = 0.012;
// Foam trails behind an obstacle for about this long, s. Set by eye.
const TRAIL_SECONDS: f32 = 1.0;
// A path through the water counts as a depth at least 1 in this of its length, so that the edge against a wall is soft
// but narrow. Set by eye.
const SIGHT_PER_DEPTH: f32 = 12.0;
// The samples that look for an object round each pixel.
const CONTACT_TAPS: f32 = 12.0;

// The height of the object in a pixel, above the eye, m.
fn height_in_scene(pixel: vec2f) -> f32 {
    return point_at(pixel, abs(depths_at(vec2i(pixel)).x)).y;
}

// The share of a pixel that the surface fills. It fades to nothing as it thins, so the shoreline has no hard edge.
fn share_covered(point: vec3f, pixel: vec2f) -> f32 {
    let depths = depths_at(vec2i(pixel));
    let widest = max(1.5 * pixel_size_at(point), THINNEST_FILM);
    let thickness = distance(point_at(pixel, abs(depths.x)), point) * sign(abs(depths.x) - dot(point, view.forward));
    // Where MSAA has mixed two objects, the depth is that of the nearer alone.
    if depths.y <= 0.0 || thickness > SIGHT_PER_DEPTH * widest {
        return 1.0;
    }
    let height = height_in_scene(pixel);
    let drop = max(abs(point.y - height), thickness / SIGHT_PER_DEPTH) * sign(thickness);
    let steps = abs(vec2(height_in_scene(pixel + vec2(1.0, 0.0)), height_in_scene(pixel + vec2(0.0, 1.0))) - height);
    return smoothstep(0.0, clamp(1.5 * (steps.x + steps.y), THINNEST_FILM, widest), drop);
}

// The share of a pixel, `width` metres wide, that is inside the body's outline. The width is clamped, since a water map
// keeps distances only up to about a cell.
fn share_inside(width: f32) -> f32 {
    // Within its host, a river has no edge to show.
    if !is_entered() || local.blend != 0.0 || is_ocean(local.body) {
        return 1.0;
    }
    return saturate(local.edge / min(width, 0.9 * bodies[local.body].floor.cell));
}

// Whether any dry object within `radius` pixels may lie in a range of depths.
fn may_be_near(pixel: vec2f, radius: f32, depths: vec2f) -> bool {
    let level = clamp(i32(ceil(log2(radius))), 0, i32(textureNumLevels(pyramid)) - 1);
    var is_near = false;
    for (var corner = 0; corner < 4; corner++) {
        let at = clamp(
            pixel + radius * (2.0 * vec2f(vec2(corner % 2, corner / 2)) - 1.0), vec2(0.0), view.viewport.zw - 1.0,
        );
        let range = textureLoad(pyramid, vec2i(at) >> vec2(u32(level + 1)), DEPTH_RANGES, level).xy;
        is_near = is_near || (range.x < depths.y && range.y > depths.x);
    }
    return is_near;
}

// The foam that waves and currents make against what pierces the surface, from 0 to 1. The factors are set by eye.
fn contact_foam(point: vec3f, pixel: vec2f) -> f32 {
    let speed = length(local.flow);
    let vigour = vigour_of(speed);
    if vigour == 0.0 || !holds_any(DRY) {
        return 0.0;
    }
    let radius = 0.15 + 0.5 * vigour + min(2.0 * height_deviation(), 1.5);
    let reach = radius + speed * TRAIL_SECONDS;
    let depth = dot(point, view.forward);
    let size = pixel_size_at(point);
    if reach < 0.5 * size || !is_near_any(DRY, pixel, reach / size) {
        return 0.0;
    }
    if !may_be_near(pixel, reach / size, depth + vec2(-reach - 1.0, reach)) {
        return 0.0;
    }
    var turn = vec2(1.0, 0.0);
    var sum = 0.0;
    for (var i = 0.5; i < CONTACT_TAPS; i += 1.0) {
        let share = i / CONTACT_TAPS;
        let offset = turn * radius * share * (1.0 - 0.6 * saturate(speed)) - local.flow * TRAIL_SECONDS * share * share;
        let tap = point + vec3(offset.x, 0.0, offset.y);
        let at = pixel_of(tap);
        let seen = depths_at(vec2i(at)).x;
        // A tap that is inside an object is hidden by the object's near side, a little above the water.
        let gap = point_at(at, seen) - tap;
        let is_hidden = seen > 0.0 && dot(gap, view.forward) < 0.0;
        sum += f32(is_hidden) * (1.0 - share) * (1.0 - smoothstep(0.4, 1.0, length(gap) / (radius + 2.0 * size)));
        turn = GOLDEN_TURN * turn;
    }
    return (0.4 + 0.4 * vigour) * sqrt(vigour) * saturate(0.7 * sum) * saturate(reach / size - 0.5);
}
