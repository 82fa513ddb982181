// Gathers the layers of one pixel of stylised water, seen from above. The factors that have no control are set by eye.

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::local_water::{is_entered, local}
#import limpid::fields::bodies::look::the_style
#import limpid::fields::bodies::shared::Style
#import limpid::fields::bodies::statistics::height_deviation
#import limpid::fields::occlusion::overhang::{has_occlusion, open_sky}
#import limpid::maths::facets::normal_of
#import limpid::maths::footprint::Footprint
#import limpid::maths::numbers::PI
#import limpid::shading::beyond::beyond::behind_transparents
#import limpid::shading::duckweed::duckweed::with_duckweed
#import limpid::shading::lights::lamps::{lamp_from, lamp_unshadowed, lamps_near}
#import limpid::shading::medium::open_water::BOTTOMLESS
#import limpid::shading::medium::painted::halving
#import limpid::shading::reflections::objects::reflected_objects
#import limpid::shading::relight::painted::painted_bed
#import limpid::shading::shadow::{shadow_map_at, sunlit_surface}
#import limpid::shading::sky::bindings::sky
#import limpid::shading::sky::reflection::sky_toward
#import limpid::shading::stylized::beneath::{seen_at, seen_behind, seen_through}
#import limpid::shading::stylized::foam::{cells_of_foam, crisp, shore_bands}
#import limpid::shading::stylized::maps::{WIND_RIPPLE_SHARE, painted_ripples}
#import limpid::stylized::layers::Layers
#import limpid::surface::foam::foam_amount
#import limpid::surface::slopes::slopes_in
#import limpid::surface::stirring::stirring
#import limpid::view::screen::{dither, pixel_size_at, toward_eye}
#import limpid::view::shared::SLOW_CYCLE_SECONDS
#import limpid::view::view::view

// The width of a glint's edge, as a share of its size.
const GLINT_EDGE: f32 = 0.35;
// How much the waves' slopes shade the water: 0 lights it as if it were level.
const WAVE_SHADING: f32 = 0.6;
// The crests' colour starts and is full at these heights, relative to the waves' usual height.
const CREST_COLOR_HEIGHTS: vec2f = vec2(-0.4, 2.2);
// Lit foam is this much brighter than a white surface, which tone mapping would leave grey.
const FOAM_BRIGHTNESS: f32 = 1.7;

struct Lighting {
    // The radiance of white paint, and of the glints.
    paint: vec3f,
    glints: vec3f,
    // The share of the first sun that gets here.
    sunlit: f32,
}

fn glint(style: Style, toward_light: vec3f, mirrored: vec3f) -> f32 {
    let size = radians(style.glint_size);
    return style.glint_intensity * crisp(size - distance(toward_light, mirrored), GLINT_EDGE * size) / PI;
}

fn lighting_at(style: Style, point: vec3f, mesh_normal: vec3f, mirrored: vec3f, pixel: vec2f) -> Lighting {
    var lighting = Lighting(sky.irradiance, vec3(0.0), 1.0);
    if has_occlusion() {
        lighting.paint *= open_sky(point);
    }
    let count = sky.sun_count;
    for (var i = 0u; i < count; i++) {
        let sun = sky.suns[i];
#ifdef MOBILE
        let lit = 1.0;
#else
        // The point is lifted, so that a thin film of water is clear of its own bed's shadow.
        let lit = sunlit_surface(
            shadow_map_at(sun.light, point + sun.direction * (0.2 + 5.0 * pixel_size_at(point))), dither(pixel),
        );
#endif
        lighting.paint += sun.illuminance * lit
            * max(mix(sun.direction.y, dot(mesh_normal, sun.direction), WAVE_SHADING), 0.0);
        lighting.glints += sun.illuminance * lit * glint(style, sun.direction, mirrored);
        lighting.sunlit = select(lighting.sunlit, lit, i == 0u);
    }
    let lamps = lamps_near(pixel, point);
    for (var slot = lamps.x; slot < lamps.y; slot++) {
        let lamp = lamp_from(slot, point);
        let light = lamp.illuminance * lamp_unshadowed(slot, point, vec3(0.0, 1.0, 0.0), pixel);
        lighting.paint += light * abs(lamp.direction.y);
        lighting.glints += light * glint(style, lamp.direction, mirrored);
    }
    lighting.paint /= PI;
    if style.is_unlit != 0u {
        lighting = Lighting(vec3(1.0), lighting.glints / max(lighting.paint.g, 1e-9), 1.0);
    }
    return lighting;
}

