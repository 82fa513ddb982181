// Random numbers, as functions of an index.

// Four numbers from 0 to 1, by a multiply-xorshift hash.
fn random(index: u32) -> vec4f {
    var bits = (index + 1u) * vec4(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u, 0x27d4eb2fu);
    bits = (bits ^ (bits >> vec4(15u))) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> vec4(13u))) * 0x297a2d39u;
    return vec4f(bits >> vec4(8u)) / 16777216.0;
}

// Hashes two indices into one.
fn paired(first: u32, second: u32) -> u32 {
    let bits = first * 0x9e3779b1u + second * 0x7feb352du;
    return bits ^ (bits >> 16u);
}
