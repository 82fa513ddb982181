// What is known of the ground in one pixel, and what may cover it.

#import terrain::patterns::{Footprint, Pattern}

struct Ground {
    position: vec3<f32>,
    per_column: vec3<f32>,
    per_row: vec3<f32>,
    // The position and its derivatives, seen from above.
    top_down: Footprint,
    // The mean width of the pixel on the ground, m.
    pixel: f32,
    normal: vec3<f32>,
    // Rise over run.
    steepness: f32,
    // Above the nearest water, m.
    height: f32,
    // `height` as a share of the snow line's height.
    altitude: f32,
    // See `Vertex` in `mesh.rs`.
    hollowness: f32,
    ruggedness: f32,
    is_coast: bool,
    // Mottling whose largest blotches are about 150 m, 15 m, 1.5 m and 15 cm wide.
    region: Pattern,
    plot: Pattern,
    clump: Pattern,
    speck: Pattern,
}

struct Cover {
    albedo: vec3<f32>,
    // The gradient of its bumps' height, in world space.
    bump: vec3<f32>,
}

fn blend(under: Cover, over: Cover, share: f32) -> Cover {
    return Cover(mix(under.albedo, over.albedo, share), mix(under.bump, over.bump, share));
}

// A cover whose bumps are mapped from above.
fn level_cover(albedo: vec3<f32>, slope: vec2<f32>) -> Cover {
    return Cover(albedo, vec3(slope.x, 0.0, slope.y));
}

// Rises from 0 at `start` to 1 at `end`, which may be the lesser.
fn ramp(start: f32, end: f32, value: f32) -> f32 {
    let t = saturate((value - start) / (end - start));
    return t * t * (3.0 - 2.0 * t);
}
