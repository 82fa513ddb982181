// The patch of water that one pixel covers.

// A parallelogram in (x, z), on the water at rest.
struct Footprint {
    centre: vec2f,
    // Its sides, m.
    across: vec2f,
    down: vec2f,
    // The lengths of its longer and shorter axes, m.
    long: f32,
    short: f32,
}

fn footprint_of(centre: vec2f, across: vec2f, down: vec2f) -> Footprint {
    // The floors prevent division by zero on a triangle that is seen edge-on.
    let long = max(sqrt(max(dot(across, across), dot(down, down))), 1e-6);
    return Footprint(centre, across, down, long, max(abs(across.x * down.y - across.y * down.x) / long, 1e-6));
}
