// Sums a surf's wave trains at a point. The twin of `limpid_core`'s `query/trains.rs` and `query/train_sum.rs`.

#import limpid::fields::water_maps::tile_grid::{Corners, corners_in, pairs_in, words_in}
#import limpid::gpu::frame::frame
#import limpid::maths::breakers::IncomingWave
#import limpid::maths::constants::{
    AUTHORED_BAND, DEEPEST_TANH, FAINTEST_TRAIN, GRAVITY, HANDOVER_DEPTHS, MOST_EXCESS, MOST_TRAINS,
    TRAIN_GROUP_WORD, TRAIN_HEIGHT_WORD, TRAIN_PHASE_WORD, TRAIN_WAVE_VECTOR_WORD, TRAIN_WORDS,
}
#import limpid::maths::numbers::{PI, TAU}

struct TrainSum {
    // For each band: whether it has trains, and if so the share of the open sea's height that they have not replaced.
    has_trains: vec3f,
    left: vec3f,
    // Complex height, m, and its derivatives along x and z and in time.
    height: vec2f,
    along_x: vec2f,
    along_z: vec2f,
    rate: vec2f,
    // The variance of the height, m².
    variance: f32,
    // Means over the trains, weighted by energy. `IncomingWave` says what the excess is.
    excess: f32,
    bed_slope: f32,
    wavenumber: f32,
    wave_vector: vec2f,
    angular_frequency: f32,
    // The depth that shapes the waves, m. It is less than the true one just before a step up in the bed.
    depth: f32,
    // Breaking feels the bed's slope this many times.
    plunge: f32,
}

fn incoming_of(trains: TrainSum) -> IncomingWave {
    return IncomingWave(trains.height, trains.excess, trains.wavenumber, trains.bed_slope * trains.plunge);
}

// Where the waves travel. It is shorter than 1 where trains oppose each other, so that water does not flow through a
// wall.
fn heading_of(trains: TrainSum) -> vec2f {
    return trains.wave_vector / max(trains.wavenumber, 1e-9);
}

// The speed of their crests, m/s.
fn speed_of(trains: TrainSum) -> f32 {
    return max(trains.angular_frequency / max(trains.wavenumber, 1e-9), 1e-3);
}

// Rotates by a quarter turn: multiplies a complex number by i.
fn ahead_of(value: vec2f) -> vec2f {
    return vec2(-value.y, value.x);
}

// The cosine and sine of an angle in cycles, to 4 × 10⁻⁴, from the Taylor series of half the angle.
// A GPU's own `cos` and `sin` are accurate only near zero.
fn turned(cycles: f32) -> vec2f {
    let angle = PI * (cycles - round(cycles));
    let squared = angle * angle;
    let sine = angle * (1.0 + squared * (-1.0 / 6.0 + squared * (1.0 / 120.0 - squared / 5040.0)));
    let cosine = 1.0 + squared * (-0.5 + squared * (1.0 / 24.0 + squared * (-1.0 / 720.0 + squared / 40320.0)));
    return vec2(cosine * cosine - sine * sine, 2.0 * sine * cosine);
}

