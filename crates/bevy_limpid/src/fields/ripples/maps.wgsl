// The simulation's input and output. `read_water` finds each cell's current and depth before the steps, and `show`
// writes the maps that `sampling.wgsl` reads after them.

#import limpid::fields::bodies::influence::controlled
#import limpid::fields::bodies::still::{field_at, floor_at, may_cover}
#import limpid::fields::nearby::shared::FIRST_RIPPLE_LAYER
#import limpid::fields::ripples::sampling::beyond_level
#import limpid::fields::ripples::state::{HALFWAY, MEDIUM, cell_of, index_of, planes, tick}
#import limpid::gpu::frame::frame
#import limpid::gpu::shared::OUTPUT

@group(1) @binding(OUTPUT) var output: texture_storage_2d_array<rgba16float, write>;

@compute @workgroup_size(8, 8, 1)
fn read_water(@builtin(global_invocation_id) id: vec3u) {
    let level = tick.rows[id.z].level;
    var medium = vec4(0.0, 0.0, 1e4, 0.0);
#ifdef WATER_MAPS
    let place = frame.ripples.levels[level].corner
        + (vec2f(cell_of(level, id.xy)) + 0.5) * frame.ripples.levels[level].cell;
    medium.z = -1.0;
    let count = frame.bodies.count;
    for (var body = 0u; body < count; body++) {
        if !may_cover(body, place) {
            continue;
        }
        let bed = floor_at(body, place);
        if bed.edge > 0.0 && bed.depth > -1.0 {
            let field = field_at(body, place);
            let flow = controlled(vec3(place.x, field.level, place.y), field.flow, 0.0).flow;
            let own = select(medium.xy, flow * (1.0 - abs(field.blend)), all(medium.xy == vec2(0.0)));
            medium = vec4(own, max(medium.z, bed.depth), 0.0);
        }
    }
#endif
    planes[index_of(level, MEDIUM, id.xy)] = medium;
}

fn height_at(level: u32, texel: vec2u) -> f32 {
    return planes[index_of(level, HALFWAY, texel)].x;
}

// Central differences of sixth order, which keep 93% of the slope of a wave four cells long.
fn slope_along(level: u32, texel: vec2u, axis: vec2u) -> f32 {
    let differences = vec3(
        height_at(level, texel + axis) - height_at(level, texel - axis),
        height_at(level, texel + 2u * axis) - height_at(level, texel - 2u * axis),
        height_at(level, texel + 3u * axis) - height_at(level, texel - 3u * axis),
    );
    return dot(differences, vec3(45.0, -9.0, 1.0) / 60.0) / frame.ripples.levels[level].cell;
}

@compute @workgroup_size(8, 8, 1)
fn show(@builtin(global_invocation_id) id: vec3u) {
    let level = tick.rows[id.z].level;
    let here = planes[index_of(level, HALFWAY, id.xy)];
    let waves = vec3(here.x, slope_along(level, id.xy, vec2(1u, 0u)), slope_along(level, id.xy, vec2(0u, 1u)));
    // The waves fade out well inside the level's edge. They also fade in the shallows, so that they never bare the bed.
    let place = frame.ripples.levels[level].corner
        + (vec2f(cell_of(level, id.xy)) + 0.5) * frame.ripples.levels[level].cell;
    let fade = 1.0 - beyond_level(level, place);
    let room = saturate((planes[index_of(level, MEDIUM, id.xy)].z + 0.03) / (0.5 * frame.ripples.levels[level].cell));
    textureStore(output, id.xy, FIRST_RIPPLE_LAYER + level, fade * vec4(waves * room, here.z));
}
