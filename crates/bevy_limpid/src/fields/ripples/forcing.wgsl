// What happens to each cell in a step, apart from the waves' own travel: shores, currents, breaking and stamps.

#import limpid::fields::ripples::shared::{Print, Push, RIPPLE_CELLS, Row}
#import limpid::fields::ripples::state::{MEDIUM, WAVES, index_of, planes, texel_of}
#import limpid::gpu::frame::frame
#import limpid::maths::random::{paired, random}

// Waves die out over this many cells at a level's edge.
const SPONGE: f32 = 26.0;
// A level's waves are up to twenty cells long. Their crests spill at the first of these heights, in cells, and they are
// worn down to the second, which is about Stokes's limit.
const SPILLING_HEIGHT: f32 = 0.75;
const BREAKING_HEIGHT: f32 = 1.2;
// Foam fades by e in this many seconds, level by level. Tuned by eye.
const FOAM_SECONDS: vec4f = vec4(0.8, 3.0, 16.0, 16.0);

fn lead_flow(row: Row) -> vec2f {
    return planes[index_of(row.level, MEDIUM, texel_of(row.level, row.lead))].xy;
}

// Zero for a cell that the level has only just moved over.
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

// The waves and the foam, and in `w` the height that churning adds.
fn aged(row: Row, cell: vec2u, medium: vec4f) -> vec4f {
    let size = frame.ripples.levels[row.level].cell;
    var held = carried_to(row, cell, (medium.xy - lead_flow(row)) * row.seconds / size);
    if any(lead_flow(row) != vec2(0.0)) {
        held.z = carried_to(row, cell, medium.xy * row.seconds / size).z;
    }
    let from_edge = min(vec2f(cell), f32(RIPPLE_CELLS) - 1.0 - vec2f(cell));
    let sponge = saturate(1.0 - min(from_edge.x, from_edge.y) / SPONGE);
    // Waves that are held at zero on land are thrown back from it (Tessendorf 2014).
    var waves = held.xy * f32(medium.z > 0.0) * exp(-row.seconds * 2.5 * inverseSqrt(size) * sponge * sponge);
    let steepness = length(waves) / (BREAKING_HEIGHT * size);
    waves *= pow(max(steepness, 1.0), -min(3.0 * inverseSqrt(size) * row.seconds, 1.0));

    let life = FOAM_SECONDS[row.level];
    var foam = max((held.z + 0.04) * exp(-row.seconds / life) - 0.04, 0.0);
    if foam > 0.0 || held.z == 0.0 {
        // Eddies widen a trail as it ages.
        var around = 0.0;
        for (var i = 0; i < 4; i++) {
            around += 0.25 * held_at(row, vec2i(cell) + select(vec2(0, 1), vec2(1, 0), i < 2) * (2 * (i % 2) - 1)).z;
        }
        foam = max(foam + (around - held_at(row, vec2i(cell)).z) * min(0.16 * row.seconds / size, 0.3), 0.0);
    }
    let spilling = smoothstep(0.8, 1.5, waves.x / (SPILLING_HEIGHT * size)) * saturate(size / 0.25);
    foam = mix(foam, 1.0, saturate(5.0 * spilling * row.seconds / life)) * f32(medium.z > -0.3);

    let texel = texel_of(row.level, cell) % RIPPLE_CELLS;
    let chance = random(paired(texel.y * RIPPLE_CELLS + texel.x, row.seed)).x - 0.5;
    return vec4(waves, foam, chance * foam * row.seconds * min(size, 0.15) * 5.0);
}

// From 0 outside a print to 1 inside, over a cell or two. `grown` widens it, m.
fn inside(print: Print, place: vec2f, size: f32, grown: f32) -> f32 {
    let offset = place - print.centre;
    let radii = print.radii + grown;
    let scaled = vec2(dot(offset, print.axis), print.axis.x * offset.y - print.axis.y * offset.x) / radii;
    let radius = max(length(scaled), 1e-4);
    // The distance to an ellipse's edge, to first order.
    let depth = (1.0 - radius) * radius / max(length(scaled / radii), 1e-4 / radii.x);
    let soft = min(max(1.1 * size, 0.35 * radii.y), radii.y);
    return smoothstep(-soft, soft, depth);
}

// The foam that a stamp leaves. On a grid too coarse for its outline, that is kept well astern.
fn foam_left_by(push: Push, place: vec2f, size: f32) -> f32 {
    let way = push.after.centre - push.before.centre;
    let ahead = dot(place - push.after.centre, way) / max(length(way), 1e-4);
    let astern = mix(1.0, saturate(-ahead / size - 0.5), saturate(2.0 * size / push.after.radii.y - 0.7));
    return push.after.foam * astern * inside(push.after, place, size, 0.12 * push.after.radii.y);
}
