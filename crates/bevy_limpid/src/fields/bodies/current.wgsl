// Carries a pattern along with the current, as two copies that take turns (Vlachos 2010).
// The twin of `cascades` in `limpid_core`'s `query/surface.rs`.

#import limpid::fields::bodies::local_water::{is_entered, local}
#import limpid::gpu::frame::frame

// Each copy is carried for this long, s.
const FLOW_SECONDS: f32 = 2.0;
// Longer waves outrun any current.
const FIRST_CARRIED: u32 = 2u;

struct Copy {
    // How far it has been carried, m.
    shift: vec2f,
    share: f32,
}

fn is_flowing() -> bool {
    return is_entered() && any(local.flow != vec2(0.0));
}

fn copies_of(cascade: u32) -> u32 {
    return 1u + u32(cascade >= FIRST_CARRIED && is_flowing());
}

// One of so many copies, with shares that add up to 1.
fn copy_of(index: u32, copies: u32) -> Copy {
    if copies == 1u {
        return Copy(vec2(0.0), 1.0);
    }
    let cycle = fract(frame.bodies.flow_cycles + 0.5 * f32(index)) - 0.5;
    return Copy(local.flow * FLOW_SECONDS * cycle, 1.0 - 2.0 * abs(cycle));
}

// Likewise for waves. Copies that have drifted apart are unrelated, and add by their squares.
fn carried(index: u32, copies: u32, shortest_wavelength: f32) -> Copy {
    var copy = copy_of(index, copies);
    if copies > 1u {
        let way = local.flow * FLOW_SECONDS / shortest_wavelength;
        copy.share *= inverseSqrt(1.0 - 2.0 * copy.share * (1.0 - copy.share) * (1.0 - exp(-1.5 * dot(way, way))));
    }
    return copy;
}
