// Lays the covers over one another, and hands the result to Bevy's lighting.

#import bevy_pbr::forward_io::{FragmentOutput, VertexOutput}
#import bevy_pbr::mesh_view_bindings::view
#import bevy_pbr::pbr_fragment::pbr_input_from_vertex_output
#import bevy_pbr::pbr_functions::{apply_pbr_lighting, main_pass_post_lighting_processing}
#import bevy_pbr::pbr_types::STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT
#import terrain::patterns::{Footprint, MOTTLE, pattern, shifted}
#import terrain::rock::{rock, rock_share, scree, scree_share, snow, snow_share}
#import terrain::sediment::sediment
#import terrain::site::{Cover, Site, blend}
#import terrain::vegetation::{vegetation, vegetation_share}

struct Climate {
    is_coast: u32,
    snow_line: f32,
    padding: vec2<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(100) var<uniform> climate: Climate;

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> FragmentOutput {
    let site = survey(in);
    let cover = cover_of(site);
    var surface = pbr_input_from_vertex_output(in, is_front, false);
    surface.world_normal = site.normal;
    surface.N = normalize(site.normal - cover.bump + site.normal * dot(cover.bump, site.normal));
    surface.material.base_color = vec4(min(cover.albedo, vec3(0.9)), 1.0);
    surface.material.perceptual_roughness = 1.0;
    surface.material.reflectance = vec3(0.0);
    surface.material.flags |= STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;
    // A hollow sees less of the sky. Tuned by eye.
    surface.diffuse_occlusion = vec3(1.0 - clamp(site.hollowness, 0.0, 0.6));
    return FragmentOutput(main_pass_post_lighting_processing(surface, apply_pbr_lighting(surface)));
}

fn survey(in: VertexOutput) -> Site {
    var site: Site;
    site.position = in.world_position.xyz;
    // TAA asks for sharper textures, as it blurs them again.
    site.per_column = dpdx(site.position) * exp2(view.mip_bias);
    site.per_row = dpdy(site.position) * exp2(view.mip_bias);
    site.plan = Footprint(site.position.xz, site.per_column.xz, site.per_row.xz);
    site.pixel = max(sqrt(length(site.per_column) * length(site.per_row)), 1e-5);
    site.normal = normalize(in.world_normal);
    site.steepness = length(site.normal.xz) / max(site.normal.y, 0.05);
    site.height = in.uv.x;
    site.altitude = site.height / max(climate.snow_line, 0.01);
    site.hollowness = in.uv_b.x;
    site.ruggedness = in.uv_b.y;
    site.is_coast = climate.is_coast != 0u;
    // Each scale is pushed about by the one above it, which hides its repeats.
    site.region = pattern(MOTTLE, site.plan, 1370.0, 0.5);
    site.plot = pattern(MOTTLE, shifted(site.plan, vec2(5.0 * site.region.height)), 127.0, 1.7);
    site.clump = pattern(MOTTLE, shifted(site.plan, vec2(0.5 * site.plot.height)), 12.3, 2.6);
    site.speck = pattern(MOTTLE, shifted(site.plan, vec2(0.05 * site.clump.height)), 1.31, 0.9);
    return site;
}

// From the bottom up, skipping whatever is absent or buried.
fn cover_of(site: Site) -> Cover {
    let grown = vegetation_share(site);
    let strewn = scree_share(site);
    let bare = rock_share(site);
    var cover: Cover;
    if max(grown, bare) < 1.0 {
        cover = sediment(site);
    }
    if grown > 0.0 && bare < 1.0 {
        cover = blend(cover, vegetation(site), grown);
    }
    if strewn > 0.0 && bare < 1.0 {
        cover = blend(cover, scree(site), strewn);
    }
    if bare > 0.0 {
        cover = blend(cover, rock(site), bare);
    }
    return blend(cover, snow(site), snow_share(site));
}
