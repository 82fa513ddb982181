//! A game can light its own materials, draw between the water's passes, and shade the surface itself.

use bevy::asset::uuid_handle;
use bevy::core_pipeline::Core3d;
use bevy::render::render_resource::{AsBindGroup, LoadOp, RenderPassDescriptor};
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::ViewTarget;
use bevy::shader::ShaderRef;
use bevy_limpid::prelude::*;

use super::compute::render_world;
use super::*;

const FLAT: Handle<Shader> = uuid_handle!("5c1e8b30-a472-4f69-9d05-e6b2c7f81a43");
const FLAT_SOURCE: &str = "
#import limpid::water::already_lit

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> color: vec4f;

@fragment
fn fragment() -> @location(0) vec4f {
    return select(color, already_lit(color.rgb), color.a == 0.0);
}";

/// One colour, after exposure. With an alpha of 0 it says that it is already lit.
#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct Flat {
    #[uniform(0)]
    color: Vec4,
    alpha_mode: AlphaMode,
}

impl Material for Flat {
    fn fragment_shader() -> ShaderRef {
        FLAT.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        self.alpha_mode
    }
}

/// Still, clear water under an even sky, in an app that has the [`Flat`] material.
fn still_water() -> Renderer {
    let text = "camera.antialiasing = 'none'\nweather.beaufort = 0\n[[water]]\noptics.jerlov = 'IB'";
    let scene = scene(&format!("{EVEN_SKY}{text}"));
    let plugins = |app: &mut App| _ = app.add_plugins((LimpidPlugins, MaterialPlugin::<Flat>::default()));
    let mut renderer = Renderer::without_water(&scene, size(32, 32), plugins).unwrap();
    limpid::spawn::water(renderer.world_mut(), &scene);
    let shader = Shader::from_wgsl(FLAT_SOURCE, "flat.wgsl");
    renderer.world_mut().resource_mut::<Assets<Shader>>().insert(&FLAT, shader).unwrap();
    renderer
}

/// Spawns a box of one radiance, cd/m².
fn spawn_box(renderer: &mut Renderer, centre: Vec3, size: Vec3, radiance: Vec4, alpha_mode: AlphaMode) -> Entity {
    let color = (radiance.xyz() * renderer.radiance_exposure().exposure()).extend(radiance.w);
    let world = renderer.world_mut();
    let material = MeshMaterial3d::<Flat>(world.add_asset(Flat { color, alpha_mode }));
    let mesh = Mesh3d(world.add_asset(Cuboid::from_size(size)));
    world.spawn((mesh, material, Transform::from_translation(centre))).id()
}

#[test]
fn what_is_already_lit_is_fogged_but_not_relit() {
    const DEPTH: f32 = 3.0;
    let (mut renderer, grey) = (still_water(), Vec3::splat(0.5 * SKY));
    set_fov(&mut renderer, 10.0);
    for tier in PATHS {
        renderer.camera_mut().insert(WaterQuality { motes: false, ..WaterQuality::of(tier) });
        // Radiance that leaves the water falls by n², and 2% is reflected back.
        for (eye, path, crossing) in [(-2.0, 1.0, 1.0), (2.0, DEPTH, 0.98 / 1.333_f32.powi(2))] {
            aim(&mut renderer, Vec3::Y * eye, Vec3::Y * -50.0);
            let mut seen = |color: Vec4, mode, is_marked: bool| {
                let slab = spawn_box(&mut renderer, Vec3::Y * -DEPTH, vec3(20.0, 0.01, 20.0), color, mode);
                if is_marked {
                    renderer.world_mut().entity_mut(slab).insert(AlreadyLit);
                }
                let seen = radiance(&mut renderer).mean();
                renderer.world_mut().despawn(slab);
                seen
            };
            let fog = seen(Vec4::W, AlphaMode::Opaque, false);
            let optics = Optics::jerlov(Jerlov::IB);
            let left = if eye < 0.0 { contrast_seen(tier, &optics, path) } else { optics.contrast_left(path) };
            let expected = grey * crossing * left;
            for (mode, alpha) in [(AlphaMode::Opaque, 0.0), (AlphaMode::Blend, 1.0)] {
                let what = format!("{tier:?}, {mode:?}, from {eye} m");
                let lit = (seen(grey.extend(alpha), mode, mode == AlphaMode::Blend) - fog) / expected;
                assert_within(&format!("{what}: error"), (lit - 1.0).abs().max_element(), 0.0..=0.005);
                let twin = (seen(grey.extend(1.0), mode, false) - fog) / expected;
                assert_within(&format!("{what}: red left in its relit twin"), twin.x, 0.28..=0.31);
            }
        }
    }
}