// Adds one train to `total`. `words` are the train's at each of the `corners`.
fn add_train(
    total: ptr<function, TrainSum>,
    surf: u32,
    index: u32,
    corners: Corners,
    words: array<vec4u, TRAIN_WORDS>,
    gain: f32,
) {
    let train = &frame.surf.trains[surf * MOST_TRAINS + index];
    let frequency = (*train).angular_frequency;
    let deep = frequency * frequency / GRAVITY;
    // Beyond the edge of its grid, a train travels as in deep water.
    let onward = vec2(dot(corners.beyond, (*train).direction), dot(corners.beyond, ahead_of((*train).direction)));
    let shares = mat4x2(
        unpack2x16snorm(words[TRAIN_GROUP_WORD].x),
        unpack2x16snorm(words[TRAIN_GROUP_WORD].y),
        unpack2x16snorm(words[TRAIN_GROUP_WORD].z),
        unpack2x16snorm(words[TRAIN_GROUP_WORD].w),
    );
    let group = shares * corners.weights * (*train).scales + onward * vec2(2.0 * frequency / GRAVITY, 1.0);
    let phase = dot(bitcast<vec4f>(words[TRAIN_PHASE_WORD]), corners.weights) + deep * onward.x;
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
    let k = pairs_in(words[TRAIN_WAVE_VECTOR_WORD]) * corners.weights;
    let wavenumber = max(length(k), 1e-6);
    let shoaled = min(deep / wavenumber, 1.0);
    let onshore = ahead_of(sum + by_delay / (frequency * (1.0 - 0.5 * shoaled * shoaled)));
    let alongshore = ahead_of(by_lateral) / wavenumber;
    (*total).height += sum;
    (*total).along_x += onshore * k.x - alongshore * k.y;
    (*total).along_z += onshore * k.y + alongshore * k.x;
    (*total).rate -= ahead_of(frequency * sum + by_delay);

    let share = (*train).variance * gain * gain;
    (*total).variance += share;
    let bytes = words[TRAIN_HEIGHT_WORD] >> vec4(16u);
    let roots = corners.weights * mat2x4(vec4f(bytes & vec4(255u)), vec4f(bytes >> vec4(8u))) / 255.0;
    (*total).excess += share * mix(1.0, MOST_EXCESS, roots.x * roots.x);
    (*total).bed_slope += share * roots.y * roots.y;
    (*total).wavenumber += share * wavenumber;
    (*total).wave_vector += share * k;
    (*total).angular_frequency += share * frequency;
}

// The sum for surf number `index`. The tiny floors prevent division by zero where it has no waves.
fn trains_at(index: u32, place: vec2f, depth: f32) -> TrainSum {
    var total: TrainSum;
    let count = frame.surf.surfs[index].train_count;
    let wavelengths = frame.surf.surfs[index].wavelengths;
    let corners = corners_in(frame.surf.grids[index], place, TRAIN_WORDS * count);
    let inside = 1.0 - smoothstep(0.0, frame.surf.surfs[index].margin, length(corners.beyond));
    total.has_trains = vec3f(wavelengths > vec3(0.0));
    let deepness = smoothstep(HANDOVER_DEPTHS.xxx, HANDOVER_DEPTHS.yyy, depth / max(wavelengths, vec3(1.0)));
    // An echo replaces none of the open sea, and shows at any depth.
    let handed = vec4(total.has_trains * (1.0 - deepness), 1.0) * inside;

    var energy = vec3(0.0);
    for (var i = 0u; i < count && corners.is_kept && inside > 0.0; i++) {
        let train = &frame.surf.trains[index * MOST_TRAINS + i];
        let band = (*train).band;
        let words = words_in(corners, i);
        let strength = (pairs_in(words[TRAIN_HEIGHT_WORD] & vec4(0xffffu)) * corners.weights).x;
        energy += vec3f(vec3(0u, 1u, 2u) == vec3(band)) * (*train).variance * strength * strength;
        // Gerstner trains are in phase with the open sea's waves, so amplitudes add. For the others, variances add.
        let gain = strength * select(sqrt(handed[band]), handed[band], band >= AUTHORED_BAND);
        // A `continue` here would hide from the compiler that all pixels read the same train.
        if gain >= FAINTEST_TRAIN {
            add_train(&total, index, i, corners, words, gain);
        }
    }
    let per_variance = 1.0 / (total.variance + 1e-20);
    total.excess *= per_variance;
    total.bed_slope *= per_variance;
    total.plunge = frame.surf.surfs[index].plunge;
    total.wavenumber *= per_variance;
    total.wave_vector *= per_variance;
    total.angular_frequency *= per_variance;
    // ω² = gk tanh kh, solved for h.
    let per_wavenumber = 1.0 / max(total.wavenumber, 1e-9);
    let shoaled = min(total.angular_frequency * total.angular_frequency * per_wavenumber / GRAVITY, DEEPEST_TANH);
    total.depth = min(0.5 * log((1.0 + shoaled) / (1.0 - shoaled)) * per_wavenumber, depth);
    let arriving = sqrt(energy / max(frame.surf.surfs[index].variances, vec3(1e-12)));
    let shelter = mix(vec3(1.0), min(arriving, vec3(1.0)), inside);
    total.left = total.has_trains * shelter * vec3(sqrt(1.0 - handed.xy), 1.0 - handed.z);
    return total;
}
