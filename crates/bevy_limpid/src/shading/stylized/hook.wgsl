// The default hook, which gives a pixel of stylised water its final colour. A game's `StylizedShading` replaces this
// file.

#import limpid::stylized::layers::{Layers, compose}

fn shade(layers: Layers) -> vec3f {
    return compose(layers);
}
