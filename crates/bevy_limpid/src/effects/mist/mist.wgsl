// Draws the mist over the scene. Its thickness is worked out for each pixel, and its light comes from the froxels.

#import limpid::shading::in_scattering::froxels::mist_before
#import limpid::shading::medium::path::is_wet_lens
#import limpid::shading::sky::bindings::SKY_DISTANCE
#import limpid::view::screen::{ray_through, unprojected}
#import limpid::view::targets::view_depth
#import limpid::view::view::view

@fragment
fn mist(
#ifdef MULTISAMPLED
    @builtin(sample_index) sample: u32,
#endif
    @builtin(position) position: vec4f,
) -> @location(0) vec4f {
#ifndef MULTISAMPLED
    let sample = 0u;
#endif
    let pixel = position.xy - view.viewport.xy;
    let ray = ray_through(pixel);
    let buffer_depth = textureLoad(view_depth, vec2i(position.xy), i32(sample));
    let distance = select(
        SKY_DISTANCE, dot(unprojected(pixel, buffer_depth) - ray.origin, ray.direction), buffer_depth > 0.0,
    );
    return mist_before(pixel, ray, distance) * f32(!is_wet_lens(pixel));
}
