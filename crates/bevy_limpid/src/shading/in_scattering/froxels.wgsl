// Reads the in-scattering between the eye and an object: that of mist, and what shafts and lamps add under water.

#import limpid::gpu::frame::frame
#import limpid::gpu::samplers::clamping
#import limpid::maths::medium::visible_range
#import limpid::shading::in_scattering::shared::FROXELS
#import limpid::shading::lights::lamps::has_lamps
#import limpid::shading::medium::open_water::the_medium
#import limpid::shading::scene::classified::{WET, blurred_scene, holds_any}
#import limpid::shading::sky::mist::{even_mist_light, mist_depth, mist_range}
#import limpid::view::screen::Ray
#import limpid::view::shared::IN_AIR
#import limpid::view::view::view

// Under water the froxels reach this share of the visible range, and no farther than this, m. Set by eye.
const FROXEL_REACH: f32 = 0.6;
const FARTHEST_FROXEL: f32 = 60.0;
// The radii of the core and the skirt of the blur that forward scattering makes, rad. Set by eye.
const CORE_BLUR: f32 = 0.008;
const SKIRT_BLUR: f32 = 0.035;
// An orthographic view is blurred as if its objects were this far away, m. Set by eye.
const ORTHOGRAPHIC_DISTANCE: f32 = 10.0;

@group(1) @binding(FROXELS) var froxels: texture_3d<f32>;

fn has_shafts() -> bool {
    return frame.in_scattering.has_shafts != 0u;
}

// How far the froxels reach under water, m. A slice's distance grows with the square of its index.
fn froxel_range() -> f32 {
    return min(FROXEL_REACH * visible_range(the_medium()), FARTHEST_FROXEL);
}

// The froxel at a `share` of that range, or of the range in mist. Slice 0 is at the eye.
fn froxel_at(pixel: vec2f, share: f32) -> vec4f {
    let slices = f32(textureDimensions(froxels).z);
    let uvw = vec3(pixel / view.viewport.zw, (sqrt(saturate(share)) * (slices - 1.0) + 0.5) / slices);
    return textureSampleLevel(froxels, clamping, uvw, 0.0);
}

// Shafts, shadows and the glow of lamps, over the first `distance` metres.
fn froxel_light_before(pixel: vec2f, distance: f32) -> vec3f {
    if !(has_shafts() || has_lamps()) || view.side == IN_AIR {
        return vec3(0.0);
    }
    return froxel_at(pixel, distance / froxel_range()).rgb;
}

// The mist over the first `distance` metres of a pixel's ray, premultiplied.
fn mist_before(pixel: vec2f, ray: Ray, distance: f32) -> vec4f {
#ifdef MOBILE
    let froxel = vec4(even_mist_light(ray.direction), 1.0);
#else
    let froxel = froxel_at(pixel, distance / mist_range());
#endif
    return vec4(froxel.rgb, 1.0)
        * (1.0 - exp(-froxel.a * mist_depth(view.eye.y + ray.origin.y, ray.direction.y, distance)));
}

// The contrast of the wet objects round a pixel, blurred by forward scattering.
fn blurred_objects(pixel: vec2f) -> vec3f {
    if !holds_any(WET) {
        return vec3(0.0);
    }
    let per_radian = select(1.0, ORTHOGRAPHIC_DISTANCE, view.is_orthographic != 0u) / view.pixel;
    let sum = blurred_scene(pixel, CORE_BLUR * per_radian, WET) + blurred_scene(pixel, SKIRT_BLUR * per_radian, WET);
    return sum.rgb / max(sum.a, 1e-3);
}
