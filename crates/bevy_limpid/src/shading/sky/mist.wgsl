// Mist that thins out exponentially with height above the still level.

#import limpid::gpu::frame::frame
#import limpid::maths::medium::phase
#import limpid::maths::numbers::PI
#import limpid::shading::sky::bindings::sky
#import limpid::view::view::view

// The phase function of light that is scattered equally in all directions: 1/4π.
const EVEN_PHASE: f32 = 0.0796;
// The asymmetry of the droplets' forward lobe, and its share of their light. Set by eye.
const DROPLET_ASYMMETRY: f32 = 0.75;
const DROPLET_LOBE: f32 = 0.45;
// The mist's radiance under the sky, relative to a white surface's. Set by eye.
const MIST_SKYLIGHT: f32 = 0.7;

// How far the froxels reach in mist, m. Set by eye.
fn mist_range() -> f32 {
    return 200.0 + 3.0 * abs(view.eye.y);
}

// The optical depth of `length` metres of a ray that starts at a height, m, and climbs by the sine `rise`.
fn mist_depth(height: f32, rise: f32, length: f32) -> f32 {
    let ends = max(vec2(height, height + rise * length), vec2(0.0)) / frame.mist.height;
    let climb = abs(ends.y - ends.x);
    let mean_over_densest = select((1.0 - exp(-climb)) / climb, 1.0 - 0.5 * climb, climb < 0.01);
    return frame.mist.density * length * exp(-min(ends.x, ends.y)) * mean_over_densest;
}

// Droplets scatter mostly forward. The even part stands for light that has been scattered many times.
fn droplet_phase(cosine: f32) -> f32 {
    return mix(EVEN_PHASE, phase(cosine, DROPLET_ASYMMETRY), DROPLET_LOBE);
}

// The sky lights mist from above, and the water mirrors a little more from below.
fn mist_skylight() -> vec3f {
    return MIST_SKYLIGHT * sky.irradiance / PI;
}

// The radiance of thick mist with no shadows or lamps.
fn even_mist_light(ray: vec3f) -> vec3f {
    var light = mist_skylight();
    let count = sky.sun_count;
    for (var i = 0u; i < count; i++) {
        light += sky.suns[i].illuminance * sun_through_mist(sky.suns[i].direction)
            * droplet_phase(dot(ray, sky.suns[i].direction));
    }
    return light;
}

// The share of a sun's light that gets half way down into the layer, scattered or not. The floor is for a setting sun.
fn sun_through_mist(toward_sun: vec3f) -> f32 {
    return 1.0 / (1.0 + 0.25 * frame.mist.density * frame.mist.height / max(toward_sun.y, 0.02));
}
