// One step of the ripples, as a transform there and back. Each wave turns by its own ω, which is all that dispersion is.
// A hull is a pressure on the surface (Havelock 1908), so the water gains what the hull has newly displaced.

#import limpid::fields::ripples::forcing::{aged, foam_left_by, inside, lead_flow}
#import limpid::fields::ripples::shared::{LINES_PER_GROUP, RIPPLE_CELLS, Row}
#import limpid::fields::ripples::state::{HALFWAY, MEDIUM, WAVES, cell_of, index_of, planes, pushes, tick}
#import limpid::gpu::frame::frame
#import limpid::maths::fft::{times_complex, transform_sixteen}
#import limpid::maths::numbers::{TAU, on_circle}

const GRAVITY: f32 = 9.81;
// Surface tension over density, m³/s².
const TENSION: f32 = 7.3e-5;

var<workgroup> exchange: array<vec4f, 1024>;

// Sixteen lanes transform a line of 256. Each brings, and takes away, elements lane, lane + 16, and so on.
fn transform_line(elements: array<vec4f, 16>, lane: u32, line: u32) -> array<vec4f, 16> {
    var values = transform_sixteen(elements);
    let by = on_circle(f32(lane) / f32(RIPPLE_CELLS));
    var turn = vec4(1.0, 0.0, 0.0, 0.0);
    for (var i = 0u; i < 16u; i++) {
        exchange[line * RIPPLE_CELLS + i * 16u + lane] = times_complex(values[i], turn.xy);
        turn = times_complex(turn, by);
    }
    workgroupBarrier();
    for (var i = 0u; i < 16u; i++) {
        values[i] = exchange[line * RIPPLE_CELLS + lane * 16u + i];
    }
    return transform_sixteen(values);
}

// The share of a wave that a grid can hold, given its wavenumber in radians a cell.
fn held_by_grid(radians: f32) -> f32 {
    return 1.0 - smoothstep(1.0, 2.1, radians);
}

// `both` is a mode of the waves and of the source. It gives the conjugate of the mode at the end of the step.
fn propagated(row: Row, both: vec4f, mode: vec2u, flow: vec2f) -> vec4f {
    let size = frame.ripples.levels[row.level].cell;
    let radians = (f32(RIPPLE_CELLS / 2u) - vec2f((mode + RIPPLE_CELLS / 2u) % RIPPLE_CELLS)) * TAU / f32(RIPPLE_CELLS);
    let k = length(radians) / size;
    let own_turn = sqrt(GRAVITY * k + TENSION * k * k * k) * row.seconds;
    let turn = own_turn + dot(radians, flow) / size * row.seconds;
    // Each level takes the band that the next cannot hold, and what strays past its own is damped.
    let band = held_by_grid(k * size) - held_by_grid(select(4.0, 24.0, row.level == 3u) * k * size);
    let damping = 3.2 / row.memory + 3.0 * inverseSqrt(size) * smoothstep(2.0, 3.0, k * size);
    let waves = times_complex(both, on_circle(fract(-turn / TAU + 0.5) - 0.5)).xy * exp(-damping * row.seconds);
    // The source is spread over the step, which on average leaves it half of the turn. The blur that let the grid
    // hold it is undone.
    var gain = 1.0 / f32(RIPPLE_CELLS * RIPPLE_CELLS);
    let source = times_complex(both, on_circle(-0.5 * own_turn / TAU)).zw * band * exp(0.25 * dot(radians, radians));
    if tick.is_kept == 0u {
        // It will be read with a cubic spline, whose smoothing is undone here.
        let sinc = sin(0.5 * max(abs(radians), vec2(1e-3))) / (0.5 * max(abs(radians), vec2(1e-3)));
        gain *= (1.0 - smoothstep(1.6, 2.6, k * size)) / pow(sinc.x * sinc.y, 4.0);
    }
    return vec4((waves + source) * vec2(gain, -gain), 0.0, 0.0);
}

