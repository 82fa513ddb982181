// The sizes of raindrops, which follow an exponential distribution (Marshall and Palmer 1948).

#import limpid::gpu::frame::frame

// Large drops fall faster, so more of them land than hang in the air. This stretches the distribution. Set by eye.
const LANDING_BIAS: f32 = 1.2;

// The diameter of a drop that is over 1 mm, in mm. `chance` is a random number from 0 to 1.
fn drop_diameter(chance: f32) -> f32 {
    return 1.0 - LANDING_BIAS * log(1.0 - chance) / frame.rain.drop_slope;
}
