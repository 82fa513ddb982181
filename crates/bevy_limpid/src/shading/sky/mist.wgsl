// Mist that thins out exponentially with height above the still level.

#import limpid::gpu::frame::frame
#import limpid::maths::medium::phase
#import limpid::maths::numbers::PI
#import limpid::shading::sky::bindings::sky
#import limpid::view::view::view

// How far the froxels reach in mist, m.
fn mist_range() -> f32 {
    return 200.0 + 3.0 * abs(view.eye.y);
}

// The optical depth of `length` metres of ray that starts at a height and climbs by `rise` for each.
fn mist_depth(height: f32, rise: f32, length: f32) -> f32 {
    let ends = max(vec2(height, height + rise * length), vec2(0.0)) / frame.mist.height;
    let climb = abs(ends.y - ends.x);
    let mean_over_densest = select((1.0 - exp(-climb)) / climb, 1.0 - 0.5 * climb, climb < 0.01);
    return frame.mist.density * length * exp(-min(ends.x, ends.y)) * mean_over_densest;
}

// Droplets scatter mostly forward. The even part stands for light scattered many times; the blend is tuned by eye.
fn droplet_phase(cosine: f32) -> f32 {
    return mix(0.0796, phase(cosine, 0.75), 0.45);
}

// The sky lights mist from above, and the water mirrors a little more from below.
fn mist_skylight() -> vec3f {
    return 0.7 * sky.irradiance / PI;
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

// The share of a sun that gets half way down into the layer, by any number of forward scatterings.
fn sun_through_mist(toward_sun: vec3f) -> f32 {
    return 1.0 / (1.0 + 0.25 * frame.mist.density * frame.mist.height / max(toward_sun.y, 0.02));
}
