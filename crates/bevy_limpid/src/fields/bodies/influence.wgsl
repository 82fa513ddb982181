// Applies `WaterInfluence` volumes to the water. The twin of `limpid_core`'s `description/influence.rs`.

#import limpid::fields::bodies::shared::{BIN_OCTAVES, INFLUENCE_FOURS, NEAREST_BIN}
#import limpid::fields::lists::bins::{floats_at, items_near, lowest_bit, row_of, transform_at, view_words_at}
#import limpid::fields::lists::shared::INFLUENCE_LIST
#import limpid::fields::water_maps::bindings::word_at
#import limpid::gpu::frame::frame
#import limpid::maths::constants::{PAINTED_RANGE, PAINTED_ZERO}
#import limpid::view::view::view

struct Control {
    // The current, m/s.
    flow: vec2f,
    // The share of the waves' height that is left.
    left: f32,
    foam: f32,
}

// A bilinear read of a painted map. `words` are its packed size and its first word, and `point` is from −½ to ½.
fn painted(words: vec2u, point: vec2f) -> vec4f {
    let map = vec3(words.x & 0xffffu, words.x >> 16u, words.y);
    let at = max((point + 0.5) * vec2f(map.xy) - 0.5, vec2(0.0));
    var sum = vec4(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let far = vec2(corner % 2u, corner / 2u);
        let texel = min(vec2u(at) + far, map.xy - 1u);
        let weights = select(1.0 - fract(at), fract(at), far == vec2(1u));
        sum += weights.x * weights.y * unpack4x8unorm(word_at(map.z + texel.y * map.x + texel.x));
    }
    return sum;
}

// A place's coordinates among the bins, which widen with distance from the eye. The twin of that in `influences.rs`.
fn in_bins(from_eye: vec2f) -> vec2f {
    return 0.5 + sign(from_eye) * log2(1.0 + abs(from_eye) / NEAREST_BIN) / (2.0 * BIN_OCTAVES);
}

// Applies one influence. `row` is where its `InfluenceRow` starts, in fours of words.
fn with_influence(before: Control, row: u32, point: vec3f) -> Control {
    let in_box = vec4(point, 1.0) * transform_at(row);
    let effects = floats_at(row + 3u);
    let from_middle = 2.0 * select(max(abs(in_box.x), abs(in_box.z)), length(in_box.xz), effects.x != 0.0);
    if from_middle >= 1.0 || abs(in_box.y) > 0.5 {
        return before;
    }
    let flow = floats_at(row + 4u);
    let maps = view_words_at(row + 6u);
    var strength = smoothstep(0.0, effects.y, 1.0 - from_middle);
    if maps.y > 0u {
        let texel = painted(maps.xy, in_box.xz);
        strength *= texel.r * texel.a;
    }
    var current = flow.xy;
    if maps.w > 0u {
        let axes = floats_at(row + 5u);
        let along = (painted(maps.zw, in_box.xz).rg * 255.0 - PAINTED_ZERO) / PAINTED_RANGE * flow.w;
        current = axes.xy * along.x + axes.zw * along.y;
    }
    return Control(
        mix(before.flow, current, flow.z * strength),
        before.left * (1.0 - effects.z * strength),
        mix(before.foam, 1.0, effects.w * strength),
    );
}

// Applies every influence that reaches a point of the still surface.
fn controlled(point: vec3f, flow: vec2f, foam: f32) -> Control {
    var control = Control(flow, 1.0, foam);
    let count = frame.bodies.influence_count;
    for (var first = 0u; first < count; first += 32u) {
        let candidates = items_near(INFLUENCE_LIST, in_bins(point.xz - view.eye.xz), first);
        for (var near = candidates; near != 0u; near &= near - 1u) {
            control = with_influence(control, row_of(INFLUENCE_LIST, first + lowest_bit(near), INFLUENCE_FOURS), point);
        }
    }
    return control;
}
