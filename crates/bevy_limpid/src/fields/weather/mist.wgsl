// Whether the view has mist.

#import limpid::gpu::frame::frame
#import limpid::view::view::is_plain

fn has_mist() -> bool {
    return !is_plain && frame.mist.density > 0.0;
}
