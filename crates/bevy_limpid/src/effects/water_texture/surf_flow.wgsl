// How the surf moves the water to and fro. The mesh only rises and falls with it, so its motion does not show this.
// The twin of the velocity in `limpid_core`'s `query/train_sum.rs`.

#import limpid::fields::bodies::local_water::{is_entered, local}
#import limpid::fields::surf::trains::{TrainSum, trains_at}
#import limpid::gpu::frame::frame
#import limpid::maths::breakers::{breaker, front_of}
#import limpid::maths::constants::{FASTEST_SWASH, GRAVITY, SWASH_FLOW_DEPTH}

// The velocity of linear theory, capped at a bore's speed, m/s.
fn orbital_flow(trains: TrainSum) -> vec2f {
    let height = local.surge.heights.x;
    let fastest = sqrt(GRAVITY * max(local.depth + height, 0.0));
    let speed = clamp(height * GRAVITY * trains.wavenumber / trains.angular_frequency, -fastest, fastest);
    // The mean wave vector is shorter where trains oppose each other, so that water does not flow through a wall.
    return speed * trains.wave_vector / max(trains.wavenumber, 1e-9);
}

// The height of the swash's front, m, so many seconds from now.
fn front_after(trains: TrainSum, seconds: f32) -> f32 {
    let height = trains.height + trains.rate * seconds;
    let age = breaker(height, trains.excess, trains.wavenumber, local.depth, vec2(0.0), 0.0).age;
    return front_of(age, length(height) * trains.excess);
}

// The velocity of that front over the bed, m/s.
fn swash_flow(trains: TrainSum) -> vec2f {
    const STEP_SECONDS: f32 = 0.02;
    let rising = (front_after(trains, STEP_SECONDS) - front_after(trains, 0.0)) / STEP_SECONDS;
    let flow = -rising * local.depth_slope / (dot(local.depth_slope, local.depth_slope) + 1e-3);
    return flow * FASTEST_SWASH / max(length(flow), FASTEST_SWASH);
}

// The surf's horizontal velocity, m/s, in the local water, which rests at `place`.
fn surf_flow(place: vec2f) -> vec2f {
    var flow = vec2(0.0);
    let has_surf = is_entered() && local.surge.deviation + local.surge.swash.y > 0.0;
    let count = select(0u, frame.surf.count, has_surf);
    for (var i = 0u; i < count; i++) {
        let trains = trains_at(i, place, local.depth);
        if trains.variance >= 1e-10 {
            let offshore = smoothstep(0.0, SWASH_FLOW_DEPTH, local.depth);
            flow += frame.surf.surfs[i].weight * mix(swash_flow(trains), orbital_flow(trains), offshore);
        }
    }
    return flow;
}
