// The parts of a 128-point inverse Fourier transform, split as 8 × 16 (Cooley and Tukey 1965).
// Each vec4 holds two complex numbers, which are transformed side by side.

const TAU: f32 = 6.283185307;

fn times_i(value: vec4f) -> vec4f {
    return vec4(-value.y, value.x, -value.w, value.z);
}

// Multiplies by a complex number.
fn turned(value: vec4f, by: vec2f) -> vec4f {
    return value * by.x + times_i(value) * by.y;
}

fn unit_circle(cycles: f32) -> vec2f {
    return vec2(cos(TAU * cycles), sin(TAU * cycles));
}

fn transform_four(a: vec4f, b: vec4f, c: vec4f, d: vec4f) -> array<vec4f, 4> {
    let across = times_i(b - d);
    return array(a + c + b + d, a - c + across, a + c - b - d, a - c - across);
}

fn transform_eight(x: array<vec4f, 8>) -> array<vec4f, 8> {
    let even = transform_four(x[0], x[2], x[4], x[6]);
    let odd = transform_four(x[1], x[3], x[5], x[7]);
    let eighth = vec2(sqrt(0.5));
    let first = turned(odd[1], eighth);
    let second = times_i(odd[2]);
    let third = times_i(turned(odd[3], eighth));
    return array(
        even[0] + odd[0], even[1] + first, even[2] + second, even[3] + third,
        even[0] - odd[0], even[1] - first, even[2] - second, even[3] - third,
    );
}

// Turns each value by its index times `cycles`.
fn twiddled(x: array<vec4f, 8>, cycles: f32) -> array<vec4f, 8> {
    let by = unit_circle(cycles);
    var turn = vec4(by, by);
    var result = x;
    for (var i = 1; i < 8; i++) {
        result[i] = turned(result[i], turn.xy);
        turn = turned(turn, by);
    }
    return result;
}
