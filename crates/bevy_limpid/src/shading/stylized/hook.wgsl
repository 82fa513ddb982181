// The last word on a pixel of stylised water. A game's `StylizedShading` takes the place of this file.

#import limpid::stylized::layers::{Layers, compose}

fn shade(layers: Layers) -> vec3f {
    return compose(layers);
}
