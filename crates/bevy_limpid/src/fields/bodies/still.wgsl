// A body's still water at one point. The twin of `Still` in `limpid_core`'s `query/local water.rs`.

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::water_maps::tile_grid::{corners_in, pairs_in, slope_in, word_in, words_in}
#import limpid::gpu::frame::frame

// Where there is no ground, the sea bed sinks by this much for each metre from the nearest.
const SINKING: f32 = 0.1;
// The ocean's shelter fades over this distance beyond its water map, m.
const SHELTER_MARGIN: f32 = 300.0;
// A river stands in for its host until the host has taken over this much of it.
const ALL_BUT_GIVEN: f32 = 0.98;

struct Floor {
    // The distance inside the body's edge, m.
    edge: f32,
    // Of the still water, m. Negative on the shore.
    depth: f32,
    depth_slope: vec2f,
    // How much of the water map's shelter applies.
    inside: f32,
}

struct Field {
    // Of the still water, above the reference body, m.
    level: f32,
    level_slope: vec2f,
    // M/s.
    flow: vec2f,
    // Octaves from 1 m.
    fetch: f32,
    foam: f32,
    // The share of a river that its host has taken over: negative at the source.
    blend: f32,
}

// Where an ocean is the only body, it is the first row and has no current. Known at compile time, that folds much away.
#ifdef COAST
const IS_COAST: bool = true;
#else
const IS_COAST: bool = false;
#endif

fn known_body(body: u32) -> u32 {
    return select(body, 0u, IS_COAST);
}

fn is_ocean(body: u32) -> bool {
    return IS_COAST || bodies[body].is_ocean != 0u;
}

fn has_map(body: u32) -> bool {
#ifdef WATER_MAPS
    return bodies[body].floor.cell > 0.0;
#else
    return false;
#endif
}

fn turn_of(body: u32) -> mat2x2f {
    return mat2x2(bodies[body].turn.xy, bodies[body].turn.zw);
}

// A quick test, which reads no water map.
fn may_cover(body: u32, place: vec2f) -> bool {
    let at = bodies[body].floor.anchor + turn_of(body) * place;
    return is_ocean(body) || (all(at >= vec2(0.0)) && all(at <= vec2f(bodies[body].floor.cells) * bodies[body].floor.cell));
}

fn floor_at(body: u32, place: vec2f) -> Floor {
    if !has_map(body) {
        return Floor(1e4, 1e4, vec2(0.0), 0.0);
    }
    let corners = corners_in(bodies[body].floor, turn_of(body) * place, 1u);
    var held = vec2(-1.0, 10.0);
    var bed_slope = vec2(0.0);
    if corners.is_kept {
        let pairs = pairs_in(word_in(corners, 0u));
        held = pairs * corners.weights;
        bed_slope = slope_in(vec2(0.0, 1.0) * pairs, corners.within) * turn_of(body) / bodies[body].floor.cell;
    }
    let beyond = length(corners.beyond);
    bed_slope *= f32(beyond == 0.0);
    var inside = 1.0;
    if is_ocean(body) {
        inside = 1.0 - smoothstep(0.0, SHELTER_MARGIN, beyond);
        held = select(held, vec2(1.0, min(held.y, 0.0) - SINKING * beyond), beyond > 0.0);
    } else if beyond > 0.0 {
        held.x = -1.0;
    }
    return Floor(held.x, bodies[body].rise - held.y, -bed_slope, inside);
}

// Each corner's word has the fetch from four sides.
fn fetch_in(words: vec4u, weights: vec4f) -> f32 {
    let fetches = mat4x4(unpack4x8unorm(words.x), unpack4x8unorm(words.y), unpack4x8unorm(words.z), unpack4x8unorm(words.w));
    return 15.0 * dot(fetches * weights, frame.bodies.upwind);
}

fn field_at(body: u32, place: vec2f) -> Field {
    var field: Field;
    if !has_map(body) {
#ifdef WATER_MAPS
        field.level = bodies[body].level;
#endif
        return field;
    }
    let corners = corners_in(bodies[body].field, turn_of(body) * place, 4u);
    if IS_COAST {
        field.fetch = select(0.0, fetch_in(word_in(corners, 2u), corners.weights), corners.is_kept);
        return field;
    }
    field.level = bodies[body].level;
    if corners.is_kept {
        let words = words_in(corners, 0u);
        let rises = bitcast<vec4f>(words[0]);
        let last = pairs_in(words[3]) * corners.weights;
        field.level += dot(rises, corners.weights);
        field.level_slope = slope_in(rises, corners.within) * turn_of(body) / bodies[body].field.cell;
        field.flow = pairs_in(words[1]) * corners.weights;
        field.fetch = fetch_in(words[2], corners.weights);
        field.foam = last.x;
        field.blend = last.y;
    }
    return field;
}

// Whether a body's surface is drawn over a place: inside its edge, and with no river standing in for it.
fn is_drawn_at(body: u32, place: vec2f) -> bool {
    let count = bodies[body].guests.y;
    for (var guest = bodies[body].guests.x; guest < count && !IS_COAST; guest++) {
        if floor_at(guest, place).edge > 0.0 && abs(field_at(guest, place).blend) < ALL_BUT_GIVEN {
            return false;
        }
    }
    return floor_at(body, place).edge > 0.0;
}
