//! Every shader translates for every platform. `cargo xtask fxc` runs this test for its HLSL.

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::Command;

use bevy::render::RenderApp;
use bevy::render::render_resource::{PipelineCache, PipelineDescriptor};
use bevy::shader::{ShaderCache, ShaderCacheError, ShaderCacheSource, ShaderDefVal, ValidateShader};
use bevy_limpid::WarmUp;
use wgpu::naga::{Module, back::wgsl, valid};

use super::*;

/// Each flag is set in the variants that its bits pick. Among the six, any two flags meet in all four ways,
/// but for `COAST`, which is a kind of `WATER_MAPS`.
/// The seventh is for the mobile path alone: inland water on WebGL2.
const FLAGS: [(&str, u8); 8] = [
    ("MULTISAMPLED", 0b001110),
    ("MOTION", 0b010110),
    ("ATMOSPHERE", 0b100110),
    ("DISTANCE_FOG", 0b011010),
    ("WATER_MAPS", 0b1101010),
    ("COAST", 0b001000),
    ("DRY_PLACES", 0b110010),
    ("NO_DEPTH", 0b011100),
];
const MOBILE_ONLY: [&str; 6] = [
    "effects/underwater/simple_fog",
    "fields/ripples/rings",
    "shading/passes/raster",
    "shading/scene/copy",
    "shading/scene/depth_search",
    "shading/sky/drawn",
];
const SHADOWS: [&str; 3] = ["HARDWARE_2X2", "GAUSSIAN", "TEMPORAL"];
/// What Bevy defines for the terrain's mesh under a lit sky.
const TERRAIN_FLAGS: [&str; 8] = [
    "MESH_PIPELINE",
    "VERTEX_OUTPUT_INSTANCE_INDEX",
    "VERTEX_POSITIONS",
    "VERTEX_NORMALS",
    "VERTEX_UVS",
    "VERTEX_UVS_A",
    "VERTEX_UVS_B",
    "ENVIRONMENT_MAP",
];

fn module_of(_: &(), source: ShaderCacheSource, _: &ValidateShader) -> Result<Module, ShaderCacheError> {
    let ShaderCacheSource::Naga(module) = source else { panic!("Bevy composed no module") };
    Ok(module)
}

fn write_out(module: &Module) -> String {
    let info =
        valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::all()).validate(module).unwrap();
    wgsl::write_string(module, &info, wgsl::WriterFlags::empty()).unwrap()
}

fn defs_of(variant: usize, is_mobile: bool) -> Vec<String> {
    let set = FLAGS.iter().filter(|(name, bits)| bits >> variant & 1 == 1 && (is_mobile || *name != "NO_DEPTH"));
    let names = set.map(|(name, _)| *name).chain(is_mobile.then_some("MOBILE")).map(String::from);
    names.chain([format!("SHADOW_FILTER_METHOD_{}", SHADOWS[variant % 3])]).collect()
}

/// What the translator says of the files that it refuses.
fn complaints_about(files: &[PathBuf]) -> String {
    let mut translate = Command::new(env!("CARGO"));
    let output =
        translate.args(["run", "--quiet", "--package", "limpid_translate", "--"]).args(files).output().unwrap();
    if output.status.success() {
        String::new()
    } else {
        format!("{}\n{}", output.status, String::from_utf8_lossy(&output.stderr))
    }
}

