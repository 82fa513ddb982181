//! Many bodies, odd cameras and senseless values.

use bevy::camera::RenderTarget;
use bevy::render::RenderApp;
use bevy::render::render_resource::{PipelineCache, PipelineDescriptor};
use bevy_limpid::prelude::*;
use limpid::bench::{Holdings, run_cycles};

use super::*;

fn lakes(count: u32) -> String {
    let each = (0..count).map(|index| {
        let (x, z, level) = ((index % 20) as f32 * 5.0 - 50.0, (index / 20) as f32 * -5.0, index as f32 * 0.01);
        let look = ["optics.jerlov = 'IB'", "stylized = {}", "optics.jerlov = '5C'"][index as usize % 3];
        format!("[[water]]\nshape = 'lake'\nradius = 2\ncenter = [{x}, {z}]\nlevel = {level}\n{look}\n")
    });
    format!("{EVEN_SKY}camera = {{ position = [0, 70, 40], look_at = [0, 0, -20] }}\n{}", each.collect::<String>())
}

#[test]
fn two_hundred_lakes_take_the_draw_calls_of_twenty() {
    let [few, many] = [20, 200].map(|count| {
        let mut renderer = renderer(&lakes(count), 160, 90);
        let wet = positions(&mut renderer).marked(|point| point.w == 1.0).len();
        (wet, renderer.world().resource::<WaterStats>().latest().draw_calls)
    });
    assert!(many.0 > 5 * few.0 && few.0 > 0 && many.1 == few.1, "{few:?} and {many:?}");
}

#[test]
fn a_hundred_rounds_of_lakes_and_cameras_leave_nothing_on_the_gpu() {
    let cycles = run_cycles(&scene(&lakes(200)), size(32, 18), 100).unwrap();
    // Bevy's own buffers grow to fit a second camera, and stay.
    let (first, last) = (cycles[0], cycles[99]);
    println!("{first:?}\n{last:?}");
    assert!(
        last.spawned.bytes > last.removed.bytes + 5_000_000 && last.spawned.texture_views > last.removed.texture_views
    );
    // wgpu checks indirect draws in pairs of buffers of 1,048,560 bytes, each with a bind group. It keeps a pair for
    // each submission in flight at once, so a busy machine can end with one or two more than it began with.
    let with_pairs = |pairs: isize| Holdings {
        bytes: first.removed.bytes + 2 * pairs * 1_048_560,
        buffers: first.removed.buffers + 2 * pairs,
        bind_groups: first.removed.bind_groups + 2 * pairs,
        ..first.removed
    };
    assert!((0..=2).any(|pairs| last.removed == with_pairs(pairs)), "{:?} became {:?}", first.removed, last.removed);
}

#[test]
fn the_nearest_of_ten_probes_show() {
    let view =
        "camera = { position = [0, 30, 0], look_at = [0, 0, 0], orthographic_height = 10 }\nweather.beaufort = 0\n";
    let mut renderer = renderer(&format!("{EVEN_SKY}{view}[[water]]\noptics.scattering = 0"), 100, 10);
    let world = renderer.world_mut();
    for index in 0..10 {
        let map =
            EnvironmentMapLight::solid_color(&mut world.resource_mut(), LinearRgba::rgb(0.1 * index as f32, 0.0, 0.0));
        let place = Transform::from_xyz(10.0 * index as f32 - 45.0, 0.0, 0.0).with_scale(Vec3::splat(9.0));
        world.spawn((LightProbe::default(), EnvironmentMapLight { intensity: SKY, ..map }, place));
    }
    let picture = radiance(&mut renderer);
    for index in 0..10 {
        // As in Bevy, a view has eight. The sky shows in place of the farthest two.
        let expected = if (1..9).contains(&index) { vec3(0.1 * index as f32, 0.0, 0.0) } else { Vec3::ONE };
        let seen = picture.at(ivec2(10 * index + 5, 5)).xyz() / (0.0204 * SKY);
        assert_within(&format!("error in probe {index}"), worst((seen - expected).to_array()), 0.0..=0.03);
    }
}

#[test]
fn a_dive_from_exactly_the_waters_level_to_twenty_metres_darkens_steadily() {
    for tier in ["desktop", "mobile"] {
        let mut renderer =
            renderer(&format!("{EVEN_SKY}quality.tier = '{tier}'\nweather.beaufort = 0\n[[water]]"), 32, 32);
        let [level, rest @ ..] = [0.0, 0.5, 5.0, 10.0, 20.0].map(|depth| {
            aim(&mut renderer, vec3(0.0, -depth, 0.0), vec3(0.0, -depth, -9.0));
            radiance(&mut renderer)
        });
        assert_within("the sky from the water's level", level.rows(0..10).mean().y / SKY, 0.995..=1.005);
        let below = rest.each_ref().map(|picture| picture.rows(22..32).mean().z);
        assert_within(
            "the water from there, over that from just under",
            level.rows(22..32).mean().z / below[0],
            0.92..=1.08,
        );
        assert!(below.is_sorted_by(|a, b| a > b) && below[3] > 0.0, "{below:?}");
    }
}

