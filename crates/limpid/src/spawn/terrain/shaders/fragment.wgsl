// Lays the covers over one another, and hands the result to Bevy's lighting.

#import bevy_pbr::forward_io::{FragmentOutput, VertexOutput}
#import bevy_pbr::mesh_view_bindings::view
#import bevy_pbr::pbr_fragment::pbr_input_from_vertex_output
#import bevy_pbr::pbr_functions::{apply_pbr_lighting, main_pass_post_lighting_processing}
#import bevy_pbr::pbr_types::STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT
#import terrain::patterns::{Footprint, MOTTLE, pattern, shifted}
#import terrain::rock::{rock, rock_share, scree, scree_share, snow, snow_share}
#import terrain::sediment::sediment
#import terrain::ground::{Cover, Ground, blend}
#import terrain::vegetation::{vegetation, vegetation_share}

struct Climate {
    is_coast: u32,
    snow_line: f32,
    padding: vec2<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(100) var<uniform> climate: Climate;

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> FragmentOutput {
    let here = ground_at(in);
    let cover = cover_of(here);
    var surface = pbr_input_from_vertex_output(in, is_front, false);
    surface.world_normal = here.normal;
    surface.N = normalize(here.normal - cover.bump + here.normal * dot(cover.bump, here.normal));
    surface.material.base_color = vec4(min(cover.albedo, vec3(0.9)), 1.0);
    surface.material.perceptual_roughness = 1.0;
    surface.material.reflectance = vec3(0.0);
    surface.material.flags |= STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;
    // A hollow sees less of the sky. Tuned by eye.
    surface.diffuse_occlusion = vec3(1.0 - clamp(here.hollowness, 0.0, 0.6));
    return FragmentOutput(main_pass_post_lighting_processing(surface, apply_pbr_lighting(surface)));
}

fn ground_at(in: VertexOutput) -> Ground {
    var here: Ground;
    here.position = in.world_position.xyz;
    // TAA asks for sharper textures, as it blurs them again.
    here.per_column = dpdx(here.position) * exp2(view.mip_bias);
    here.per_row = dpdy(here.position) * exp2(view.mip_bias);
    here.top_down = Footprint(here.position.xz, here.per_column.xz, here.per_row.xz);
    here.pixel = max(sqrt(length(here.per_column) * length(here.per_row)), 1e-5);
    here.normal = normalize(in.world_normal);
    here.steepness = length(here.normal.xz) / max(here.normal.y, 0.05);
    here.height = in.uv.x;
    here.altitude = here.height / max(climate.snow_line, 0.01);
    here.hollowness = in.uv_b.x;
    here.ruggedness = in.uv_b.y;
    here.is_coast = climate.is_coast != 0u;
    // Each scale is offset by the next coarser one, which hides its repeats.
    here.region = pattern(MOTTLE, here.top_down, 1370.0, 0.5);
    here.plot = pattern(MOTTLE, shifted(here.top_down, vec2(5.0 * here.region.height)), 127.0, 1.7);
    here.clump = pattern(MOTTLE, shifted(here.top_down, vec2(0.5 * here.plot.height)), 12.3, 2.6);
    here.speck = pattern(MOTTLE, shifted(here.top_down, vec2(0.05 * here.clump.height)), 1.31, 0.9);
    return here;
}

// From the bottom up, skipping whatever is absent or buried.
fn cover_of(here: Ground) -> Cover {
    let grown = vegetation_share(here);
    let strewn = scree_share(here);
    let bare = rock_share(here);
    var cover: Cover;
    if max(grown, bare) < 1.0 {
        cover = sediment(here);
    }
    if grown > 0.0 && bare < 1.0 {
        cover = blend(cover, vegetation(here), grown);
    }
    if strewn > 0.0 && bare < 1.0 {
        cover = blend(cover, scree(here), strewn);
    }
    if bare > 0.0 {
        cover = blend(cover, rock(here), bare);
    }
    return blend(cover, snow(here), snow_share(here));
}
