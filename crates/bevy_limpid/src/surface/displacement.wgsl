// How far the waves move the water. The twin of `limpid_core`'s `query/surface.rs`, which has no ripples or wakes.

#import limpid::fields::bodies::bindings::trochoids
#import limpid::fields::bodies::current::{carried, copies_of}
#import limpid::fields::bodies::local_water::{authored_gain, gain_of, is_entered, local, trochoid_range}
#import limpid::fields::ripples::sampling::ripple_height
#import limpid::fields::waves::bindings::{anisotropic, displacement, slopes}
#import limpid::fields::waves::cascade::cascade_uv
#import limpid::gpu::frame::frame
#import limpid::gpu::samplers::repeating
#import limpid::maths::constants::{DISPLACING_CASCADES, WAVELET_CASCADE}
#import limpid::maths::filters::splined

// The share of a cascade that cells of this size, m, can follow. `mesh/lod.rs` counts the rest as error.
// It is whole at three cells to its shortest wave, and gone when a cell is 1.2 of those waves long. Set by eye.
fn cascade_in_mesh(shortest_wavelength: f32, cell: f32) -> f32 {
    return saturate((1.2 - cell / shortest_wavelength) / (1.2 - 1.0 / 3.0));
}

// The same for one Gerstner wave: whole at six cells to its length, and gone at two and a half. Set by eye.
fn trochoid_in_mesh(wavenumber: f32, cell: f32) -> f32 {
    return saturate((2.5 - cell * wavenumber) / 1.5);
}

fn trochoids_at(rest: vec2f, cell: f32, frames_ago: u32) -> vec3f {
    var sum = vec3(0.0);
    let count = trochoid_range().y;
    for (var i = trochoid_range().x; i < count; i++) {
        let wave = trochoids[i];
        let phase = wave.wavenumber * dot(wave.direction, rest) + select(wave.phase, wave.last_phase, frames_ago > 0u);
        let sideways = -sin(phase) * wave.direction;
        let amplitude = trochoid_in_mesh(wave.wavenumber, cell) * authored_gain(wave.wavenumber) * wave.amplitude;
        sum += amplitude * vec3(sideways.x, cos(phase), sideways.y);
    }
    return sum;
}

// The height of the wavelets, m. Like the ripples, they have no last frame's.
fn wavelets_at(rest: vec2f, cell: f32) -> f32 {
    var height = 0.0;
#ifdef COAST
#else ifdef WATER_MAPS
    let cascade = frame.waves.cascades[WAVELET_CASCADE];
    let share = cascade_in_mesh(cascade.shortest_wavelength, cell) * local.wavelets;
    for (var turn = 0u; turn < copies_of(WAVELET_CASCADE) && share > 1e-4; turn++) {
        let copy = carried(turn, copies_of(WAVELET_CASCADE), cascade.shortest_wavelength);
        let uv = cascade_uv(cascade, frame.waves.warp, rest - copy.shift);
        height += copy.share * textureSampleLevel(slopes, anisotropic, uv, WAVELET_CASCADE, 0.0).z;
    }
    height *= share * frame.bodies.wavelet_scale;
#endif
    return height;
}

// The displacement, m, of the water whose rest position is `rest`. Call `enter` there first. `frames_ago` is 0 for this
// frame, or 1 for the last.
fn displacement_at(rest: vec2f, cell: f32, frames_ago: u32) -> vec3f {
    var sum = trochoids_at(rest, cell, frames_ago);
    sum.y += select(0.0, local.surge.heights[frames_ago], is_entered()) + wavelets_at(rest, cell);
    for (var i = 0u; i < DISPLACING_CASCADES; i++) {
        let cascade = frame.waves.cascades[i];
        let share = cascade_in_mesh(cascade.shortest_wavelength, cell) * gain_of(i);
        // A cascade too faint to show is not read.
        if share > 1e-4 && cascade.slope_covariance.x + cascade.slope_covariance.y > 1e-12 {
            let index = frame.waves.displacement_layers[frames_ago] + i;
            for (var turn = 0u; turn < copies_of(i); turn++) {
                let copy = carried(turn, copies_of(i), cascade.shortest_wavelength);
                let uv = cascade_uv(cascade, frame.waves.warp, rest - copy.shift);
                sum += share * copy.share * splined(displacement, repeating, uv, index).xyz;
            }
        }
    }
    sum.y += ripple_height(rest + sum.xz, cell);
    return sum;
}
