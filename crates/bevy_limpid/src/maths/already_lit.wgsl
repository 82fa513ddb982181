// Marks pixels that need no relighting. An opaque material that lights itself for the water writes an alpha over 1.

const LIT_ALPHA_EXCESS: f32 = 1.0 / 64.0;

fn marked_as_lit(color: vec3f) -> vec4f {
    return vec4(color, 1.0 + LIT_ALPHA_EXCESS);
}

// The share of a pixel that is marked. Under MSAA it is a fraction at edges.
fn share_already_lit(alpha: f32) -> f32 {
    return saturate((alpha - 1.0) / LIT_ALPHA_EXCESS);
}
