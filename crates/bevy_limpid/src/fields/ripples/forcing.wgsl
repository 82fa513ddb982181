// What happens to each cell in a step, apart from the waves' travel: shores, currents, breaking and disturbers.
// The factors that have no name were set by eye.

#import limpid::fields::ripples::shared::{Print, Push, RIPPLE_CELLS, Row}
#import limpid::fields::ripples::state::{MEDIUM, WAVES, index_of, planes, texel_of}
#import limpid::gpu::frame::frame
#import limpid::maths::random::{paired, random}

// Waves are absorbed over this many cells at a level's edge, at up to this rate, 1/s for cells of 1 m. Set by eye.
const SPONGE: f32 = 26.0;
const SPONGE_RATE: f32 = 2.5;
// A level's waves are up to twenty cells long. Their crests spill at the first of these heights, in cells, and they are
// worn down to the second, which is about Stokes's limit.
const SPILLING_HEIGHT: f32 = 0.75;
const BREAKING_HEIGHT: f32 = 1.2;
// Each level's foam fades by a factor of e in this many seconds. Set by eye.
const FOAM_SECONDS: vec4f = vec4(0.8, 3.0, 16.0, 16.0);
// Foam fades towards minus this, so that it reaches zero in a finite time. Set by eye.
const FOAM_UNDERSHOOT: f32 = 0.04;
// How fast eddies spread foam to the next cell, m/s. Set by eye.
const FOAM_SPREADING: f32 = 0.16;

// The current that carries a whole level, m/s. Each cell is carried further by the difference from its own.
fn lead_flow(row: Row) -> vec2f {
    return planes[index_of(row.level, MEDIUM, texel_of(row.level, row.lead))].xy;
}

// A cell's waves and foam from the last step. They are zero if the level has only just moved over the cell.
fn held_at(row: Row, cell: vec2i) -> vec3f {
    if any(vec2u(cell) >= vec2(RIPPLE_CELLS)) || any(vec2u(cell + row.shift) >= vec2(RIPPLE_CELLS)) {
        return vec3(0.0);
    }
    return planes[index_of(row.level, WAVES, texel_of(row.level, vec2u(cell)))].xyz;
}

// The weights of four cells round a point (Catmull and Rom 1974).
fn cubic_weights(t: f32) -> vec4f {
    return ((vec4(-0.5, 1.5, -1.5, 0.5) * t + vec4(1.0, -2.5, 2.0, -0.5)) * t + vec4(-0.5, 0.0, 0.5, 0.0)) * t
        + vec4(0.0, 1.0, 0.0, 0.0);
}

// What a current has brought to a cell from `way` cells upstream.
fn carried_to(row: Row, cell: vec2u, way: vec2f) -> vec3f {
    if dot(way, way) < 1e-8 {
        return held_at(row, vec2i(cell));
    }
    let origin = vec2f(cell) - way;
    let across = cubic_weights(fract(origin.x));
    let down = cubic_weights(fract(origin.y));
    var sum = vec3(0.0);
    for (var i = 0; i < 16; i++) {
        sum += across[i % 4] * down[i / 4] * held_at(row, vec2i(floor(origin)) + vec2(i % 4, i / 4) - 1);
    }
    return sum;
}

// A cell after one step: its waves in `xy`, its foam in `z`, and in `w` a random height for the turbulence in foam.
fn aged(row: Row, cell: vec2u, medium: vec4f) -> vec4f {
    let size = frame.ripples.levels[row.level].cell;
    var held = carried_to(row, cell, (medium.xy - lead_flow(row)) * row.seconds / size);
    if any(lead_flow(row) != vec2(0.0)) {
        held.z = carried_to(row, cell, medium.xy * row.seconds / size).z;
    }
    let from_edge = min(vec2f(cell), f32(RIPPLE_CELLS) - 1.0 - vec2f(cell));
    let sponge = saturate(1.0 - min(from_edge.x, from_edge.y) / SPONGE);
    // Holding the waves at zero on land reflects them from it (Tessendorf 2014).
    var waves = held.xy * f32(medium.z > 0.0) * exp(-row.seconds * SPONGE_RATE * inverseSqrt(size) * sponge * sponge);
    let steepness = length(waves) / (BREAKING_HEIGHT * size);
    waves *= pow(max(steepness, 1.0), -min(3.0 * inverseSqrt(size) * row.seconds, 1.0));

    let life = FOAM_SECONDS[row.level];
    var foam = max((held.z + FOAM_UNDERSHOOT) * exp(-row.seconds / life) - FOAM_UNDERSHOOT, 0.0);
    if foam > 0.0 || held.z == 0.0 {
        // Eddies widen a trail as it ages. The limit keeps the diffusion stable.
        var around = 0.0;
        for (var i = 0; i < 4; i++) {
            around += 0.25 * held_at(row, vec2i(cell) + select(vec2(0, 1), vec2(1, 0), i < 2) * (2 * (i % 2) - 1)).z;
        }
        foam = max(foam + (around - held_at(row, vec2i(cell)).z) * min(FOAM_SPREADING * row.seconds / size, 0.3), 0.0);
    }
    let spilling = smoothstep(0.8, 1.5, waves.x / (SPILLING_HEIGHT * size)) * saturate(size / 0.25);
    foam = mix(foam, 1.0, saturate(5.0 * spilling * row.seconds / life)) * f32(medium.z > -0.3);

    let texel = texel_of(row.level, cell) % RIPPLE_CELLS;
    let chance = random(paired(texel.y * RIPPLE_CELLS + texel.x, row.seed)).x - 0.5;
    return vec4(waves, foam, chance * foam * row.seconds * min(size, 0.15) * 5.0);
}

// From 0 outside a print's ellipse to 1 inside, over a cell or two. `size` is a cell's, and `grown` widens it, m.
fn inside(print: Print, place: vec2f, size: f32, grown: f32) -> f32 {
    let offset = place - print.centre;
    let radii = print.radii + grown;
    let scaled = vec2(dot(offset, print.axis), print.axis.x * offset.y - print.axis.y * offset.x) / radii;
    let radius = max(length(scaled), 1e-4);
    // The distance to the ellipse's edge, to first order. The floors prevent division by zero at its centre.
    let depth = (1.0 - radius) * radius / max(length(scaled / radii), 1e-4 / radii.x);
    let soft = min(max(1.1 * size, 0.35 * radii.y), radii.y);
    return smoothstep(-soft, soft, depth);
}

// The foam that a push leaves. On a grid too coarse for the object's outline, it is kept well astern.
fn foam_left_by(push: Push, place: vec2f, size: f32) -> f32 {
    let way = push.after.centre - push.before.centre;
    let ahead = dot(place - push.after.centre, way) / max(length(way), 1e-4);
    let astern = mix(1.0, saturate(-ahead / size - 0.5), saturate(2.0 * size / push.after.radii.y - 0.7));
    return push.after.foam * astern * inside(push.after, place, size, 0.12 * push.after.radii.y);
}