#[test]
fn every_variant_translates_to_metal_hlsl_and_spirv_and_the_mobile_ones_to_glsl_es() {
    let mut renderer = renderer(&format!("{EVEN_SKY}quality.tier = 'mobile'\n[[water]]"), 16, 16);
    renderer.world_mut().insert_resource(WarmUp);
    renderer.world_mut().init_resource::<bevy_limpid::WaterTexture>();
    renderer.settle().unwrap();
    let pipelines = renderer.app_mut().sub_app(RenderApp).world().resource::<PipelineCache>().pipelines();
    let stages = pipelines.filter_map(|pipeline| match &pipeline.descriptor {
        PipelineDescriptor::RenderPipelineDescriptor(it) => {
            let (vertex, fragment) = (&it.vertex, it.fragment.as_ref()?);
            Some([
                (vertex.shader.id(), vertex.entry_point.clone()),
                (fragment.shader.id(), fragment.entry_point.clone()),
            ])
        }
        PipelineDescriptor::ComputePipelineDescriptor(_) => None,
    });
    let of_mobile: HashSet<_> = stages.flatten().collect();

    let shaders = renderer.world().resource::<Assets<Shader>>();
    let mut composer = ShaderCache::new((), default(), wgpu::DownlevelFlags::compliant(), module_of);
    shaders.iter().for_each(|(id, shader)| _ = composer.set_shader(id, shader.clone()));
    let (folder, mut files, mut seen) = (tempfile::tempdir().unwrap(), Vec::new(), HashSet::new());
    for (id, shader) in shaders.iter() {
        let terrain = Some(shader.path.as_str()).filter(|path| path.starts_with("terrain/"));
        let Some(name) = shader.path.strip_prefix("limpid/").or(terrain) else { continue };
        if !["@vertex", "@fragment", "@compute"].iter().any(|stage| shader.source.as_str().contains(stage)) {
            continue;
        }
        let writes_pixels = ["passes::pixel", "set_pixel_word"].iter().any(|it| shader.source.as_str().contains(it));
        let is_mobile_only = MOBILE_ONLY.iter().any(|it| name == format!("{it}.wgsl"));
        let tiers = [
            (!is_mobile_only).then_some(false),
            (is_mobile_only || of_mobile.iter().any(|it| it.0 == id)).then_some(true),
        ];
        for (is_mobile, variant) in
            tiers.into_iter().flatten().flat_map(|tier| (0..6 + usize::from(tier)).map(move |it| (tier, it)))
        {
            let mut flags = defs_of(variant, is_mobile);
            flags.extend(writes_pixels.then(|| "WRITES_PIXELS".to_owned()));
            let has = |flag: &str| flags.iter().any(|it| it == flag);
            // WebGL2 has no atmosphere, and cannot read multisampled depth.
            let is_of_webgl = is_mobile && !has("ATMOSPHERE") && (has("NO_DEPTH") || !has("MULTISAMPLED"));
            let numbers = [
                ("AVAILABLE_STORAGE_BUFFER_BINDINGS", if is_of_webgl { 0 } else { 8 }),
                ("MATERIAL_BIND_GROUP", bevy::pbr::MATERIAL_BIND_GROUP_INDEX as u32),
            ];
            let numbers = numbers.map(|(name, number)| ShaderDefVal::UInt(name.into(), number));
            let of_bevy = TERRAIN_FLAGS.into_iter().filter(|_| terrain.is_some());
            let defs = flags.iter().map(String::as_str).chain(of_bevy).map(ShaderDefVal::from);
            let defs: Vec<_> = defs.chain(numbers).collect();
            let module = composer.get(0, id, &defs).unwrap_or_else(|error| panic!("{name} with {flags:?}: {error:?}"));
            let mut module = Module::clone(&module);
            if is_mobile && !is_mobile_only {
                // Of a shader that the tiers share, the mobile one may use only some entry points.
                module.entry_points.retain(|entry| {
                    of_mobile
                        .iter()
                        .any(|(shader, name)| *shader == id && name.as_deref().is_none_or(|it| it == entry.name))
                });
            }
            let text = write_out(&module);
            if seen.insert((text.clone(), is_of_webgl)) {
                let kind = if is_of_webgl { "es.wgsl" } else { "wgsl" };
                files.push(folder.path().join(format!("{}-{}.{kind}", name.replace('/', "-"), flags.join("-"))));
                std::fs::write(files.last().unwrap(), text.as_str()).unwrap();
            }
        }
    }

    println!("{} variants, {} of them for WebGL2", files.len(), seen.iter().filter(|it| it.1).count());
    assert!(seen.iter().filter(|it| it.1).count() > 10 && files.len() > 50);
    assert!(files.iter().any(|file| file.to_string_lossy().contains("terrain-fragment")));
    assert_eq!(complaints_about(&files), "");
}

#[test]
fn the_translator_refuses_what_fxc_or_webgl2_would() {
    let cases = [
        ("array_in_struct", "var s: Pair; s.a[n.x] = 1.0;", true),
        ("vector", "var v: vec4f; v[n.x] = 1.0;", true),
        ("matrix", "var m: mat4x4f; if n.y > 0u { m[n.x].y = 1.0; }", true),
        ("small_uniform", "let x = small.x;", true),
        ("deep_uniform", "let x = deep.b.c.d.x;", true),
        ("array", "var a: array<Pair, 2>; a[n.x].a[1] = 1.0;", false),
    ];
    let head = "struct Pair { a: array<f32, 2> }
        @group(0) @binding(0) var<uniform> n: vec4u;
        @group(0) @binding(1) var<uniform> small: vec2f;
        struct A { b: B } struct B { c: C } struct C { d: D } struct D { x: vec4f }
        @group(0) @binding(2) var<uniform> deep: A;";
    let folder = tempfile::tempdir().unwrap();
    let files = cases.map(|(name, body, _)| {
        let file = folder.path().join(format!("{name}.es.wgsl"));
        std::fs::write(&file, format!("{head} @fragment fn main() {{ {body} }}")).unwrap();
        file
    });
    let complaints = complaints_about(&files);
    for (name, _, is_refused) in cases {
        let complaint = complaints.lines().find(|line| line.contains(&format!("{name}.es.wgsl")));
        assert_eq!(
            complaint.map(|it| ["FXC", "pad it", "flatten it"].iter().any(|cause| it.contains(cause))),
            is_refused.then_some(true),
            "{name}"
        );
    }
}
