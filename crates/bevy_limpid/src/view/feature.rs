//! The switches that shaders test with `has`.

/// What a view uses in this frame. Each is a bit of `View::features` in `frame/bindings.wgsl`, but for
/// `Physical` and `Stylized`, which only choose passes.
#[derive(Clone, Copy)]
pub(crate) enum Feature {
    ScreenRays = 1,
    Mirror = 2,
    Ceiling = 4,
    Caustics = 8,
    Shafts = 16,
    Lamps = 32,
    Beyond = 64,
    Filters = 128,
    WaveShadows = 256,
    BothSides = 512,
    ContactFoam = 1024,
    Physical = 2048,
    Stylized = 4096,
    Steady = 8192,
    OpenSides = 16384,
}