@compute @workgroup_size(16, LINES_PER_GROUP, 1)
fn stir_rows(@builtin(local_invocation_id) local: vec3u, @builtin(workgroup_id) group: vec3u) {
    let row = tick.rows[group.y];
    let size = frame.ripples.levels[row.level].cell;
    let line = group.x * LINES_PER_GROUP + local.y;
    var values: array<vec4f, 16>;
    for (var i = 0u; i < 16u; i++) {
        let texel = vec2(local.x + 16u * i, line);
        let cell = aged(row, cell_of(row.level, texel), planes[index_of(row.level, MEDIUM, texel)]);
        values[i] = cell.xywz;
    }
    let z = (f32(cell_of(row.level, vec2(line)).y) + 0.5) * size;
    for (var index = row.first_push; index < row.first_push + row.push_count; index++) {
        let push = pushes[index];
        let reach = 2.0 * max(push.before.radii.x, push.after.radii.x)
            + distance(push.before.centre, push.after.centre);
        if abs(push.after.centre.y - z) > reach {
            continue;
        }
        for (var i = 0u; i < 16u; i++) {
            let place = vec2((f32(cell_of(row.level, vec2(local.x + 16u * i)).x) + 0.5) * size, z);
            if abs(push.after.centre.x - place.x) < reach {
                values[i].z += push.after.thickness * inside(push.after, place, size, 0.0)
                    - push.before.thickness * inside(push.before, place, size, 0.0);
                values[i].w = max(values[i].w, foam_left_by(push, place, size));
            }
        }
    }
    for (var i = 0u; i < 16u; i++) {
        planes[index_of(row.level, MEDIUM, vec2(local.x + 16u * i, line))].w = values[i].w;
        values[i].w = 0.0;
    }
    values = transform_line(values, local.x, local.y);
    for (var i = 0u; i < 16u; i++) {
        planes[index_of(row.level, HALFWAY, vec2(local.x + 16u * i, line))] = values[i];
    }
}

// The way back is the same transform, of the conjugate.
@compute @workgroup_size(16, LINES_PER_GROUP, 1)
fn propagate_columns(@builtin(local_invocation_id) local: vec3u, @builtin(workgroup_id) group: vec3u) {
    let row = tick.rows[group.y];
    let line = group.x * LINES_PER_GROUP + local.y;
    let flow = lead_flow(row);
    var values: array<vec4f, 16>;
    for (var i = 0u; i < 16u; i++) {
        values[i] = planes[index_of(row.level, HALFWAY, vec2(line, local.x + 16u * i))];
    }
    values = transform_line(values, local.x, local.y);
    for (var i = 0u; i < 16u; i++) {
        values[i] = propagated(row, values[i], vec2(line, local.x + 16u * i), flow);
    }
    workgroupBarrier();
    values = transform_line(values, local.x, local.y);
    for (var i = 0u; i < 16u; i++) {
        planes[index_of(row.level, HALFWAY, vec2(line, local.x + 16u * i))] = values[i];
    }
}

@compute @workgroup_size(16, LINES_PER_GROUP, 1)
fn finish_rows(@builtin(local_invocation_id) local: vec3u, @builtin(workgroup_id) group: vec3u) {
    let level = tick.rows[group.y].level;
    let line = group.x * LINES_PER_GROUP + local.y;
    var values: array<vec4f, 16>;
    for (var i = 0u; i < 16u; i++) {
        values[i] = planes[index_of(level, HALFWAY, vec2(local.x + 16u * i, line))];
    }
    values = transform_line(values, local.x, local.y);
    for (var i = 0u; i < 16u; i++) {
        let texel = vec2(local.x + 16u * i, line);
        let foam = planes[index_of(level, MEDIUM, texel)].w;
        planes[index_of(level, select(HALFWAY, WAVES, tick.is_kept != 0u), texel)] =
            vec4(values[i].x, -values[i].y, foam, 0.0);
    }
}
