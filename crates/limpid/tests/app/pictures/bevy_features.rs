//! The water among Bevy's own features.

use bevy::anti_alias::taa::TemporalAntiAliasing;
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{MainPassResolutionOverride, RenderTarget, Viewport};
use bevy::core_pipeline::oit::OrderIndependentTransparencySettings;
use bevy::core_pipeline::prepass::{DeferredPrepass, DepthPrepass, MotionVectorPrepass, NormalPrepass};
use bevy::light::cluster::ClusterConfig;
use bevy::light::{FogVolume, ShadowFilteringMethod, Skybox, VolumetricFog, VolumetricLight};
use bevy::pbr::{DefaultOpaqueRendererMethod, ScreenSpaceAmbientOcclusion, ScreenSpaceReflections};
use bevy::post_process::dof::DepthOfField;
use bevy::post_process::motion_blur::MotionBlur;
use bevy::render::RenderApp;
use bevy::render::render_resource::TextureFormat;
use bevy::render::renderer::RenderDevice;
use bevy::render::sync_world::RenderEntity;
use bevy_limpid::prelude::*;

use super::*;

#[test]
fn a_bare_camera_and_a_default_ocean_draw() {
    let mut renderer =
        Renderer::without_water(&scene(EVEN_SKY), size(64, 36), |app| _ = app.add_plugins(LimpidPlugins)).unwrap();
    let target = renderer.camera_mut().get::<RenderTarget>().unwrap().clone();
    renderer.camera_mut().get_mut::<Camera>().unwrap().is_active = false;
    let world = renderer.world_mut();
    world.insert_resource(ClearColor::default());
    world.insert_resource(GlobalAmbientLight::default());
    world.spawn((Camera3d::default(), target, Transform::from_xyz(0.0, 3.0, 0.0)));
    world.spawn(Ocean::default());
    let picture = renderer.picture().unwrap();
    let (sky, sea) = (picture.get_pixel(32, 2).0, picture.get_pixel(32, 33).0);
    assert!(sea[2] > 0 && sea[2] < sky[2], "the sea is {sea:?} and the sky {sky:?}");
}

#[test]
fn every_kind_of_antialiasing_shows_the_same_sea() {
    let under = |antialiasing: &str| {
        let text = format!(
            "camera.antialiasing = '{antialiasing}'\nsun.azimuth_deg = 120\n[[water]]\n[[object]]\nsize = [1, 8, 1]"
        );
        radiance(&mut renderer(&text, 160, 96)).shrunk(8)
    };
    let plain = under("none");
    for antialiasing in ["msaa4", "taa"] {
        assert_within(&format!("difference with {antialiasing}"), plain.difference(&under(antialiasing)), 0.0..=0.02);
    }
}

#[test]
fn each_half_of_a_split_screen_matches_that_camera_alone() {
    let text = format!("{EVEN_SKY}camera.antialiasing = 'none'\nweather.beaufort = 5\n[[water]]");
    let poses = [(vec3(0.0, 4.0, 0.0), vec3(9.0, 0.0, 3.0)), (vec3(2000.0, -4.0, 0.0), vec3(2000.0, 0.0, 9.0))];
    let mut single = renderer(&text, 64, 64);
    let alone = poses.map(|(from, at)| {
        aim(&mut single, from, at);
        radiance(&mut single)
    });

    let mut split = renderer(&text, 128, 64);
    let half = |x| Some(Viewport { physical_position: uvec2(x, 0), physical_size: uvec2(64, 64), ..default() });
    aim(&mut split, poses[0].0, poses[0].1);
    split.settle().unwrap();
    split.advance_to(0.0);
    let exposure = split.radiance_exposure();
    let mut first = split.camera_mut();
    first.get_mut::<Camera>().unwrap().viewport = half(0);
    let shared =
        (first.get::<RenderTarget>().unwrap().clone(), first.get::<Skybox>().unwrap().clone(), exposure, Msaa::Off);
    let pose = Transform::from_translation(poses[1].0).looking_at(poses[1].1, Vec3::Y);
    first.get_mut::<Camera>().unwrap().clear_color = ClearColorConfig::None;
    let camera = Camera { order: -1, viewport: half(64), ..default() };
    split.world_mut().spawn((
        Camera3d::default(),
        camera,
        shared,
        pose,
        bevy::core_pipeline::tonemapping::Tonemapping::None,
    ));
    split.draw().unwrap();
    let both = radiance(&mut split);
    for (index, alone) in (0..).zip(&alone) {
        assert_within("difference", alone.difference(&both.crop(64 * index, 0, 64, 64)), 0.0..=0.002);
    }
}

