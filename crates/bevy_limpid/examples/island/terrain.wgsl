// Sand by the sea, grass above it and rock where it is steep, lit by Bevy. All the numbers are tuned by eye.

#import bevy_pbr::forward_io::{FragmentOutput, VertexOutput}
#import bevy_pbr::pbr_fragment::pbr_input_from_standard_material
#import bevy_pbr::pbr_functions::{apply_pbr_lighting, main_pass_post_lighting_processing}

struct Cover {
    sand: vec4<f32>,
    grass: vec4<f32>,
    rock: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(100) var<uniform> cover: Cover;

fn random(cell: vec2<f32>) -> f32 {
    let bits = bitcast<vec2<u32>>(vec2<i32>(cell)) * vec2(0x9e3779b1u, 0x85ebca77u);
    let mixed = bits.x ^ bits.y;
    return f32((mixed ^ (mixed >> 15u)) * 0x2c1b3c6du) / 4294967296.0;
}

// Value noise from -1 to 1, which fades out where its cells are smaller than a pixel.
fn noise(place: vec2<f32>) -> f32 {
    let cell = floor(place);
    let weight = smoothstep(vec2(0.0), vec2(1.0), place - cell);
    let near = mix(random(cell), random(cell + vec2(1.0, 0.0)), weight.x);
    let far = mix(random(cell + vec2(0.0, 1.0)), random(cell + 1.0), weight.x);
    return (2.0 * mix(near, far, weight.y) - 1.0) * saturate(1.5 - length(fwidth(place)));
}

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> FragmentOutput {
    var surface = pbr_input_from_standard_material(in, is_front);
    let place = in.world_position.xyz;
    // Shear the noise by height, so that it does not stretch on steep slopes.
    let sheared = place.xz + vec2(0.7, 0.9) * place.y;
    let patches = noise(sheared / 11.0) + 0.5 * noise(sheared / 4.3);
    let clumps = noise(sheared / 1.7) + 0.6 * noise(sheared * 1.4);
    let grain = noise(sheared * 6.0);
    let strata = noise(vec2(1.3 * place.y + patches, 0.2 * (place.x + place.z)));

    let sand = cover.sand.rgb * (1.0 + 0.05 * clumps + 0.05 * grain);
    let grass = cover.grass.rgb * (1.0 + vec3(0.45, 0.25, 0.1) * patches) * (1.0 + 0.3 * clumps + 0.2 * grain);
    let rock = cover.rock.rgb * (1.0 + 0.4 * strata + 0.2 * clumps + 0.15 * grain);

    let is_grass = smoothstep(1.7, 2.2, place.y + 0.3 * patches + 0.2 * clumps);
    let is_rock = smoothstep(0.24, 0.32, 1.0 - surface.N.y + 0.05 * patches + 0.03 * clumps);
    let is_reef = smoothstep(0.45, 0.8, patches + 0.25 * clumps) * smoothstep(1.5, 3.0, -place.y);
    let land = mix(mix(sand, grass, is_grass), rock, is_rock);
    surface.material.base_color = vec4(mix(land, 0.6 * rock, 0.8 * is_reef), 1.0);
    let bumps = vec3(clumps, 0.0, noise(sheared / 1.3 + 31.0)) * (0.03 + 0.15 * is_grass + 0.2 * is_rock);
    surface.N = normalize(surface.N + bumps);

    var out: FragmentOutput;
    out.color = main_pass_post_lighting_processing(surface, apply_pbr_lighting(surface));
    return out;
}
