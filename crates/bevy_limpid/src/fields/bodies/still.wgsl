// Reads a body's still water from its water map. The twin of `limpid_core`'s `query/still.rs`.

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::water_maps::tile_grid::{corners_in, pairs_in, slope_in, word_in, words_in}
#import limpid::gpu::frame::frame
#import limpid::maths::constants::{
    DRY_FLOOR, FETCH_STEPS_PER_OCTAVE, FIELD_BLEND_WORD, FIELD_FETCH_WORD, FIELD_FLOW_WORD, FIELD_RISE_WORD,
    FIELD_SLOPE_WORD, FIELD_WORDS, FLOOR_WORDS, FULLY_BLENDED, SHELTER_MARGIN, UNMAPPED_BED_SLOPE,
}

// The depth, and the distance from the edge, of a body with no water map, m.
const BOUNDLESS: f32 = 1e4;
// A leap in the level is at least this high, m.
const LEAST_STEP: f32 = 0.4;

struct Floor {
    // The distance inside the body's edge, m.
    edge: f32,
    // The depth of the still water, m. Negative on the shore.
    depth: f32,
    depth_slope: vec2f,
    // How much the land's shelter applies: 1 on the map, fading to 0 beyond it.
    inside: f32,
}

struct Field {
    // The still level, above the reference body's, m.
    level: f32,
    level_slope: vec2f,
    // The current, m/s.
    flow: vec2f,
    // The base-2 logarithm of the fetch in metres.
    fetch: f32,
    foam: f32,
    // How far a river has blended into its host, from 0 to 1. Negative at the source.
    blend: f32,
    // Whether the level leaps within this cell of the map.
    is_on_step: bool,
}

// The shader variant for an ocean that is the only body. It is row 0 and has no current, so much code is compiled out.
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

// The rotation from the world's axes to those of a body's water map.
fn turn_of(body: u32) -> mat2x2f {
    return mat2x2(bodies[body].turn.xy, bodies[body].turn.zw);
}

// Whether a place is within a body's bounds. It reads no water map, so it is cheap.
fn may_cover(body: u32, place: vec2f) -> bool {
    let at = bodies[body].floor.anchor + turn_of(body) * place;
    return is_ocean(body)
        || (all(at >= vec2(0.0)) && all(at <= vec2f(bodies[body].floor.cells) * bodies[body].floor.cell));
}

fn floor_at(body: u32, place: vec2f) -> Floor {
    if !has_map(body) {
        return Floor(BOUNDLESS, BOUNDLESS, vec2(0.0), 0.0);
    }
    let corners = corners_in(bodies[body].floor, turn_of(body) * place, FLOOR_WORDS);
    var held = DRY_FLOOR;
    var bed_slope = vec2(0.0);
    if corners.is_kept {
        let pairs = pairs_in(word_in(corners, 0u));
        held = pairs * corners.weights;
        bed_slope = slope_in(corners, vec2(0.0, 1.0) * pairs) * turn_of(body);
    }
    let beyond = length(corners.beyond);
    bed_slope *= f32(beyond == 0.0);
    var inside = 1.0;
    if is_ocean(body) {
        inside = 1.0 - smoothstep(0.0, SHELTER_MARGIN, beyond);
        held = select(held, vec2(1.0, min(held.y, 0.0) - UNMAPPED_BED_SLOPE * beyond), beyond > 0.0);
    } else if beyond > 0.0 {
        held.x = -1.0;
    }
    return Floor(held.x, bodies[body].rise - held.y, -bed_slope, inside);
}

// The fetch along the wind, in octaves. Each corner's word has a byte for each of the west, east, north and south.
fn fetch_in(words: vec4u, weights: vec4f) -> f32 {
    let fetches = mat4x4(
        unpack4x8unorm(words.x), unpack4x8unorm(words.y), unpack4x8unorm(words.z), unpack4x8unorm(words.w),
    );
    return 255.0 / FETCH_STEPS_PER_OCTAVE * dot(fetches * weights, frame.bodies.upwind);
}

fn field_at(body: u32, place: vec2f) -> Field {
    var field: Field;
    if !has_map(body) {
#ifdef WATER_MAPS
        field.level = bodies[body].level;
#endif
        return field;
    }
    let corners = corners_in(bodies[body].field, turn_of(body) * place, FIELD_WORDS);
    if IS_COAST {
        field.fetch = select(0.0, fetch_in(word_in(corners, FIELD_FETCH_WORD), corners.weights), corners.is_kept);
        return field;
    }
    field.level = bodies[body].level;
    if corners.is_kept {
        let words = words_in(corners, 0u);
        let rises = bitcast<vec4f>(words[FIELD_RISE_WORD]);
        let last = pairs_in(words[FIELD_BLEND_WORD]) * corners.weights;
        field.level += dot(rises, corners.weights);
        field.flow = pairs_in(words[FIELD_FLOW_WORD]) * corners.weights;
        field.fetch = bodies[body].running_fetch;
        if field.fetch < 0.0 {
            field.fetch = fetch_in(words[FIELD_FETCH_WORD], corners.weights);
        } else {
            field.level_slope = pairs_in(words[FIELD_SLOPE_WORD]) * corners.weights * turn_of(body);
            let steps = abs(rises - rises.wxyz);
            field.is_on_step = max(max(steps.x, steps.y), max(steps.z, steps.w)) > max(corners.cell, LEAST_STEP);
        }
        field.foam = last.x;
        field.blend = last.y;
    }
    return field;
}

// Whether a body's surface is drawn over a place: inside its edge, and where no river's surface replaces it.
fn is_drawn_at(body: u32, place: vec2f) -> bool {
    let count = bodies[body].guests.y;
    for (var guest = bodies[body].guests.x; guest < count && !IS_COAST; guest++) {
        if floor_at(guest, place).edge > 0.0 && abs(field_at(guest, place).blend) < FULLY_BLENDED {
            return false;
        }
    }
    return floor_at(body, place).edge > 0.0;
}
