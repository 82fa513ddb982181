//! Small functions that several modules share.

/// WGSL's `smoothstep`, from 0 at `from` to 1 at `to`, which may come in either order.
pub(crate) fn ease(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// An integer that sorts as the number does.
pub(crate) fn ordered(value: f32) -> u32 {
    value.to_bits() ^ if value.is_sign_negative() { u32::MAX } else { 1 << 31 }
}