/// The set in which the whole picture is painted red.
#[derive(Resource)]
struct PaintIn(WaterRenderSystems);

fn paint_red(view: ViewQuery<&ViewTarget>, mut context: RenderContext) {
    let mut attachment = view.into_inner().get_unsampled_color_attachment();
    attachment.ops.load = LoadOp::Clear(LinearRgba::RED.into());
    let pass = RenderPassDescriptor { color_attachments: &[Some(attachment)], ..default() };
    context.command_encoder().begin_render_pass(&pass);
}

#[test]
fn each_public_set_paints_over_what_comes_before_it() {
    use WaterRenderSystems::{AfterEverything, AfterSurface, BeforeWater};
    let mut renderer = still_water();
    for set in [BeforeWater, AfterSurface, AfterEverything] {
        let is_chosen = move |chosen: Option<Res<PaintIn>>| chosen.is_some_and(|it| it.0 == set);
        let paint = paint_red.run_if(is_chosen).in_set(set);
        renderer.app_mut().sub_app_mut(bevy::render::RenderApp).add_systems(Core3d, paint);
    }
    aim(&mut renderer, Vec3::Y * 3.0, vec3(0.0, 3.0, -9.0));
    let blue = vec4(0.0, 0.0, SKY, 1.0);
    spawn_box(&mut renderer, vec3(-1.0, 3.0, -4.0), Vec3::splat(0.8), blue, AlphaMode::Opaque);
    spawn_box(&mut renderer, vec3(1.0, 3.0, -4.0), Vec3::splat(0.8), blue, AlphaMode::Blend);
    let things = [("sky", 16, 2), ("opaque", 6, 15), ("water", 16, 29), ("blended", 26, 15)];

    for tier in PATHS {
        set_tier(&mut renderer, tier);
        for (set, covered) in [(BeforeWater, 2), (AfterSurface, 3), (AfterEverything, 4)] {
            render_world(&mut renderer).insert_resource(PaintIn(set));
            let picture = radiance(&mut renderer);
            let is_red = |pixel: Vec4| pixel.x > 0.0 && pixel.y.max(pixel.z) < 1e-3 * pixel.x;
            let red: Vec<_> = things.into_iter().filter(|&(_, x, y)| is_red(picture.at(ivec2(x, y)))).collect();
            assert_eq!(red, things[..covered], "{tier:?}, {set:?}");
        }
    }
}

/// West of the origin it leaves the water as it is. To the east it shows what it was given.
const PHYSICAL_HOOK: &str = "
#import limpid::physical::layers::{Layers, compose}

fn shade(layers: Layers) -> vec3f {
    return select(compose(layers), layers.light * vec3(layers.depth, 1.0, layers.seconds), layers.position.x > 0.0);
}";

#[test]
fn a_physical_hook_shades_the_surface_until_it_is_removed() {
    let bed = "[[object]]\nsize = [200, 1, 200]\nposition = [0, -2.5, 0]";
    let camera = "camera = { position = [0, 9, 0], look_at = [0, 0, 0], antialiasing = 'none' }";
    let mut renderer = renderer(&format!("{EVEN_SKY}{camera}\nweather.beaufort = 1\n[[water]]\n{bed}"), 32, 32);
    let shader = renderer.world_mut().add_asset(Shader::from_wgsl(PHYSICAL_HOOK, "own.wgsl"));
    renderer.set_time(3.0);
    for tier in PATHS {
        let check = |what: &str, value, range| assert_within(&format!("{tier:?}: {what}"), value, range);
        set_tier(&mut renderer, tier);
        let plain = radiance(&mut renderer);
        renderer.world_mut().insert_resource(PhysicalShading(shader.clone()));
        // The change of shader takes a frame to reach the pipelines.
        renderer.settle().unwrap();
        let hooked = radiance(&mut renderer);
        let west = |picture: &Picture| picture.crop(0, 0, 14, 32);
        check("change where it only composes", west(&plain).difference(&west(&hooked)), 0.0..=0.002);
        let east = hooked.crop(18, 0, 14, 32).mean();
        check("the light over the sky's", east.y / SKY, 0.995..=1.005);
        check("the depth, m", east.x / east.y, 1.99..=2.01);
        check("the time, s", east.z / east.y, 2.99..=3.01);

        renderer.world_mut().remove_resource::<PhysicalShading>();
        renderer.settle().unwrap();
        check("change once it is removed", plain.difference(&radiance(&mut renderer)), 0.0..=0.002);
    }
}
