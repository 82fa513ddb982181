// Building blocks for inverse Fourier transforms of 8 × 16 and 16 × 16 points (Cooley and Tukey 1965).
// Each vec4 holds two complex numbers, which are transformed side by side.

#import limpid::maths::numbers::on_circle

fn times_i(value: vec4f) -> vec4f {
    return vec4(-value.y, value.x, -value.w, value.z);
}

// Multiplies by a complex number.
fn times_complex(value: vec4f, by: vec2f) -> vec4f {
    return value * by.x + times_i(value) * by.y;
}

fn transform_four(a: vec4f, b: vec4f, c: vec4f, d: vec4f) -> array<vec4f, 4> {
    let across = times_i(b - d);
    return array(a + c + b + d, a - c + across, a + c - b - d, a - c - across);
}

fn transform_eight(x: array<vec4f, 8>) -> array<vec4f, 8> {
    let even = transform_four(x[0], x[2], x[4], x[6]);
    let odd = transform_four(x[1], x[3], x[5], x[7]);
    let eighth = vec2(sqrt(0.5));
    let first = times_complex(odd[1], eighth);
    let second = times_i(odd[2]);
    let third = times_i(times_complex(odd[3], eighth));
    return array(
        even[0] + odd[0], even[1] + first, even[2] + second, even[3] + third,
        even[0] - odd[0], even[1] - first, even[2] - second, even[3] - third,
    );
}

// Applies twiddle factors: rotates each value by its index times `cycles`.
fn twiddled(x: array<vec4f, 8>, cycles: f32) -> array<vec4f, 8> {
    let by = on_circle(cycles);
    var turn = vec4(by, by);
    var result = x;
    for (var i = 1; i < 8; i++) {
        result[i] = times_complex(result[i], turn.xy);
        turn = times_complex(turn, by);
    }
    return result;
}

fn transform_sixteen(x: array<vec4f, 16>) -> array<vec4f, 16> {
    let even = transform_eight(array(x[0], x[2], x[4], x[6], x[8], x[10], x[12], x[14]));
    let odd = twiddled(transform_eight(array(x[1], x[3], x[5], x[7], x[9], x[11], x[13], x[15])), 1.0 / 16.0);
    return array(
        even[0] + odd[0], even[1] + odd[1], even[2] + odd[2], even[3] + odd[3],
        even[4] + odd[4], even[5] + odd[5], even[6] + odd[6], even[7] + odd[7],
        even[0] - odd[0], even[1] - odd[1], even[2] - odd[2], even[3] - odd[3],
        even[4] - odd[4], even[5] - odd[5], even[6] - odd[6], even[7] - odd[7],
    );
}
