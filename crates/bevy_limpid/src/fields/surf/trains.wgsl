// Sums a surf's trains at a point. The twin of `limpid_core`'s `query/trains.rs`.

#import limpid::fields::water_maps::tile_grid::{Corners, corners_in, pairs_in, words_in}
#import limpid::gpu::frame::frame
#import limpid::maths::numbers::{PI, TAU}

const GRAVITY: f32 = 9.81;
const AUTHORED: u32 = 2u;
// Trains take over from the open sea between these depths, in their longest wavelengths.
const HANDOVER: vec2f = vec2(0.3, 0.55);

struct TrainSum {
    // For each band: whether it has trains, and if so the share of the open sea's height that is left beside them.
    has_trains: vec3f,
    left: vec3f,
    // Complex height, m, and its rates along x and z and in time.
    height: vec2f,
    along_x: vec2f,
    along_z: vec2f,
    rate: vec2f,
    // Of the height, m².
    variance: f32,
    // Means over the trains, by energy.
    excess: f32,
    wavenumber: f32,
    wave_vector: vec2f,
    angular_frequency: f32,
}

fn ahead_of(value: vec2f) -> vec2f {
    return vec2(-value.y, value.x);
}

// The cosine and sine of so many cycles, to 4 × 10⁻⁴, by the series of half the angle. A GPU's own are exact only near zero.
fn turned(cycles: f32) -> vec2f {
    let angle = PI * (cycles - round(cycles));
    let squared = angle * angle;
    let sine = angle * (1.0 + squared * (-1.0 / 6.0 + squared * (1.0 / 120.0 - squared / 5040.0)));
    let cosine = 1.0 + squared * (-0.5 + squared * (1.0 / 24.0 + squared * (-1.0 / 720.0 + squared / 40320.0)));
    return vec2(cosine * cosine - sine * sine, 2.0 * sine * cosine);
}

// `words` are the train's at the `corners`, and `excess` is how far it is overdue to break.
fn add_train(swell: ptr<function, TrainSum>, surf: u32, index: u32, corners: Corners, words: array<vec4u, 4>, gain: f32, excess: f32) {
    let train = &frame.surf.surfs[surf].trains[index];
    let frequency = (*train).angular_frequency;
    let deep = frequency * frequency / GRAVITY;
    let onward = vec2(dot(corners.beyond, (*train).direction), dot(corners.beyond, ahead_of((*train).direction)));
    let shares = mat4x2(
        unpack2x16snorm(words[1].x),
        unpack2x16snorm(words[1].y),
        unpack2x16snorm(words[1].z),
        unpack2x16snorm(words[1].w),
    );
    let group = shares * corners.weights * (*train).scales + onward * vec2(2.0 * frequency / GRAVITY, 1.0);
    let phase = dot(bitcast<vec4f>(words[0]), corners.weights) + deep * onward.x;
    var sum = vec2(0.0);
    var by_delay = vec2(0.0);
    var by_lateral = vec2(0.0);
    for (var j = 0u; j < (*train).wave_count; j++) {
        let wave = (*train).waves[j];
        let part = gain * wave.x * turned((phase + dot(wave.yz, group) + wave.w) / TAU);
        sum += part;
        by_delay += part * wave.y;
        by_lateral += part * wave.z;
    }
    let k = pairs_in(words[2]) * corners.weights;
    let wavenumber = max(length(k), 1e-6);
    let shoaled = min(deep / wavenumber, 1.0);
    let onshore = ahead_of(sum + by_delay / (frequency * (1.0 - 0.5 * shoaled * shoaled)));
    let alongshore = ahead_of(by_lateral) / wavenumber;
    (*swell).height += sum;
    (*swell).along_x += onshore * k.x - alongshore * k.y;
    (*swell).along_z += onshore * k.y + alongshore * k.x;
    (*swell).rate -= ahead_of(frequency * sum + by_delay);

    let share = (*train).variance * gain * gain;
    (*swell).variance += share;
    (*swell).excess += share * excess;
    (*swell).wavenumber += share * wavenumber;
    (*swell).wave_vector += share * k;
    (*swell).angular_frequency += share * frequency;
}

fn trains_at(index: u32, place: vec2f, depth: f32) -> TrainSum {
    var swell: TrainSum;
    let count = frame.surf.surfs[index].train_count;
    let wavelengths = frame.surf.surfs[index].wavelengths;
    let corners = corners_in(frame.surf.surfs[index].grid, place, 4u * count);
    let inside = 1.0 - smoothstep(0.0, frame.surf.surfs[index].margin, length(corners.beyond));
    swell.has_trains = vec3f(wavelengths > vec3(0.0));
    let deepness = smoothstep(HANDOVER.xxx, HANDOVER.yyy, depth / max(wavelengths, vec3(1.0)));
    let handed = swell.has_trains * inside * (1.0 - deepness);

    var energy = vec3(0.0);
    for (var i = 0u; i < count && corners.is_kept && inside > 0.0; i++) {
        let train = &frame.surf.surfs[index].trains[i];
        let band = (*train).band;
        let words = words_in(corners, i);
        let strength = pairs_in(words[3]) * corners.weights;
        energy += vec3f(vec3(0u, 1u, 2u) == vec3(band)) * (*train).variance * strength.x * strength.x;
        // Authored waves are in step with the open sea's, and the others are independent of it.
        let gain = strength.x * select(sqrt(handed[band]), handed[band], band == AUTHORED);
        // A `continue` here would hide from the compiler that all pixels read the same train.
        if gain >= 1e-4 {
            add_train(&swell, index, i, corners, words, gain, strength.y);
        }
    }
    let per_variance = 1.0 / (swell.variance + 1e-20);
    swell.excess *= per_variance;
    swell.wavenumber *= per_variance;
    swell.wave_vector *= per_variance;
    swell.angular_frequency *= per_variance;
    let shelter = mix(vec3(1.0), min(sqrt(energy / max(frame.surf.surfs[index].variances, vec3(1e-12))), vec3(1.0)), inside);
    swell.left = swell.has_trains * shelter * vec3(sqrt(1.0 - handed.xy), 1.0 - handed.z);
    return swell;
}
