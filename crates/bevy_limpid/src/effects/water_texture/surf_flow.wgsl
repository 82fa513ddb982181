// How the surf moves the water. The mesh only rises and falls with it, so its motion does not show this.
// The twin of the velocity in `limpid_core`'s `query/train_sum.rs`.

#import limpid::fields::bodies::local_water::{is_entered, local}
#import limpid::fields::surf::trains::{TrainSum, heading_of, incoming_of, speed_of, trains_at}
#import limpid::gpu::frame::frame
#import limpid::maths::breakers::{Breaker, breaker, front_of, slipping}
#import limpid::maths::constants::{FASTEST_RISE, FASTEST_SWASH, FELT_DEPTH_MARGIN, FLATTEST_SWASH, SWASH_FLOW_DEPTH}

// The water's velocity under one sum of trains, m/s.
fn velocity_under(trains: TrainSum, spot: vec2f) -> vec3f {
    // The step of the finite differences, in metres and in seconds.
    const STEP: f32 = 0.02;
    let felt_slope = select(local.depth_slope, vec2(0.0), local.depth > FELT_DEPTH_MARGIN * max(trains.depth, 0.0));
    var incoming = incoming_of(trains);
    var wave: Breaker;
    // The heights of the surface and of the swash's front, m: a step away along x, z and time, and then here and now.
    var heights: vec4f;
    var fronts: vec4f;
    for (var i = 0; i < 4; i++) {
        let step = select(vec3(0.0), vec3(STEP), vec3(0, 1, 2) == vec3(i));
        incoming.height = trains.height + mat3x2(trains.along_x, trains.along_z, trains.rate) * step;
        wave = breaker(incoming, trains.depth + dot(felt_slope, step.xy), spot + step.xy, 0.0);
        heights = vec4(heights.yzw, wave.height);
        fronts = vec4(fronts.yzw, front_of(wave.age, length(incoming.height) * trains.excess));
    }
    let rates = (heights.xyz - heights.w) / STEP;
    let speed = speed_of(trains);
    let swash = (fronts.z - fronts.w) / (STEP * max(trains.bed_slope, FLATTEST_SWASH));
    let stretched = saturate((SWASH_FLOW_DEPTH - local.depth) / (SWASH_FLOW_DEPTH + fronts.w));
    let onward = speed - slipping(wave, speed) * normalize(vec2(speed, rates.z)).x;
    let flow = heading_of(trains) * (onward * smoothstep(0.0, SWASH_FLOW_DEPTH, local.depth)
        + clamp(swash, -FASTEST_SWASH, FASTEST_SWASH) * stretched);
    // Water stays on the surface.
    let fastest = FASTEST_RISE.x * speed - FASTEST_RISE.y * abs(onward);
    return vec3(flow.x, max(min(rates.z + dot(flow, rates.xy), fastest), -fastest), flow.y);
}

// The surf's velocity, m/s, in the local water, which rests at `place`.
fn surf_flow(place: vec2f) -> vec3f {
    var flow = vec3(0.0);
    let has_surf = is_entered() && local.surge.deviation + local.surge.swash.y > 0.0;
    let count = select(0u, frame.surf.count, has_surf);
    for (var i = 0u; i < count; i++) {
        let trains = trains_at(i, place, local.depth);
        if trains.variance >= 1e-10 {
            flow += frame.surf.surfs[i].weight * velocity_under(trains, place + frame.surf.grids[i].anchor);
        }
    }
    return local.surge.share * flow;
}
