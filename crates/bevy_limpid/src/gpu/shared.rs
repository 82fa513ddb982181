//! Slots that any pass may use.

use bevy::render::render_resource::{IntoBinding, TextureViewDimension};

use super::{Common, Kind, Slot, shared};

shared! {
    constants {
        /// The texels in a row of a [`Words`](super::Words) texture. Each holds four words.
        WORD_TEXELS: usize = 2048;
    }
    slots {
        /// See `frame.rs`. The layer that keeps each view's buffer gives this binding a slot that finds it.
        FRAME = Slot::own(1, Kind::Uniform);
        REPEATING = Slot::new(6, Kind::Sampler, |world, _| Some(world.resource::<Common>().repeating.into_binding()));
        CLAMPING = Slot::new(8, Kind::Sampler, |world, _| Some(world.resource::<Common>().clamping.into_binding()));
        NEAREST = Slot::new(35, Kind::NearestSampler, |world, _| Some(world.resource::<Common>().nearest.into_binding()));

        // The rest mean what the pass that fills them says.
        SOURCE = Slot::own(40, Kind::Uniform);
        INPUT = Slot::own(41, Kind::Array);
        SCRATCH = Slot::own(42, Kind::WritableStorage);
        OUTPUT = Slot::own(43, Kind::Output(TextureViewDimension::D2Array));
        SECOND_OUTPUT = Slot::own(45, Kind::Output(TextureViewDimension::D2Array));
        COLOR_OUTPUT = Slot::own(44, Kind::Output(TextureViewDimension::D2));
        VOLUME_OUTPUT = Slot::own(46, Kind::Output(TextureViewDimension::D3));
        LIST = Slot::own(47, Kind::Words);
    }
}