#[test]
fn removing_the_ocean_frees_its_memory() {
    let mut renderer = renderer(&format!("{EVEN_SKY}[[water]]"), 32, 32);
    renderer.settle().unwrap();
    let mut cycle = || {
        let world = renderer.world_mut();
        let ocean = world.query_filtered::<Entity, With<Ocean>>().single(world).unwrap();
        world.despawn(ocean);
        (0..3).for_each(|_| renderer.draw().unwrap());
        assert_eq!(renderer.world().resource::<WaterStats>().latest().gpu_bytes, 0);
        let counters = renderer.world().resource::<RenderDevice>().wgpu_device().get_internal_counters().hal;
        renderer.world_mut().spawn(Ocean::default());
        renderer.draw().unwrap();
        [
            counters.texture_memory.read(),
            counters.buffer_memory.read(),
            counters.texture_views.read(),
            counters.buffers.read(),
        ]
    };
    let first = cycle();
    let last = (0..6).map(|_| cycle()).last().unwrap();
    assert!(
        first[0] > 0 && first.iter().zip(last).all(|(first, last)| last <= first + first / 100),
        "{first:?}, then {last:?}"
    );
}

/// Shallows with something of every kind in them.
const BUSY: &str = "camera.antialiasing = 'none'\nsun.azimuth_deg = 140\nweather.beaufort = 2\n[[water]]\noptics.jerlov = 'IB'\n\
    [[object]]\nsize = [200, 1, 200]\nposition = [0, -3.5, 0]\n\
    [[object]]\nshape = 'cylinder'\nsize = [0.5, 6, 0.5]\nposition = [-1, 0, -6]\ncolor = [0.6, 0.05, 0.03]\n\
    [[object]]\nposition = [1.5, 0, -5]\ncolor = [0.1, 0.6, 0.1]\nopacity = 0.5\n\
    [[light]]\nposition = [0, -1, -3]\nlumens = 1e5";

