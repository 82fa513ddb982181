// One step of the ripples: an FFT, a rotation of each mode by its own ω, which gives true dispersion, and an FFT back.
// A hull is a pressure on the surface (Havelock 1908), so the water gains what the hull has newly displaced.

#import limpid::fields::ripples::forcing::{aged, foam_left_by, inside, lead_flow}
#import limpid::fields::ripples::shared::{LEVEL_RATIO, LINES_PER_GROUP, RIPPLE_CELLS, RIPPLE_LEVELS, Row}
#import limpid::fields::ripples::state::{HALFWAY, MEDIUM, WAVES, cell_of, index_of, planes, pushes, tick}
#import limpid::gpu::frame::frame
#import limpid::maths::constants::GRAVITY
#import limpid::maths::fft::{times_complex, transform_sixteen}
#import limpid::maths::numbers::{TAU, on_circle}

// Surface tension over density, m³/s².
const TENSION: f32 = 7.3e-5;
// Over a level's memory, its waves fade by e to this power, which leaves 4%.
const MEMORY_DECAY: f32 = 3.2;
// A level takes in new waves fully up to the first wavenumber, and none past the second, rad per cell. Set by eye.
const BAND_EDGE: vec2f = vec2(1.0, 2.1);
// The coarsest level has no next one, and takes waves as if the next had cells this many times as wide. Set by eye.
const LAST_LEVEL_RATIO: f32 = 24.0;

var<workgroup> exchange: array<vec4f, LINES_PER_GROUP * RIPPLE_CELLS>;

// Sixteen lanes transform a line of 256. Each passes in, and gets back, elements lane, lane + 16, and so on.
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
    return 1.0 - smoothstep(BAND_EDGE.x, BAND_EDGE.y, radians);
}

// The conjugate of a mode at the end of the step. `both` has that mode of the waves in `xy`, and of the source in `zw`.
// The damping and the fade of the shortest waves were set by eye.
fn propagated(row: Row, both: vec4f, mode: vec2u, flow: vec2f) -> vec4f {
    let size = frame.ripples.levels[row.level].cell;
    let radians = (f32(RIPPLE_CELLS / 2u) - vec2f((mode + RIPPLE_CELLS / 2u) % RIPPLE_CELLS)) * TAU / f32(RIPPLE_CELLS);
    let k = length(radians) / size;
    let own_turn = sqrt(GRAVITY * k + TENSION * k * k * k) * row.seconds;
    let turn = own_turn + dot(radians, flow) / size * row.seconds;
    // Each level takes the band that the next coarser one cannot hold. Waves too short for its own grid are damped.
    let next_ratio = select(f32(LEVEL_RATIO), LAST_LEVEL_RATIO, row.level == RIPPLE_LEVELS - 1u);
    let band = held_by_grid(k * size) - held_by_grid(next_ratio * k * size);
    let damping = MEMORY_DECAY / row.memory + 3.0 * inverseSqrt(size) * smoothstep(2.0, 3.0, k * size);
    let waves = times_complex(both, on_circle(fract(-turn / TAU + 0.5) - 0.5)).xy * exp(-damping * row.seconds);
    // The source is spread over the step, so on average it turns by half as much. The exponential undoes the blur
    // that fitted it to the grid.
    var gain = 1.0 / f32(RIPPLE_CELLS * RIPPLE_CELLS);
    let source = times_complex(both, on_circle(-0.5 * own_turn / TAU)).zw * band * exp(0.25 * dot(radians, radians));
    if tick.is_kept == 0u {
        // It will be read with a cubic spline, whose smoothing is undone here. The floor avoids 0 / 0 in the sinc.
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

// The inverse FFT is the same transform, applied to the conjugate.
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