fn layers_at(footprint: Footprint, cell: f32, point: vec3f, pixel: vec2f) -> Layers {
    let style = the_style();
    let waves = slopes_in(footprint, cell);
    let sides = mat2x2(footprint.across, footprint.down);
    // The wind's own ripples are toned down, and those of wakes and rain are not.
    let stirred = stirring.ripples.bump_slope + stirring.ruffle.slope;
    let ripples = painted_ripples(style, footprint.centre, sides) + mix(stirred, waves.bump_slope, WIND_RIPPLE_SHARE);
    let slope = waves.mesh_slope + ripples;
    let normal = normal_of(slope);
    let eye = toward_eye(point);
    let lighting = lighting_at(style, point, normal_of(waves.mesh_slope), reflect(-eye, normal), pixel);
    let height = point.y + view.eye.y - local.level;

    let straight = seen_behind(pixel, point);
    let seen = seen_through(style, straight, point, ripples + 0.5 * stirring.ripples.mesh_slope, pixel);
    let depth = max(seen.depth, 0.0);
    let size = pixel_size_at(point);
    let blur = pixel_size_at(seen.point) * inverseSqrt(max(eye.y, 0.02));
    let bed = painted_bed(style, seen.color, seen.point.xz + view.eye.xz, depth, blur, lighting.sunlit);
    let usual_height = max(height_deviation(), 0.4 * dot(bodies[local.body].amplitudes, vec2(1.0))) + 0.02;
    let crest = style.crest_intensity * smoothstep(CREST_COLOR_HEIGHTS.x, CREST_COLOR_HEIGHTS.y, height / usual_height);
    let own = mix(
        mix(style.deep_color, style.crest_color, saturate(crest)),
        style.shallow_color,
        halving(depth, style.shallow_range),
    );
    var water = mix(own * lighting.paint, bed, exp2(-depth * style.absorption));

    // Edges and bands use the unrefracted depth, or the water map's, so that they do not waver.
    let ground = select(BOTTOMLESS, local.depth + height, is_entered());
    let shallowest = max(min(straight.depth, ground + 0.05), 0.0);
    let steps = vec2(seen_at(pixel + vec2(1.0, 0.0), point).depth, seen_at(pixel + vec2(0.0, 1.0), point).depth);
    let change = min(length(steps - straight.depth), 1.5 * size);
    let edge = crisp(style.edge_width - shallowest, change + 0.5 * style.edge_width) * f32(style.edge_width > 0.0);
    water += lighting.paint * style.edge_intensity * edge;
    water = with_duckweed(behind_transparents(water, point, -eye, pixel), 1.5 * lighting.paint, footprint);

    let bounced = reflect(-eye, normal_of(slope * style.reflection_distortion));
    let ray = normalize(vec3(bounced.x, max(abs(bounced.y), 0.004), bounced.z));
    let objects = reflected_objects(point, ray, 0.0);
    let mirror = objects.rgb + (1.0 - objects.a) * sky_toward(point, ray, 0.004);
    let grazing = clamp(1.0 - dot(normal, eye), 1e-5, 1.0);
    let fresnel = saturate(style.fresnel_offset + style.fresnel_scale * pow(grazing, style.fresnel_power));

    let bands = shore_bands(style, footprint.centre, shallowest, change, size);
    let foam = max(bands, cells_of_foam(style, footprint.centre, sides, foam_amount(footprint, waves, 0.0).x));
    return Layers(
        vec3(point.x + view.eye.x + view.anchor.x, height, point.z + view.eye.z + view.anchor.y),
        normal,
        eye,
        depth,
        SLOW_CYCLE_SECONDS * view.slow_cycle,
        lighting.paint,
        water,
        fresnel * mirror + lighting.glints,
        fresnel * pow(grazing, style.reflection_blend_power),
        style.foam_color * lighting.paint * select(FOAM_BRIGHTNESS, 1.0, style.is_unlit != 0u),
        saturate(style.foam_blend) * foam,
    );
}
