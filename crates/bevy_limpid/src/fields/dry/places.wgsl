// Tests points and rays against the dry volumes. The twin of `limpid_core`'s `hull.rs`.

#import limpid::fields::dry::shared::DRY_PLACE_FOURS
#import limpid::fields::lists::bins::{items_near, lowest_bit, row_of, transform_at, view_word, view_words_at}
#import limpid::fields::lists::shared::DRY_LIST
#import limpid::gpu::frame::frame
#import limpid::maths::constants::HULL_NODES
#import limpid::view::screen::{Ray, pixel_of}
#import limpid::view::view::view

// A wall is tested this far off itself, as a share of the volume's radius: for a hull and for a cuboid. Set by eye.
const HULL_MARGIN: f32 = 0.03;
const CUBOID_MARGIN: f32 = 0.002;

struct DryPlace {
    // To the unit cube that bounds it.
    cube_from_eye: mat3x4f,
    radius: f32,
    // The word at which its columns start. It is 0 for a cuboid, which has none.
    first_column: u32,
}

fn dry_place(index: u32) -> DryPlace {
    let row = row_of(DRY_LIST, index, DRY_PLACE_FOURS);
    let words = view_words_at(row + 3u);
    return DryPlace(transform_at(row), bitcast<f32>(words.x), words.y);
}

// A bit for each of the 32 dry volumes from number `first` on that may cover a pixel.
fn dry_places_at(pixel: vec2f, first: u32) -> u32 {
    return items_near(DRY_LIST, pixel / view.viewport.zw, first);
}

// Whether a point of a hull's unit cube lies between its floor and its rim.
fn is_in_hull(first_column: u32, point: vec3f) -> bool {
    if first_column == 0u {
        return true;
    }
    // The clamp keeps a cell's far corners inside the grid.
    let node = clamp(point.xz, vec2(0.0), vec2(0.99999)) * f32(HULL_NODES - 1u);
    let index = first_column + u32(node.y) * HULL_NODES + u32(node.x);
    let within = fract(node);
    let near = mix(unpack2x16unorm(view_word(index)), unpack2x16unorm(view_word(index + 1u)), within.x);
    let far = mix(
        unpack2x16unorm(view_word(index + HULL_NODES)),
        unpack2x16unorm(view_word(index + HULL_NODES + 1u)),
        within.x,
    );
    let span = mix(near, far, within.y);
    return point.y > span.x && point.y < span.y;
}

fn is_dry(from_eye: vec3f) -> bool {
    return is_dry_side(from_eye, vec3(0.0));
}

// Whether the side of a wall that faces the eye is dry. A wall lies on the very edge of its dry volume, so this tests a
// point a little way off it, along the unit vector `side`.
fn is_dry_side(wall: vec3f, side: vec3f) -> bool {
    let count = frame.dry.count;
    for (var first = 0u; first < count; first += 32u) {
        for (var near = dry_places_at(pixel_of(wall), first); near != 0u; near &= near - 1u) {
            let place = dry_place(first + lowest_bit(near));
            let from_eye = wall + side * select(HULL_MARGIN, CUBOID_MARGIN, place.first_column == 0u) * place.radius;
            let point = vec4(from_eye, 1.0) * place.cube_from_eye;
            if all(abs(point - 0.5) <= vec3(0.5)) && is_in_hull(place.first_column, point) {
                return true;
            }
        }
    }
    return false;
}

// The distances, m, at which a ray enters and leaves one dry volume, up to `longest`. If the ray misses it, the first
// is not less than the second.
fn dry_stretch(place: DryPlace, ray: Ray, longest: f32) -> vec2f {
    let start = vec4(ray.origin, 1.0) * place.cube_from_eye;
    let heading = vec4(ray.direction, 0.0) * place.cube_from_eye;
    let rate = select(vec3(-1.0), vec3(1.0), heading >= vec3(0.0)) / max(abs(heading), vec3(1e-9));
    let entries = min(-start * rate, (1.0 - start) * rate);
    let exits = max(-start * rate, (1.0 - start) * rate);
    let stretch = vec2(
        max(max(entries.x, entries.y), max(entries.z, 0.0)),
        min(min(exits.x, exits.y), min(exits.z, longest)),
    );
    if place.first_column == 0u || stretch.x >= stretch.y {
        return stretch;
    }
    const STEPS: f32 = 24.0;
    let step = (stretch.y - stretch.x) / STEPS;
    var inside = vec2(1e9, 0.0);
    for (var i = 0.0; i < STEPS; i += 1.0) {
        let along = stretch.x + i * step;
        if is_in_hull(place.first_column, start + heading * (along + 0.5 * step)) {
            inside = vec2(min(inside.x, along), along + step);
        }
    }
    return inside;
}

// Where a pixel's ray first enters a dry volume and last leaves one, and the length of it that is dry, m.
fn dry_along(pixel: vec2f, ray: Ray, longest: f32) -> vec3f {
    var dry = vec3(1e9, 0.0, 0.0);
    let count = frame.dry.count;
    for (var first = 0u; first < count; first += 32u) {
        for (var near = dry_places_at(pixel, first); near != 0u; near &= near - 1u) {
            let stretch = dry_stretch(dry_place(first + lowest_bit(near)), ray, longest);
            if stretch.x < stretch.y {
                dry = vec3(min(dry.x, stretch.x), max(dry.y, stretch.y), dry.z + stretch.y - stretch.x);
            }
        }
    }
    // Dry volumes that overlap, as a tunnel's segments do, must not be counted twice.
    return vec3(dry.xy, min(dry.z, max(dry.y - dry.x, 0.0)));
}
