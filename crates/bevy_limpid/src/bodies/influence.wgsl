// Local control of the water. The twin of `limpid_core`'s `description/influence.rs`.

#import limpid::frame::bindings::{shore, view, view_words_at, word_at}
#import limpid::frame::bins::{floats_at, lowest_bit, row_of, things_near, transform_at}

// The word at which their list starts, and the fours of words in a row: see `GpuInfluence` in `influences.rs`.
const INFLUENCES: u32 = 4608u;
const INFLUENCE_FOURS: u32 = 7u;

struct Control {
    // M/s.
    flow: vec2f,
    // The share of the waves' height that is left.
    left: f32,
    foam: f32,
}

// `words` are a painting's size and its first word, and `point` is from −½ to ½.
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

// Bins widen with distance from the eye.
fn in_bins(from_eye: vec2f) -> vec2f {
    return 0.5 + sign(from_eye) * log2(1.0 + abs(from_eye) / 4.0) / 20.0;
}

// `row` is where the influence's own starts.
fn with_influence(before: Control, row: u32, point: vec3f) -> Control {
    let local = vec4(point, 1.0) * transform_at(row);
    let effects = floats_at(row + 3u);
    let from_middle = 2.0 * select(max(abs(local.x), abs(local.z)), length(local.xz), effects.x != 0.0);
    if from_middle >= 1.0 || abs(local.y) > 0.5 {
        return before;
    }
    let flow = floats_at(row + 4u);
    let maps = view_words_at(row + 6u);
    var strength = smoothstep(0.0, effects.y, 1.0 - from_middle);
    if maps.y > 0u {
        let texel = painted(maps.xy, local.xz);
        strength *= texel.r * texel.a;
    }
    var current = flow.xy;
    if maps.w > 0u {
        let axes = floats_at(row + 5u);
        let along = (painted(maps.zw, local.xz).rg * 255.0 - 128.0) / 127.0 * flow.w;
        current = axes.xy * along.x + axes.zw * along.y;
    }
    return Control(
        mix(before.flow, current, flow.z * strength),
        before.left * (1.0 - effects.z * strength),
        mix(before.foam, 1.0, effects.w * strength),
    );
}

// What the influences make of the still surface at a point.
fn controlled(point: vec3f, flow: vec2f, foam: f32) -> Control {
    var control = Control(flow, 1.0, foam);
    for (var first = 0u; first < shore.influence_count; first += 32u) {
        for (var near = things_near(INFLUENCES, in_bins(point.xz - view.eye.xz), first); near != 0u; near &= near - 1u) {
            control = with_influence(control, row_of(INFLUENCES, first + lowest_bit(near), INFLUENCE_FOURS), point);
        }
    }
    return control;
}
