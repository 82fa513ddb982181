// Local control of the water. The twin of `limpid_core`'s `description/influence.rs`.

#import limpid::frame::bindings::{shore, word_at}

struct Control {
    // M/s.
    flow: vec2f,
    // The share of the waves' height that is left.
    left: f32,
    foam: f32,
}

// `map` is a painting's columns, rows and first word, and `point` is from −½ to ½.
fn painted(map: vec3u, point: vec2f) -> vec4f {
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

// What the influences make of the still surface at a point.
fn controlled(point: vec3f, flow: vec2f, foam: f32) -> Control {
    var control = Control(flow, 1.0, foam);
    for (var i = 0u; i < shore.influence_count; i++) {
        let it = shore.influences[i];
        let local = (it.box_from_anchor * vec4(point, 1.0)).xyz;
        let from_middle = 2.0 * select(max(abs(local.x), abs(local.z)), length(local.xz), it.is_round != 0u);
        if from_middle >= 1.0 || abs(local.y) > 0.5 {
            continue;
        }
        var strength = smoothstep(0.0, it.feather, 1.0 - from_middle);
        if it.map.z > 0u {
            let texel = painted(it.map, local.xz);
            strength *= texel.r * texel.a;
        }
        var current = it.flow;
        if it.flow_map.z > 0u {
            let along = (painted(it.flow_map, local.xz).rg * 255.0 - 128.0) / 127.0 * it.flow_speed;
            current = it.axes.xy * along.x + it.axes.zw * along.y;
        }
        control.flow = mix(control.flow, current, it.steers * strength);
        control.left *= 1.0 - it.calm * strength;
        control.foam = mix(control.foam, 1.0, it.foam * strength);
    }
    return control;
}
