// The start and the end of shading one pixel of the surface, whatever its look.

#import limpid::fields::bodies::local_water::{WHOLE_SURF, enter, fit_curl}
#import limpid::fields::bodies::look::is_stylized
#import limpid::maths::numbers::HALF_LIMIT
#import limpid::shading::scene::classified::depths_at
#import limpid::surface::ruffling::wind_at
#import limpid::surface::samples::bindings::set_pixel_word
#import limpid::surface::samples::samples::{
    DISPLACED, FLAGS, SEEN_FROM_ABOVE, SEEN_FROM_BELOW, SHADED, Sample, body_in, flags_at, packed_color, sample_at,
}
#import limpid::surface::stirring::stir
#import limpid::view::view::view

// The sides from which the surface is seen.
const ABOVE: u32 = SEEN_FROM_ABOVE;
const BELOW: u32 = SEEN_FROM_BELOW;

// Whether something solid covers the water in the whole of the pixel.
fn is_hidden(texel: vec2u, sample: Sample) -> bool {
    let back = depths_at(vec2i(texel)).y;
    return back > 0.0 && dot(sample.point, view.forward) - sample.footprint.long > back;
}

// `share` is how much of the pixel the water covers.
fn store(texel: vec2u, radiance: vec3f, share: f32) {
    let words = packed_color(flags_at(texel), clamp(radiance, vec3(0.0), vec3(HALF_LIMIT)), max(share, 1e-3));
    set_pixel_word(texel, DISPLACED, words.x);
    set_pixel_word(texel, FLAGS, words.y);
}

// Sets the local water to the pixel's, and returns its sample. That is all zeros unless the pixel shows this side of
// water that has this look.
fn enter_pixel(texel: vec2u, side: u32, is_painted: bool) -> Sample {
    let flags = flags_at(texel);
    if (flags & (side | SHADED)) != side || is_stylized(body_in(flags)) != is_painted {
        return Sample();
    }
    let sample = sample_at(texel, flags);
    if is_hidden(texel, sample) {
        return Sample();
    }
    enter(sample.body, sample.footprint.centre, 0.5 * sample.footprint.long, WHOLE_SURF);
    fit_curl(sample.cell);
    let sides = mat2x2(sample.footprint.across, sample.footprint.down);
    stir(sample.point, sample.footprint.centre, sides, sample.cell, wind_at(sample.footprint.centre, sides));
    return sample;
}