#[test]
fn a_window_of_one_pixel_draws_and_a_minimised_one_comes_back() {
    for tier in ["desktop", "mobile"] {
        let view =
            format!("{EVEN_SKY}quality.tier = '{tier}'\ncamera.position = [0, 9, 1]\nweather.beaufort = 0\n[[water]]");
        let mut renderer = renderer(&view, 16, 16);
        let before = radiance(&mut renderer);
        let pixel = radiance(&mut super::renderer(&view, 1, 1));
        assert_within("one pixel over many", pixel.mean().z / before.mean().z, 0.97..=1.03);

        // Bevy gives a minimised window a size of zero.
        let window = renderer.camera_mut().get::<RenderTarget>().unwrap().clone();
        for target in [RenderTarget::None { size: UVec2::ZERO }, window] {
            renderer.camera_mut().insert(target).get_mut::<Projection>().unwrap().set_changed();
            (0..3).for_each(|_| renderer.app_mut().update());
        }
        assert_within("change after being minimised", before.difference(&radiance(&mut renderer)), 0.0..=0.001);
    }
}

#[test]
fn senseless_values_leave_the_other_bodies_as_they_were() {
    let mut renderer = renderer(&lakes(3).replace("0, 70, 40", "-45, 8, 9").replace("0, 0, -20", "-45, 0, 0"), 64, 36);
    let before = radiance(&mut renderer);
    let world = renderer.world_mut();
    for value in [f32::NAN, f32::INFINITY, -3e30, 3e30] {
        let (place, cube) = (Transform::from_xyz(-45.0, 0.0, 0.0), WaterShape::Cuboid(Vec3::splat(value)));
        world.spawn((Lake::circle(value), place));
        world.spawn((Lake::circle(9.0), place.with_scale(Vec3::splat(value))));
        world.spawn((
            Lake { optics: Optics { scattering: Vec3::splat(value), ..default() }, ..Lake::circle(9.0) },
            place,
        ));
        world.spawn(River::new([Vec3::ZERO, Vec3::splat(value)], 3.0, 1.0));
        world.spawn((WaterInfluence { foam: value, ..default() }, place));
        world.spawn((Floating::with_density(value), Disturber { waves: value, ..default() }, cube, place));
        world.spawn((DryVolume::Cuboid(Vec3::ONE), Transform::from_xyz(value, 0.0, 0.0)));
    }
    world.spawn((Ocean::default(), Transform::from_xyz(0.0, 3e30, 0.0)));
    world.resource_mut::<Weather>().rain_mm_per_hour = f32::NAN;
    assert!(!positions(&mut renderer).marked(|point| point.w == 1.0).is_empty());
    assert_within("change in the picture", before.difference(&radiance(&mut renderer)), 0.0..=0.001);
}

#[test]
fn after_warming_up_nothing_that_happens_compiles_a_pipeline() {
    let own_pipelines = |renderer: &mut Renderer| -> Vec<String> {
        let cache = renderer.app_mut().sub_app(RenderApp).world().resource::<PipelineCache>();
        let labels = cache.pipelines().filter_map(|pipeline| match &pipeline.descriptor {
            PipelineDescriptor::RenderPipelineDescriptor(it) => it.label.as_deref(),
            PipelineDescriptor::ComputePipelineDescriptor(it) => it.label.as_deref(),
        });
        // That of ceilings follows from each mesh's layout, as those of Bevy's materials do.
        labels.filter(|label| label.starts_with("limpid") && *label != "limpid ceilings").map(String::from).collect()
    };
    for tier in ["desktop", "mobile"] {
        let view = format!(
            "sun = {{}}\nquality.tier = '{tier}'\ncamera = {{ position = [0, 30, 0], look_at = [0, 90, 1] }}\n"
        );
        let empty = scene(&format!("{view}[[water]]"));
        let mut renderer = Renderer::new(&empty, size(32, 18)).unwrap();
        renderer.world_mut().insert_resource(WarmUp);
        renderer.settle().unwrap();
        renderer.world_mut().remove_resource::<WarmUp>();
        let warmed = own_pipelines(&mut renderer).len();

        let mut busy = scene(&format!(
            "{view}weather = {{ kind = 'storm', mist = {{}} }}\n[[water]]\n[[water]]\nshape = 'lake'\nradius = 2\nlevel = 9\n\
             depth = 1\nstylized = {{}}\n[[object]]\nopacity = 0.5\ndry = true\nvelocity = [2, 0, 0]\n[[light]]"
        ));
        let camera = renderer.camera_mut().id();
        limpid::spawn::change(renderer.world_mut(), camera, &empty, &mut busy).unwrap();
        for (height, seconds) in [(20.0, 0.05), (0.0, 0.1), (-12.0, 0.15)] {
            aim(&mut renderer, vec3(0.0, height, 14.0), Vec3::ZERO);
            renderer.set_time(seconds);
            renderer.settle().unwrap();
        }
        assert_eq!(own_pipelines(&mut renderer)[warmed..], [""; 0], "{tier}");
    }
}

#[test]
fn two_hundred_small_polygons_take_a_few_megabytes() {
    let pools = lakes(200).replace("radius = 2\ncenter = [", "outline = [[-60, 9], [-70, 2], [");
    let mut renderer = renderer(&pools.replace("]\nlevel", "]]\nlevel"), 16, 16);
    renderer.settle().unwrap();
    let bytes = renderer.world().resource::<WaterStats>().latest().memory["water_maps"];
    assert_within("MB of charts", bytes as f32 / 1e6, 1.0..=40.0);
}
