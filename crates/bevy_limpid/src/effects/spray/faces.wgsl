// Finds the faces of the surf's waves, for the spray that rides them.

#import limpid::fields::bodies::influence::controlled
#import limpid::fields::bodies::still::floor_at
#import limpid::fields::surf::trains::{TrainSum, heading_of, incoming_of, speed_of, trains_at}
#import limpid::gpu::frame::frame
#import limpid::maths::breakers::{Breaker, breaker}
#import limpid::maths::numbers::TAU

// The surf at a place.
struct Sounding {
    wave: Breaker,
    heading: vec2f,
    // The speed of its crests, m/s, and their period, s.
    speed: f32,
    period: f32,
    // Half its height a little way offshore, m.
    offshore_amplitude: f32,
    // From the place to the nearest face, m, and that as a share of half a wavelength.
    offset: vec2f,
    share: f32,
}

fn sounding_at(place: vec2f) -> Sounding {
    let bed = floor_at(0u, place);
    // No wave breaks where the depth is more than the highest crest's height.
    if bed.edge <= 0.0 || bed.depth < 0.05 || bed.depth > frame.bodies.reach {
        return Sounding(Breaker(), vec2(0.0), 0.0, 0.0, 0.0, vec2(0.0), 1.0);
    }
    // While the sea changes it has two surfs, and the one with more weight is used.
    let index = u32(frame.surf.count > 1u && frame.surf.surfs[1].weight > frame.surf.surfs[0].weight);
    let trains = trains_at(index, place, bed.depth);
    var wave = breaker(incoming_of(trains), trains.depth, place, 0.3);
    let left = saturate(2.0 * frame.surf.surfs[index].weight - 1.0)
        * controlled(vec3(place.x, 0.0, place.y), vec2(0.0), 0.0).left;
    wave.amplitude *= left;
    let cycles = wave.age - round(wave.age);
    return Sounding(
        wave,
        heading_of(trains),
        speed_of(trains),
        TAU / max(trains.angular_frequency, 1e-3),
        left * length(trains.height) * trains.excess,
        TAU * cycles * heading_of(trains) / max(trains.wavenumber, 1e-3),
        2.0 * abs(cycles),
    );
}
