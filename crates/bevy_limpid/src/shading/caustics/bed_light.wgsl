// The caustics on a level bed, on the desktop path and the mobile one.

#import limpid::fields::ripples::sampling::ripple_caustic
#import limpid::shading::caustics::maps::{caustic, has_caustics}
#import limpid::shading::caustics::pattern::light_pattern
#import limpid::shading::medium::open_water::the_medium

// The light `path` metres under a place, relative to its mean. `blur` is the finest detail wanted, m.
fn light_on_bed(place: vec2f, path: f32, blur: f32) -> f32 {
#ifdef MOBILE
    return light_pattern(place, path, blur, the_medium());
#else
    return select(1.0, caustic(place, path, blur) * ripple_caustic(place, path, blur), has_caustics());
#endif
}
