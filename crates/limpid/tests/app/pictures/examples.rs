//! Runs the examples that read the water in their own shaders. A scene stands in for their sky and camera.

use bevy::core_pipeline::prepass::{DepthPrepass, MotionVectorPrepass, NormalPrepass};
use bevy::render::render_asset::RenderAssets;
use bevy::render::storage::GpuShaderBuffer;
use bevy_limpid::LimpidPlugins;

use super::compute::{download, render_world};
use super::*;

#[path = "../../../../bevy_limpid/examples/leaves"]
mod leaves {
    pub mod material;
    pub mod scene;
    mod shapes;
}

#[path = "../../../../bevy_limpid/examples/particles"]
mod particles {
    pub mod drawing;
    pub mod scene;
    pub mod simulation;
}

/// With this variable set to a folder, the examples are drawn under Bevy's sky, and their pictures are left there.
const PICTURES: &str = "LIMPID_TEST_PICTURES";

fn start<M>(text: &str, plugins: impl bevy::app::Plugins<M>) -> Renderer {
    let is_shown = std::env::var_os(PICTURES).is_some();
    let (sky, size) = if is_shown { ("", size(1280, 720)) } else { (EVEN_SKY, size(160, 90)) };
    let add = |app: &mut App| _ = app.add_plugins(LimpidPlugins).add_plugins(plugins);
    Renderer::without_water(&scene(&format!("{sky}{text}")), size, add).unwrap()
}

fn keep_picture(renderer: &mut Renderer, name: &str) {
    if let Ok(folder) = std::env::var(PICTURES) {
        std::fs::create_dir_all(&folder).unwrap();
        renderer.picture().unwrap().save(format!("{folder}/{name}.png")).unwrap();
    }
}

#[test]
fn the_leaves_lie_on_the_waves() {
    let text = "camera.antialiasing = 'msaa4'\nsun = { elevation_deg = 42, azimuth_deg = 220 }";
    let mut renderer = start(text, (leaves::material::plugin, leaves::scene::plugin));
    // A leaf that the prepass drew elsewhere would leave a hole in the picture.
    renderer.camera_mut().insert((DepthPrepass, NormalPrepass, MotionVectorPrepass));
    for (name, eye) in [("near", vec3(0.0, 0.9, 1.0)), ("far", vec3(0.0, 5.0, 18.0)), ("middle", vec3(0.0, 2.2, 3.5))] {
        aim(&mut renderer, eye, Vec3::Y * 0.3);
        keep_picture(&mut renderer, &format!("leaves-{name}"));
    }

    aim(&mut renderer, vec3(0.0, 4.0, 1.0), Vec3::ZERO);
    for seconds in [0.0, 1.1] {
        renderer.set_time(seconds);
        let (picture, drawn) = (radiance(&mut renderer), positions(&mut renderer));
        let water = water_now(&mut renderer);
        // Only leaves are redder than they are blue.
        let on_leaves = picture.marked(|pixel| pixel.x > 3.0 * pixel.z);
        let share = on_leaves.len() as f32 / picture.pixels().count() as f32;
        assert_within("the share of the picture that is leaves", share, 0.1..=0.4);
        let heights = on_leaves.iter().map(|at| drawn.at(*at)).map(|at| at.y - water.height_at(at.xz()).unwrap());
        assert_within("their mean height over the water, m", mean(heights.clone()), 0.005..=0.02);
        assert_within("its deviation, m", deviation(heights), 0.0..=0.01);
        assert_within("that of the waves, m", deviation(drawn.greens()), 0.05..=0.3);
    }
}

#[test]
fn the_sparks_die_at_the_surface() {
    use particles::{drawing, scene, simulation};
    let text = "camera = { position = [0, 3, 13], look_at = [0, 0.3, 0], antialiasing = 'msaa4' }\n\
                sun = { elevation_deg = 1.2, azimuth_deg = 270 }\nquality.reflections = 'planar'";
    let mut renderer = start(text, (simulation::plugin, drawing::plugin, scene::plugin));
    let is_glowing = |pixel: Vec4| pixel.x > 2.0 * pixel.z;
    let glowing_before = radiance(&mut renderer).marked(is_glowing).len();
    let buffer = renderer.world().resource::<simulation::Fountain>().sparks.clone();
    let (mut lowest, mut doused) = (f32::INFINITY, Vec::new());
    let mut former: Vec<[Vec4; 2]> = Vec::new();
    for frame in 1..=36 {
        renderer.advance_to(f64::from(frame) / 16.0);
        renderer.draw().unwrap();
        let water = water_now(&mut renderer);
        let world = render_world(&mut renderer);
        let sparks: Vec<[Vec4; 2]> =
            download(world, &world.resource::<RenderAssets<GpuShaderBuffer>>().get(&buffer).unwrap().buffer);
        // A spark starts with its position and its heat.
        let height = |[spark, _]: &[Vec4; 2]| spark.y - water.height_at(spark.xz()).unwrap();
        let is_alive = |[spark, _]: &[Vec4; 2]| spark.w > 0.0;
        lowest = sparks.iter().filter(|it| is_alive(it)).map(height).fold(lowest, f32::min);
        let died = sparks.iter().zip(&former).filter(|(now, before)| is_alive(before) && !is_alive(now));
        doused.extend(died.map(|(now, _)| height(now)));
        former = sparks;
    }
    assert_within("the lowest living spark over the water, m", lowest, -0.012..=0.012);
    assert_within("sparks that died", doused.len() as f32, 1200.0..=2400.0);
    assert_within("the highest death over the water, m", doused.into_iter().fold(f32::MIN, f32::max), -0.012..=0.012);
    let glowing = radiance(&mut renderer).marked(is_glowing).len();
    assert!(glowing > glowing_before + 100, "only {glowing} pixels glow, against {glowing_before} with no sparks");
    keep_picture(&mut renderer, "particles");
}
