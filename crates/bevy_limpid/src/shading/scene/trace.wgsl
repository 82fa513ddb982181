// Traces a ray across the screen, skipping the cells of `pyramid` that it cannot touch (after Uludag 2014). It tests
// dry objects or wet ones, never both, so a reflection cannot show the bed, nor a refraction a mast.

#import limpid::shading::scene::bindings::pyramid
#import limpid::shading::scene::classified::{DEPTH_RANGES, NO_RANGE, WET, box_of, depths_at, holds_any}
#import limpid::view::screen::pixel_of
#import limpid::view::view::view

const MOST_STEPS: i32 = 64;
// Within a cell of this level, a bed is nearly always flat.
const SMOOTH_LEVEL: i32 = 3;
// The level at which a ray starts.
const FIRST_LEVEL: i32 = 4;

struct Hit {
    is_found: bool,
    // Whether it reached the edge of the screen instead. `pixel` and `distance` then say where.
    has_left: bool,
    start: vec2f,
    // The pixel where it passed wet objects while a dry one hid it, and the size of that cell. Zero if it did not.
    hidden: vec3f,
    pixel: vec2f,
    // Metres.
    distance: f32,
}

// Converts a depth to the quantity that is linear across the screen. It is its own inverse.
fn linear_on_screen(depth: f32) -> f32 {
    return select(1.0 / depth, depth, view.is_orthographic != 0u);
}

// Where a ray crosses a flat wet object within a `stretch` of its length, or −1 if it does not. The ray moves by
// `sweep` pixels from `start`, and `ends` are its first and last depths, from `linear_on_screen`.
fn crossing_of_plane(start: vec2f, sweep: vec2f, ends: vec2f, stretch: vec2f) -> f32 {
    let depths = -vec2(depths_at(vec2i(start + sweep * stretch.x)).x, depths_at(vec2i(start + sweep * stretch.y)).x);
    let gaps = vec2(linear_on_screen(depths.x), linear_on_screen(depths.y)) - mix(ends.xx, ends.yy, stretch);
    if any(depths <= vec2(0.0)) || gaps.x * gaps.y >= 0.0 {
        return -1.0;
    }
    let along = mix(stretch.x, stretch.y, gaps.x / (gaps.x - gaps.y));
    let there = depths_at(vec2i(start + sweep * along));
    let depth = linear_on_screen(mix(ends.x, ends.y, along));
    return select(-1.0, along, there.x < 0.0 && abs(depth + there.x) < abs(there.y) + there.x);
}

fn trace(origin: vec3f, ray: vec3f, longest: f32, kind: u32) -> Hit {
    var hit: Hit;
    if !holds_any(kind) {
        return hit;
    }
    let first_depth = max(dot(origin, view.forward), 1e-4);
    let receding = dot(ray, view.forward);
    // A ray that comes towards the camera stops short of it, where it could not be projected.
    let span = select(longest, min(longest, 0.98 * first_depth / -receding), receding < 0.0);
    let ends = vec2(linear_on_screen(first_depth), linear_on_screen(first_depth + span * receding));
    hit.start = pixel_of(origin);
    let sweep = pixel_of(origin + ray * span) - hit.start;
    let is_increasing = sweep >= vec2(0.0);
    let per_pixel = select(vec2(-1.0), vec2(1.0), is_increasing) / max(abs(sweep), vec2(1e-4));
    // Enough to get off the border of a cell.
    let nudge = 0.01 * min(min(abs(per_pixel.x), abs(per_pixel.y)), 1.0);

    // The ray runs from 0 to 1. Only the part within the objects' box can meet them.
    let box = box_of(kind);
    let entries = (select(box.zw, box.xy, is_increasing) - hit.start) * per_pixel;
    let exits = (select(box.xy, box.zw, is_increasing) - hit.start) * per_pixel;
    let edges = (select(vec2(0.5), view.viewport.zw - 0.5, is_increasing) - hit.start) * per_pixel;
    let edge = max(min(edges.x, edges.y), 0.0);
    let end = min(min(exits.x, exits.y), min(edge + nudge, 1.0));
    var along = max(max(entries.x, entries.y), 0.0);

    let top = i32(textureNumLevels(pyramid));
    // Level 0 is single pixels, and level 1 is the pyramid's first.
    var level = FIRST_LEVEL;
    for (var i = 0; i < MOST_STEPS && along < end; i++) {
        let size = exp2(f32(level));
        let cell = max(floor((hit.start + sweep * (along + nudge)) / size), vec2(0.0));
        let borders = ((cell + vec2f(is_increasing)) * size - hit.start) * per_pixel;
        let next = clamp(min(borders.x, borders.y), along + nudge, max(end, along + nudge));
        var range = NO_RANGE;
        var nearest_dry = NO_RANGE.x;
        if level > 0 {
            let ranges = textureLoad(pyramid, vec2i(cell), DEPTH_RANGES, level - 1);
            range = select(ranges.xy, ranges.zw, kind == WET);
            nearest_dry = ranges.x;
        } else {
            let depths = depths_at(vec2i(cell));
            range = select(NO_RANGE, abs(depths), depths.x != 0.0 && (depths.x < 0.0) == (kind == WET));
        }
        let depths = vec2(linear_on_screen(mix(ends.x, ends.y, along)), linear_on_screen(mix(ends.x, ends.y, next)));
        // A ray that starts where the water touches a wall may start a little inside it.
        let slack = 1.0 + 0.03 * f32(along * length(sweep) < 4.0);
        if max(depths.x, depths.y) < range.x || min(depths.x, depths.y) > range.y * slack {
            along = next;
            // If the ray has also left the parent cell, it goes up a level.
            let crossed = select(cell.y + f32(is_increasing.y), cell.x + f32(is_increasing.x), borders.x < borders.y);
            level = min(level + i32(fract(0.5 * crossed) == 0.0), top);
        } else if level > 0 {
            if kind == WET && level == SMOOTH_LEVEL && nearest_dry == NO_RANGE.x {
                let crossing = crossing_of_plane(hit.start, sweep, ends, vec2(along, next));
                if crossing >= 0.0 {
                    along = crossing;
                    hit.is_found = true;
                    hit.pixel = floor(hit.start + sweep * along) + 0.5;
                    break;
                }
            }
            if kind == WET && nearest_dry < depths.x {
                hit.hidden = vec3(hit.start + sweep * 0.5 * (along + next), size);
            }
            level--;
        } else {
            hit.is_found = true;
            hit.pixel = cell + 0.5;
            if abs(ends.y - ends.x) > 1e-3 * ends.x {
                along = clamp((linear_on_screen(range.x) - ends.x) / (ends.y - ends.x), along, next);
            }
            break;
        }
    }
    if !hit.is_found {
        hit.has_left = edge < 1.0;
        along = min(edge, 1.0);
        hit.pixel = hit.start + sweep * along;
    }
    hit.distance = span * select(along * ends.y / mix(ends.x, ends.y, along), along, view.is_orthographic != 0u);
    return hit;
}
