// Sums each cascade's modes on its grid by FFT (Tessendorf 2001). The twin of `limpid_core`'s `query/synthesis.rs`.
// There are ten transforms: layers 0 to 5 are the cascades' slopes, and 6 to 9 the first four cascades' displacements.

#import limpid::fields::waves::shared::{MEMORY, Mode, ROWS_PER_GROUP, Synthesis}
#import limpid::gpu::shared::{LIST, OUTPUT, SCRATCH, SECOND_OUTPUT, SOURCE}
#import limpid::maths::constants::{CASCADE_COUNT, CASCADE_SIZE}
#import limpid::maths::fft::{transform_eight, twiddled}
#import limpid::maths::numbers::{TAU, on_circle}

@group(1) @binding(SOURCE) var<uniform> now: Synthesis;
@group(1) @binding(LIST) var<storage> modes: array<Mode>;
@group(1) @binding(SCRATCH) var<storage, read_write> halfway: array<vec4f>;
@group(1) @binding(MEMORY) var<storage, read_write> memory: array<f32>;
// Slope along x and z, compression (Σ k·h: positive on crests), and the memory of breaking.
@group(1) @binding(OUTPUT) var slopes: texture_storage_2d_array<rgba16float, write>;
@group(1) @binding(SECOND_OUTPUT) var displacement: texture_storage_2d_array<rgba16float, write>;

var<workgroup> exchange: array<vec4f, ROWS_PER_GROUP * CASCADE_SIZE>;

// Sixteen lanes transform a line. Each passes in, and gets back, elements lane, lane + 16, and so on.
fn transform_line(elements: array<vec4f, 8>, lane: u32, line: u32) -> array<vec4f, 8> {
    var values = twiddled(transform_eight(elements), f32(lane) / f32(CASCADE_SIZE));
    for (var i = 0u; i < 8u; i++) {
        exchange[line * CASCADE_SIZE + i * 16u + lane] = values[i];
    }
    workgroupBarrier();
    // Two lanes share each 16-point transform: one takes its even outputs and one its odd.
    let start = line * CASCADE_SIZE + (lane % 8u) * 16u;
    let odd = f32(lane / 8u);
    for (var i = 0u; i < 8u; i++) {
        values[i] = exchange[start + i] + (1.0 - 2.0 * odd) * exchange[start + i + 8u];
    }
    return transform_eight(twiddled(values, odd / 16.0));
}

// One travelling wave's complex height now.
fn wave(cascade: u32, at: vec2u) -> vec2f {
    let mode = modes[(cascade * CASCADE_SIZE + at.y) * CASCADE_SIZE + at.x];
    // Integer arithmetic wraps at whole cycles, so the phase is as exact on day 30 as at the start.
    let cycles = f32(bitcast<i32>(mode.phase - mode.frequency * now.time)) * exp2(-32.0);
    return mix(mode.amplitudes.x, mode.amplitudes.y, now.progress) * on_circle(cycles);
}

// A layer's spectrum at one mode. Each complex number carries two real fields, as real and imaginary parts.
fn spectrum(layer: u32, at: vec2u) -> vec4f {
    let is_slope = layer < CASCADE_COUNT;
    let index = layer % CASCADE_COUNT;
    let cascade = now.cascades[index];
    if all(at == vec2(0u)) {
        return vec4(0.0, select(cascade.lift, 0.0, is_slope), 0.0, 0.0);
    }
    let cycles = vec2f((at + CASCADE_SIZE / 2u) % CASCADE_SIZE) - f32(CASCADE_SIZE / 2u);
    let axis = cascade.first_wave_vector;
    let k = axis * cycles.x + vec2(-axis.y, axis.x) * cycles.y;

    // The filter that reads the tile scales this mode by a power of sinc, so divide by that here. The series is for
    // ln(x / sin x), and is within 0.03% over the cascades' bands.
    let x_squared = cycles * cycles * (TAU * TAU / f32(4u * CASCADE_SIZE * CASCADE_SIZE));
    let log_gain = x_squared * (1.0 / 6.0 + x_squared * (1.0 / 180.0 + x_squared / 2835.0));
    let gain = exp(select(4.0, cascade.filter_order, is_slope) * (log_gain.x + log_gain.y));

    let height = 0.5 * gain * (wave(index, at) + wave(index, (CASCADE_SIZE - at) % CASCADE_SIZE) * vec2(1.0, -1.0));
    let ahead = vec2(-height.y, height.x);
    if is_slope {
        return vec4(k.x * ahead - k.y * height, length(k) * height);
    }
    let sideways = now.chop * normalize(k);
    return vec4((sideways.x + 1.0) * ahead, sideways.y * ahead);
}

@compute @workgroup_size(16, ROWS_PER_GROUP, 1)
fn transform_rows(@builtin(local_invocation_id) local: vec3u, @builtin(workgroup_id) group: vec3u) {
    let row = group.x * ROWS_PER_GROUP + local.y;
    var values: array<vec4f, 8>;
    // No band reaches 48 cycles, so the middle of the grid is empty.
    if row < 48u || row >= 80u {
        for (var i = 0u; i < 3u; i++) {
            values[i] = spectrum(group.y, vec2(local.x + 16u * i, row));
            values[i + 5u] = spectrum(group.y, vec2(local.x + 16u * (i + 5u), row));
        }
    }
    values = transform_line(values, local.x, local.y);
    for (var i = 0u; i < 8u; i++) {
        halfway[(group.y * CASCADE_SIZE + local.x + 16u * i) * CASCADE_SIZE + row] = values[i];
    }
}

@compute @workgroup_size(16, ROWS_PER_GROUP, 1)
fn transform_columns(@builtin(local_invocation_id) local: vec3u, @builtin(workgroup_id) group: vec3u) {
    let column = group.x * ROWS_PER_GROUP + local.y;
    let layer = group.y;
    let start = (layer * CASCADE_SIZE + column) * CASCADE_SIZE + local.x;
    var values: array<vec4f, 8>;
    for (var i = 0u; i < 8u; i++) {
        values[i] = halfway[start + 16u * i];
    }
    values = transform_line(values, local.x, local.y);
    for (var i = 0u; i < 8u; i++) {
        let texel = vec2(column, local.x + 16u * i);
        if layer < CASCADE_COUNT {
            // The memory is the greatest recent compression, less a steady fade, so it is the same at any frame rate.
            let remembered = max(
                values[i].z * now.cascades[layer].per_compression,
                memory[start + 16u * i] - now.forgotten,
            );
            memory[start + 16u * i] = remembered;
            textureStore(slopes, texel, layer, vec4(values[i].xyz, remembered));
        } else {
            textureStore(displacement, texel, now.displacement_layer + layer - CASCADE_COUNT, values[i]);
        }
    }
}
