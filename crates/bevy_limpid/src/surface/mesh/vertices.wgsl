// What every shader that draws the surface's mesh shares. The mesh is many instances of one small patch.

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::local_water::{enter_untouched, local}
#import limpid::fields::bodies::still::{LEAST_STEP, field_at, is_drawn_at, is_ocean, known_body}
#import limpid::fields::dry::places::is_dry
#import limpid::gpu::frame::frame
#import limpid::surface::mesh::shared::PATCH_CELLS
#import limpid::view::view::view

// A shore may cross a vertex's triangles where the depth is less than a cell plus this, m. Set by eye.
const SHORE_MARGIN: f32 = 0.1;
// Since vertices gather at a breaker's face, it can have detail this fine, in cells. Set by eye.
const FACE_DETAIL: f32 = 0.6;

// See `Patch` in `lod.rs`.
struct Instance {
    @location(0) corner: vec2f,
    @location(1) cell: f32,
    @location(2) morph: vec2f,
    @location(3) body: u32,
}

// A vertex's rest position in `xy`, and the size of the cells there in `z`, m.
fn node_of(index: u32, instance: Instance) -> vec3f {
    let node = vec2(index % (PATCH_CELLS + 1u), index / (PATCH_CELLS + 1u));
    let unmorphed = instance.corner + vec2f(node) * instance.cell;
    let distance = length(vec3(unmorphed - frame.mesh.centre, bodies[known_body(instance.body)].clearance));
    let morph = saturate((distance - instance.morph.x) / (instance.morph.y - instance.morph.x));
    return vec3(unmorphed - vec2f(node % 2u) * instance.cell * morph, instance.cell * (1.0 + morph));
}

// Slides a vertex towards any breaking face, sets the local water there without the influences, and returns it.
fn enter_vertex(index: u32, instance: Instance, detail: u32) -> vec3f {
    var node = node_of(index, instance);
#ifdef WATER_MAPS
    // A loop that cannot be unrolled, so that the surf is compiled once.
    var turns = 1;
    for (var turn = 0; turn < turns; turn++) {
        enter_untouched(instance.body, node.xy, FACE_DETAIL * node.z, detail);
        if turn == 0 && any(local.surge.slide != vec2(0.0)) {
            node += vec3(local.surge.slide, 0.0);
            turns = 2;
        }
    }
#endif
    return node;
}

// Zero at a vertex whose triangles are surely all water, so that their pixels need not read the water map. Triangles
// between the two levels of a waterfall would hang as a curtain. So it is far over 1 on the step, and 2 just above it.
fn doubt_at_vertex(rest: vec2f, cell: f32) -> f32 {
    if local.is_on_step && local.edge <= 0.0 {
        return 1e6;
    }
    if !is_ocean(local.body) && any(local.flow != vec2(0.0)) {
        if field_at(local.body, rest + 1.5 * cell * normalize(local.flow)).level < local.level - LEAST_STEP - cell {
            return 2.0;
        }
    }
    let guests = bodies[local.body].guests;
    return f32(!is_ocean(local.body) || guests.x < guests.y || local.depth < cell + SHORE_MARGIN || local.edge <= 0.0);
}

// Discards a pixel that is outside its body's edge.
fn keep_within_edge(body: u32, doubt: f32, from_eye: vec3f) {
#ifdef WATER_MAPS
    if doubt != 0.0 {
        let point = from_eye + view.eye;
        if doubt > 2.5 || !is_drawn_at(known_body(body), point.xz) {
            discard;
        }
        if doubt > 1.01 && !is_ocean(body) {
            if abs(point.y - field_at(body, point.xz).level) > 2.0 * LEAST_STEP {
                discard;
            }
        }
    }
#endif
}

// The same, and one in a dry volume. A `discard` can switch off the early depth test, so it is compiled only if needed.
fn keep_within_bounds(body: u32, doubt: f32, from_eye: vec3f) {
    keep_within_edge(body, doubt, from_eye);
#ifdef DRY_PLACES
    if is_dry(from_eye) {
        discard;
    }
#endif
}

// The motion vector. `last_clip` is the point's clip-space x, y and w in the last frame.
fn motion_of(from_eye: vec3f, last_clip: vec3f) -> vec2f {
    let clip = view.steady_clip_from_eye * vec4(from_eye, 1.0);
    return (clip.xy / clip.w - last_clip.xy / max(last_clip.z, 1e-6)) * vec2(0.5, -0.5);
}
