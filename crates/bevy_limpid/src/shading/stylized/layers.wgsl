// The parts of one pixel of stylised water, and the usual way to put them together. A game's hook can import both.

#define_import_path limpid::stylized::layers

// Colours are linear radiance, after exposure.
struct Layers {
    // The surface: where it is, m, with y above the still level; its normal; and the direction to the eye.
    position: vec3f,
    normal: vec3f,
    toward_eye: vec3f,
    // The depth straight down to what is seen through it, m.
    depth: f32,
    // The water's clock, s. It wraps round at 512.
    seconds: f32,
    // The radiance of white paint here. Multiply a colour of your own by it.
    light: vec3f,
    // The water's own colour with the bed, the caustics and the edge's line.
    water: vec3f,
    // The reflection and the glints, which add to `water`; and the share of `water` that they hide.
    reflection: vec3f,
    hidden: f32,
    // The foam's colour, and its share of the pixel.
    foam: vec3f,
    foam_cover: f32,
}

fn compose(layers: Layers) -> vec3f {
    return mix(layers.water * (1.0 - layers.hidden) + layers.reflection, layers.foam, layers.foam_cover);
}
