// The default hook, which gives a pixel of physical water its final colour. A game's `PhysicalShading` replaces this
// file.

#import limpid::physical::layers::{Layers, compose}

fn shade(layers: Layers) -> vec3f {
    return compose(layers);
}