type SetUp = (&'static str, fn(&mut EntityWorldMut));

/// Bevy's fog ignores exposure, and radiance is drawn five stops down.
fn thin_fog() -> DistanceFog {
    DistanceFog {
        color: LinearRgba::rgb(0.01, 0.01, 0.01).into(),
        falloff: FogFalloff::from_visibility(400.0),
        ..default()
    }
}

const SET_UPS: [SetUp; 13] = [
    ("msaa", |camera| _ = camera.insert(Msaa::Sample4)),
    ("msaa with prepasses", |camera| {
        _ = camera.insert((Msaa::Sample4, DepthPrepass, NormalPrepass, MotionVectorPrepass))
    }),
    ("taa and ssao", |camera| {
        _ = camera.insert((TemporalAntiAliasing::default(), ScreenSpaceAmbientOcclusion::default()))
    }),
    ("deferred", |camera| _ = camera.insert((DepthPrepass, DeferredPrepass))),
    ("deferred, taa and bevy's reflections", |camera| {
        _ = camera.insert((TemporalAntiAliasing::default(), ScreenSpaceReflections::default()))
    }),
    ("distance fog", |camera| _ = camera.insert(thin_fog())),
    ("volumetric fog", |camera| _ = camera.insert(VolumetricFog { ambient_intensity: 0.0, ..default() })),
    ("depth of field", |camera| {
        _ = camera.insert(DepthOfField { focal_distance: 6.0, aperture_f_stops: 0.2, ..default() })
    }),
    ("motion blur", |camera| _ = camera.insert(MotionBlur::default())),
    ("order-independent transparency", |camera| _ = camera.insert(OrderIndependentTransparencySettings::default())),
    ("planar, msaa and fog", |camera| {
        let quality = WaterQuality { reflections: Reflections::Planar { resolution: 0.5, layers: None }, ..default() };
        camera.insert((quality, Msaa::Sample4, thin_fog()));
    }),
    ("temporal shadows", |camera| _ = camera.insert(ShadowFilteringMethod::Temporal)),
    ("one cluster", |camera| _ = camera.insert(ClusterConfig::Single)),
];

/// With `LIMPID_TEST_PICTURES` set to a folder, it saves each picture there to be looked at.
#[test]
fn bevys_features_work_from_above_at_the_waterline_and_from_below() {
    let folder = std::env::var_os("LIMPID_TEST_PICTURES").map(std::path::PathBuf::from);
    let scale = if folder.is_some() { 4 } else { 1 };
    let waterline = surface_of(BUSY, 0.0).height(DVec2::ZERO);
    let draw = |(name, set_up): SetUp| {
        let mut renderer = renderer(BUSY, 96 * scale, 56 * scale);
        if name.starts_with("deferred") {
            renderer.world_mut().insert_resource(DefaultOpaqueRendererMethod::deferred());
        }
        if name.starts_with("volumetric") {
            let world = renderer.world_mut();
            let sun = world.query_filtered::<Entity, With<DirectionalLight>>().single(world).unwrap();
            world.entity_mut(sun).insert(VolumetricLight);
            world.spawn((
                FogVolume { density_factor: 0.01, ..default() },
                Transform::from_xyz(0.0, 2.0, -6.0).with_scale(vec3(9.0, 3.0, 9.0)),
            ));
        }
        set_up(&mut renderer.camera_mut());
        [2.5, waterline, -1.8].map(|height| {
            aim(&mut renderer, Vec3::Y * height, vec3(0.0, 0.0, -6.0));
            if let Some(folder) = &folder {
                renderer.picture().unwrap().save(folder.join(format!("{name} {height:.0}.png"))).unwrap();
            }
            radiance(&mut renderer).shrunk(8 * scale)
        })
    };
    let plain = draw(("plain", |_| {}));
    for set_up in SET_UPS {
        let differences = plain.iter().zip(draw(set_up)).map(|(plain, picture)| plain.difference(&picture));
        assert_within(set_up.0, differences.fold(0.0, f32::max), 0.0..=0.15);
    }
}

#[test]
fn a_rolled_camera_sees_the_same_picture_turned() {
    let mut renderer = renderer(BUSY, 144, 144);
    for height in [2.5, surface_of(BUSY, 0.0).height(DVec2::ZERO), -1.8] {
        aim(&mut renderer, Vec3::Y * height, vec3(0.0, 0.0, -6.0));
        let upright = radiance(&mut renderer).shrunk(12);
        renderer.camera_mut().get_mut::<Transform>().unwrap().rotate_local_z(std::f32::consts::FRAC_PI_2);
        let turned_back = Picture(image::imageops::rotate270(&radiance(&mut renderer).0)).shrunk(12);
        assert_within(&format!("difference from {height} m"), upright.difference(&turned_back), 0.0..=0.02);
    }
}

#[test]
fn a_smaller_main_pass_or_viewport_shows_the_same_picture() {
    // Bevy's atmosphere ignores the override, so this has a plain sky.
    let text = format!(
        "{EVEN_SKY}{}",
        BUSY.split("[[light]]").next().unwrap().replace("sun.azimuth_deg = 140", "sun.illuminance = 5000")
    );
    let (mut small, mut large) = (renderer(&text, 48, 48), renderer(&text, 96, 96));
    for height in [2.5, -1.8] {
        aim(&mut small, Vec3::Y * height, vec3(0.0, 0.0, -6.0));
        aim(&mut large, Vec3::Y * height, vec3(0.0, 0.0, -6.0));
        let expected = radiance(&mut small);
        large.settle().unwrap();
        large.advance_to(0.0);
        // As an upscaler would, this sets the override in the render world.
        let camera = large.camera_mut().get::<RenderEntity>().unwrap().id();
        large
            .app_mut()
            .sub_app_mut(RenderApp)
            .world_mut()
            .entity_mut(camera)
            .insert(MainPassResolutionOverride(UVec2::splat(48)));
        assert_within(
            "difference with an override",
            expected.difference(&radiance(&mut large).crop(0, 0, 48, 48)),
            0.0..=0.03,
        );
        large.app_mut().sub_app_mut(RenderApp).world_mut().entity_mut(camera).remove::<MainPassResolutionOverride>();

        for side in [1, 48] {
            let viewport =
                Viewport { physical_position: uvec2(40, 20), physical_size: UVec2::splat(side), ..default() };
            large.camera_mut().get_mut::<Camera>().unwrap().viewport = Some(viewport);
            large.draw().unwrap();
        }
        assert_within(
            "difference in a viewport",
            expected.difference(&radiance(&mut large).crop(40, 20, 48, 48)),
            0.0..=0.02,
        );
        large.camera_mut().get_mut::<Camera>().unwrap().viewport = None;
    }
}

#[test]
fn layers_hide_the_water_from_a_camera_and_things_from_its_mirror() {
    let post = "[[object]]\nsize = [1, 4, 1]\nposition = [0, 2, 0]\nemissive = [9e4, 0, 0]";
    let view = "camera = { position = [0, 3, 9], look_at = [0, -2, 0], fov_deg = 3 }\nweather.beaufort = 0\n";
    let mut renderer = renderer(&format!("{EVEN_SKY}{view}[[water]]\n{post}"), 16, 16);
    let mut red_with = |layers| {
        renderer
            .camera_mut()
            .insert(WaterQuality { reflections: Reflections::Planar { resolution: 1.0, layers }, ..default() });
        radiance(&mut renderer).mean().x
    };
    assert!(red_with(None) > 20.0 * red_with(Some(RenderLayers::layer(1))));
    renderer.camera_mut().insert(RenderLayers::layer(1));
    assert_eq!(radiance(&mut renderer).mean().y.round(), SKY);
}

#[test]
fn a_change_of_setting_shows_within_two_frames() {
    let mut renderer = renderer(BUSY, 64, 40);
    aim(&mut renderer, Vec3::Y * 2.5, vec3(0.0, 0.0, -6.0));
    let changes: [fn(&mut World); 4] = [
        |world| world.query::<&mut WaterQuality>().single_mut(world).unwrap().caustics ^= true,
        |world| world.query::<&mut Ocean>().single_mut(world).unwrap().optics.absorption *= 3.0,
        |world| world.resource_mut::<Weather>().mist = Some(Mist { visibility: 20.0, height: 2.0 }),
        |world| world.query::<&mut WaterQuality>().single_mut(world).unwrap().reflections = Reflections::Sky,
    ];
    for change in changes {
        let before = radiance(&mut renderer);
        change(renderer.world_mut());
        renderer.advance_to(0.0);
        let next = radiance(&mut renderer);
        renderer.set_time(0.0);
        let settled = radiance(&mut renderer);
        assert_within("the share still to come", settled.difference(&next) / settled.difference(&before), 0.0..=0.1);
    }
}

#[test]
fn cameras_and_their_mirrors_come_and_go() {
    let mut renderer = renderer(&format!("{EVEN_SKY}[[water]]"), 32, 32);
    renderer.settle().unwrap();
    renderer.draw().unwrap();
    let bytes = |renderer: &Renderer| renderer.world().resource::<WaterStats>().latest().gpu_bytes;
    let alone = bytes(&renderer);
    for height in [3.0, -3.0, 0.0] {
        let world = renderer.world_mut();
        let target =
            RenderTarget::from(world.add_asset(Image::new_target_texture(40, 24, TextureFormat::Rgba8UnormSrgb, None)));
        let quality = WaterQuality { reflections: Reflections::PLANAR, ..default() };
        let camera = world.spawn((Camera3d::default(), target, quality, Transform::from_xyz(0.0, height, 0.0))).id();
        (0..3).for_each(|_| renderer.draw().unwrap());
        assert!(bytes(&renderer) > alone);
        renderer.world_mut().despawn(camera);
        (0..2).for_each(|_| renderer.draw().unwrap());
        assert_eq!(bytes(&renderer), alone);
        let world = renderer.world_mut();
        assert_eq!(world.query::<&Camera>().iter(world).count(), 1);
    }
}

#[test]
fn taa_follows_the_foam_and_leaves_no_trail() {
    let view = |antialiasing: &str| {
        format!(
            "{EVEN_SKY}camera = {{ position = [0, 22, 14], look_at = [0, 0, 0], antialiasing = '{antialiasing}' }}\nweather.beaufort = 10\n\
             quality.reflections = 'sky'\n[[water]]\n[[object]]\nposition = [-5, 12, 7]\nvelocity = [5, 0, 0]\nemissive = [2000, 0, 0]"
        )
    };
    let mut moving = renderer(&view("taa"), 160, 96);
    moving.settle().unwrap();
    let frames = (1..=60).map(|frame| {
        moving.advance_to(f64::from(frame) / 60.0);
        radiance(&mut moving)
    });
    let last = frames.last().unwrap();
    let mut still = renderer(&view("none"), 480, 288);
    still.set_time(1.0);
    let still = radiance(&mut still).shrunk(3);
    assert_within("contrast kept", deviation(last.greens()) / deviation(still.greens()), 0.8..=1.1);
    let reddened = |picture: &Picture| picture.marked(|pixel| pixel.x > pixel.y + 60.0);
    assert_within("trail in pixels", farthest(&reddened(&last), &reddened(&still)), 0.0..=2.0);
}
