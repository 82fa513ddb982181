// Fills the water texture, as `layout.wgsl` describes.

#import limpid::effects::water_texture::layout::{
    CAUSTIC_PATHS, HEADER_DRY_LIGHT, HEADER_ENTERING, HEADER_EYE, HEADER_MEDIUM, HEADER_SKYLIGHT, HEADER_SQUARES,
    HEADER_WORLD, cell_of_level, first_place,
}
#import limpid::effects::water_texture::shared::{CAUSTIC_FINENESS, FINEST_SPAN, LEVEL_COLUMNS, LEVEL_ROWS}
#import limpid::effects::water_texture::surf_flow::surf_flow
#import limpid::fields::bodies::local_water::{NO_SURF, WHOLE_SURF, enter, is_entered, local}
#import limpid::fields::bodies::still::{field_at, floor_at, is_drawn_at, is_ocean, may_cover}
#import limpid::gpu::frame::frame
#import limpid::maths::footprint::footprint_of
#import limpid::maths::numbers::HALF_LIMIT
#import limpid::maths::sky::SKY_COSINE
#import limpid::shading::caustics::bed_light::light_on_bed
#import limpid::shading::medium::open_water::the_medium
#import limpid::shading::sky::bindings::{dry_daylight, sky}
#import limpid::surface::displacement::displacement_at
#import limpid::surface::foam::foam_amount
#import limpid::surface::ruffling::wind_at
#import limpid::surface::slopes::{NO_MESH, slopes_in}
#import limpid::surface::stirring::stir
#import limpid::view::view::view

struct Texel {
    @location(0) shape: vec4u,
    @location(1) motion: vec4u,
}

#ifdef MOBILE
const IS_MOBILE: bool = true;
#else
const IS_MOBILE: bool = false;
#endif

fn header(index: u32) -> vec4f {
    let medium = the_medium();
    switch index {
        case HEADER_WORLD: { return vec4(view.eye_in_world, view.units_per_metre); }
        case HEADER_EYE: { return vec4(view.eye, view.depth); }
        case HEADER_SQUARES: {
            return vec4(frame.water_texture.centre, f32(frame.water_texture.has_caustics), f32(IS_MOBILE));
        }
        case HEADER_MEDIUM: { return vec4(medium.attenuation, 0.0); }
        case HEADER_MEDIUM + 1u: { return vec4(medium.albedo, 0.0); }
        case HEADER_MEDIUM + 2u: { return vec4(medium.blurring, 0.0); }
        case HEADER_DRY_LIGHT: { return vec4(dry_daylight(), 0.0); }
        // The sky has no light until its first frame is drawn.
        case HEADER_ENTERING: { return vec4(sky.entering, select(SKY_COSINE, sky.mean_cosine, sky.mean_cosine > 0.0)); }
        case HEADER_SKYLIGHT: { return vec4(sky.transmitted, 0.0); }
        default: { return vec4(select(vec3(0.0, 1.0, 0.0), sky.suns[0].refracted, sky.sun_count > 0u), 0.0); }
    }
}

// The row of the highest water over a place, and whether there is any. Where there is none, it is a body whose shore
// that may be, so that the surface runs on smoothly.
fn highest_body(place: vec2f, rows: vec2u) -> vec2u {
    var found = vec2(0u);
#ifdef WATER_MAPS
    var highest = -1e30;
    for (var body = rows.x; body < rows.y; body++) {
        if may_cover(body, place) {
            let bed = floor_at(body, place);
            let level = field_at(body, place).level;
            let is_wet = bed.edge > 0.0 && bed.depth > -1.0 && is_drawn_at(body, place);
            if is_wet && level > highest {
                highest = level;
                found = vec2(body, 1u);
            } else if found.y == 0u && !is_ocean(body) {
                found.x = body;
            }
        }
    }
#else
    found.y = 1u;
#endif
    return found;
}

fn caustics_under(place: vec2f, cell: f32, rows: vec2u) -> vec2u {
    var light = vec4(1.0);
    if frame.water_texture.has_caustics != 0u {
        enter(highest_body(place, rows).x, place, cell, NO_SURF);
        // FXC cannot write to a vector by a running index, so each result is shifted in.
        var paths = CAUSTIC_PATHS;
        for (var i = 0; i < 4; i++) {
            light = vec4(light.yzw, light_on_bed(place, paths.x, cell));
            paths = paths.yzwx;
        }
    }
    return vec2(pack2x16float(light.xy), pack2x16float(light.zw));
}

// `instance` is twice the number of rows in the batch of bodies, plus 1 for the first batch.
@fragment
fn fill(@builtin(position) position: vec4f, @location(0) @interpolate(flat) instance: u32) -> Texel {
    let texels = frame.water_texture.texels;
    let square = vec2u(position.xy) / texels;
    let is_first = instance % 2u == 1u;
    if square.y >= LEVEL_ROWS {
        return Texel(bitcast<vec4u>(header(u32(position.x))), vec4(0u));
    }
    let within = vec2f(vec2u(position.xy) % texels);
    let cell = cell_of_level(FINEST_SPAN, texels, square.y * LEVEL_COLUMNS + square.x);
    let rest = first_place(frame.water_texture.centre, cell, texels) + within * cell;
    // Every batch starts with the reference body, which only the first draws.
    let rows = vec2(u32(!is_first), instance / 2u);
    let body = highest_body(rest, rows);

    let fine_cell = cell / CAUSTIC_FINENESS;
    let fine_place = first_place(frame.water_texture.centre, fine_cell, texels) + within * fine_cell;
    let caustics = caustics_under(fine_place, fine_cell, rows);

    enter(body.x, rest, cell, WHOLE_SURF);
    let moved = displacement_at(rest, cell, 0u);
    var velocity = vec3(local.flow.x, 0.0, local.flow.y) + surf_flow(rest);
    if view.frame_seconds > 1e-4 {
        let surged = vec3(0.0, local.surge.heights.x - local.surge.heights.y, 0.0);
        velocity += (moved - displacement_at(rest, cell, 1u) - surged) / view.frame_seconds;
    }
    let sides = mat2x2(cell, 0.0, 0.0, cell);
    let footprint = footprint_of(rest, sides[0], sides[1]);
    stir(vec3(rest.x, local.level, rest.y) + moved - view.eye, rest, sides, NO_MESH, wind_at(rest, sides));
    let shape = slopes_in(footprint, NO_MESH);
    let depth = select(-1.0, min(select(HALF_LIMIT, local.depth, is_entered()), 1e4), body.y != 0u);
    let foam = foam_amount(footprint, shape, 0.0).x;
    if !is_first && body.y == 0u {
        discard;
    }
    return Texel(
        vec4(
            bitcast<u32>(local.level + moved.y),
            pack2x16float(moved.xz),
            pack2x16float(shape.mesh_slope + shape.bump_slope),
            pack2x16float(vec2(moved.y, depth)),
        ),
        vec4(pack2x16float(velocity.xz), pack2x16float(vec2(velocity.y, foam)), caustics),
    );
}
