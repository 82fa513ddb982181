// The radiance of water with nothing in it. Everything under the surface is drawn as a contrast with this, from
// above and from below alike, so nothing jumps at the waterline (Duntley 1963).

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::local_water::{is_entered, local}
#import limpid::fields::bodies::look::is_stylized
#import limpid::gpu::frame::frame
#import limpid::maths::medium::{Medium, glow, medium_of}
#import limpid::maths::open_water::{
    LEVEL_RISE, blurred_sun, blurred_window, daylight_share, gathered_glow, skylight_glow, upwelling_share,
}
#import limpid::shading::medium::painted::painted_open_water
#import limpid::shading::sky::bindings::sky

// The depth that stands for water with no bed in sight, m.
const BOTTOMLESS: f32 = 1e4;
// The share of diffuse light from below that the surface reflects back down: Fresnel's reflectance, averaged.
const UNDERSIDE_REFLECTANCE: f32 = 0.48;
// The least sine at which a line of sight is taken to descend to the bed. Behind a crest, the bed can stand higher than
// the water that hides it, and would get a negative depth.
const LOWEST_SIGHT: f32 = 0.03;

// The local water's optics. A river's blend into its host's.
fn the_medium() -> Medium {
    if is_entered() {
        let blend = abs(local.blend);
        return medium_of(
            mix(bodies[local.body].absorption, bodies[local.host].absorption, blend),
            mix(bodies[local.body].scattering, bodies[local.host].scattering, blend),
            mix(bodies[local.body].backscattering, bodies[local.host].backscattering, blend),
        );
    }
    return medium_of(frame.bodies.absorption, frame.bodies.scattering, frame.bodies.backscattering);
}

// The share of the daylight that reaches a depth, m.
fn daylight_at(medium: Medium, depth: f32) -> vec3f {
    return daylight_share(medium, depth, sky.mean_cosine);
}

// The radiance of deep water, seen from just under the surface, per unit of the irradiance there. `descent` is the
// ray's cosine from straight down.
fn upwelling(medium: Medium, descent: f32) -> vec3f {
    return upwelling_share(medium, descent, sky.mean_cosine);
}

// The underside of the surface, blurred by scattering: the sky in Snell's window, and the deep mirrored round it.
fn blurred_underside(medium: Medium, ray: vec3f) -> vec3f {
    var window = blurred_window(ray) * sky.transmitted;
    let count = sky.sun_count;
    for (var i = 0u; i < count; i++) {
        window += sky.suns[i].entering * blurred_sun(ray, sky.suns[i].refracted);
    }
    return window + upwelling(medium, abs(ray.y)) * sky.entering;
}

// The radiance of open water along `ray`, from a depth, m.
fn open_water(medium: Medium, depth: f32, ray: vec3f) -> vec3f {
    if is_stylized(local.body) {
        return painted_open_water(depth, ray);
    }
    var source = skylight_glow(medium, ray) * sky.transmitted;
    let count = sky.sun_count;
    for (var i = 0u; i < count; i++) {
        source += glow(medium, dot(ray, sky.suns[i].refracted)) * sky.suns[i].entering;
    }
    let gathered = source * gathered_glow(medium, depth, ray.y, sky.mean_cosine);
    if ray.y < LEVEL_RISE {
        return gathered;
    }
    return gathered + exp(-medium.attenuation * max(depth, 0.0) / ray.y) * blurred_underside(medium, ray);
}
