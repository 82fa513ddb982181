// Carries a pattern along with the current, as two copies that fade in and out in turn (Vlachos 2010).

#import limpid::fields::bodies::local_water::{is_entered, local}
#import limpid::gpu::frame::frame
#import limpid::maths::constants::{COPY_DECORRELATION, FIRST_CARRIED_CASCADE, FLOW_SECONDS}

struct Copy {
    // How far it has been carried, m.
    shift: vec2f,
    share: f32,
}

fn is_flowing() -> bool {
    return is_entered() && any(local.flow != vec2(0.0));
}

fn copies_of(cascade: u32) -> u32 {
    return 1u + u32(cascade >= FIRST_CARRIED_CASCADE && is_flowing());
}

// Copy number `index` out of `copies`. Their shares add up to 1.
fn copy_of(index: u32, copies: u32) -> Copy {
    if copies == 1u {
        return Copy(vec2(0.0), 1.0);
    }
    let cycle = fract(frame.bodies.flow_cycles + 0.5 * f32(index)) - 0.5;
    return Copy(local.flow * FLOW_SECONDS * cycle, 1.0 - 2.0 * abs(cycle));
}

// A copy's share, scaled to keep the waves' variance constant: copies that have drifted apart are uncorrelated, so their
// squares add. The twin of `carried_shares` in `limpid_core`'s `query/surface.rs`.
fn share_of_waves(share: f32, flow: vec2f, shortest_wavelength: f32) -> f32 {
    let way = flow * FLOW_SECONDS / shortest_wavelength;
    let correlation = exp(-COPY_DECORRELATION * dot(way, way));
    return share * inverseSqrt(1.0 - 2.0 * share * (1.0 - share) * (1.0 - correlation));
}

// One of so many copies of a cascade.
fn carried(index: u32, copies: u32, shortest_wavelength: f32) -> Copy {
    var copy = copy_of(index, copies);
    if copies > 1u {
        copy.share = share_of_waves(copy.share, local.flow, shortest_wavelength);
    }
    return copy;
}
