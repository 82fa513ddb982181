// How the surf moves the water to and fro. The mesh only rises and falls with it, so its motion does not show this.
// The twin of the velocity in `limpid_core`'s `query/train_sum.rs`.

#import limpid::fields::bodies::local_water::{is_entered, local}
#import limpid::fields::surf::trains::{TrainSum, heading_of, incoming_of, speed_of, trains_at}
#import limpid::gpu::frame::frame
#import limpid::maths::breakers::{Breaker, breaker, front_of, slipping}
#import limpid::maths::constants::{FASTEST_SWASH, FLATTEST_SWASH, SWASH_FLOW_DEPTH}

// The speed of the water along the waves' heading, m/s.
fn onward_flow(trains: TrainSum, spot: vec2f) -> f32 {
    const STEP_SECONDS: f32 = 0.02;
    var incoming = incoming_of(trains);
    var wave: Breaker;
    // The heights of the surface and of the swash's front, m: soon, and then now.
    var heights: mat2x2f;
    for (var i = 1; i >= 0; i--) {
        incoming.height = trains.height + trains.rate * STEP_SECONDS * f32(i);
        wave = breaker(incoming, trains.depth, spot, 0.0);
        heights = mat2x2(vec2(wave.height, front_of(wave.age, length(incoming.height) * trains.excess)), heights[0]);
    }
    let rising = (heights[1] - heights[0]) / STEP_SECONDS;
    let speed = speed_of(trains);
    let swash = clamp(rising.y / max(trains.bed_slope, FLATTEST_SWASH), -FASTEST_SWASH, FASTEST_SWASH);
    let onward = speed - slipping(wave, speed) * normalize(vec2(speed, rising.x)).x;
    return onward * smoothstep(0.0, SWASH_FLOW_DEPTH, local.depth)
        + swash * saturate((SWASH_FLOW_DEPTH - local.depth) / (SWASH_FLOW_DEPTH + heights[0].y));
}

// The surf's horizontal velocity, m/s, in the local water, which rests at `place`.
fn surf_flow(place: vec2f) -> vec2f {
    var flow = vec2(0.0);
    let has_surf = is_entered() && local.surge.deviation + local.surge.swash.y > 0.0;
    let count = select(0u, frame.surf.count, has_surf);
    for (var i = 0u; i < count; i++) {
        let trains = trains_at(i, place, local.depth);
        if trains.variance >= 1e-10 {
            flow += frame.surf.surfs[i].weight * heading_of(trains) * onward_flow(trains, place + frame.surf.grids[i].anchor);
        }
    }
    return flow;
}
