// The last word on a pixel of physical water. A game's `PhysicalShading` takes the place of this file.

#import limpid::physical::layers::{Layers, compose}

fn shade(layers: Layers) -> vec3f {
    return compose(layers);
}
