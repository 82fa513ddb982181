//! The scene's suns and lamps, and their shadows.

mod shared;

use std::f32::consts::PI;

use bevy::ecs::system::SystemParam;
use bevy::math::DVec3;
use bevy::prelude::*;
use bevy::render::{Extract, RenderApp};

use self::shared::{Lamps, MOST_LAMPS, PlainLamp};
use crate::WaterSpace;
use crate::gpu::ShareExt;
use crate::view::{AddWaterSystems, Drawn, ExtractedWater, Prepare, WaterView};

#[derive(SystemParam)]
struct LightsSource<'w, 's> {
    lamps: Query<
        'w,
        's,
        (AnyOf<(&'static PointLight, &'static SpotLight)>, &'static GlobalTransform, &'static InheritedVisibility),
    >,
    suns: Query<'w, 's, (&'static DirectionalLight, &'static GlobalTransform, &'static InheritedVisibility)>,
    ambient: Option<Res<'w, GlobalAmbientLight>>,
}

#[derive(Resource, Default)]
pub(crate) struct Lights {
    /// In the game's own space and units.
    lamps: Vec<PlainLamp>,
    /// The ambient light, and each sun's light and direction.
    pub daylight: Vec<Vec3>,
    sun_count: usize,
}

impl LightsSource<'_, '_> {
    fn lights(&self) -> Lights {
        let lamps = self.lamps.iter().filter(|(.., shown)| shown.get()).filter_map(|((point, spot), place, _)| {
            let lamp = |color: Color, lumens: f32, range: f32, radius: f32| {
                let intensity = color.to_linear().to_vec3() * lumens / (4.0 * PI);
                PlainLamp { position: place.translation(), range, intensity, radius, axis: Vec3::ZERO, offset: 1.0 }
            };
            let spot = spot.map(|it| {
                let scale = (it.inner_angle.cos() - it.outer_angle.cos()).max(1e-4).recip();
                PlainLamp {
                    axis: place.back() * scale,
                    offset: -it.outer_angle.cos() * scale,
                    ..lamp(it.color, it.intensity, it.range, it.radius)
                }
            });
            spot.or(point.map(|it| lamp(it.color, it.intensity, it.range, it.radius)))
        });
        let suns = self.suns.iter().filter(|(.., shown)| shown.get());
        let sun_count = suns.clone().count();
        let suns = suns.flat_map(|(sun, place, _)| [sun.color.to_linear().to_vec3() * sun.illuminance, *place.back()]);
        let ambient = self.ambient.iter().map(|it| it.color.to_linear().to_vec3() * it.brightness);
        Lights { lamps: lamps.collect(), daylight: ambient.chain(suns).collect(), sun_count }
    }
}

impl Lights {
    pub fn has_lamps(&self) -> bool {
        !self.lamps.is_empty()
    }

    /// The lamps, measured in metres from `eye`, with the brightest there first.
    fn lamps_from(&self, eye: DVec3, space: WaterSpace) -> Vec<PlainLamp> {
        let (unit, placed) = (space.unit(), |lamp: &PlainLamp| (space.to_water(lamp.position) - eye).as_vec3());
        let in_metres = |it: &PlainLamp| PlainLamp {
            position: placed(it),
            range: it.range * unit,
            radius: it.radius * unit,
            intensity: it.intensity * unit * unit,
            ..*it
        };
        let mut lamps: Vec<PlainLamp> = self.lamps.iter().map(in_metres).collect();
        lamps.sort_by_key(|it| (it.position.length_squared() / it.intensity.max_element()).abs().to_bits());
        if lamps.len() > MOST_LAMPS {
            info_once!("On this tier {MOST_LAMPS} lamps light the water: those that are brightest at the camera");
        }
        lamps.truncate(MOST_LAMPS);
        lamps
    }
}

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED).extract_water(extract).prepare_water(Prepare::Shading, prepare);
    app.sub_app_mut(RenderApp).init_resource::<Lights>();
}

fn extract(_water: If<Res<ExtractedWater>>, source: Extract<LightsSource>, mut lights: ResMut<Lights>) {
    *lights = source.lights();
}

fn prepare(water: If<Res<ExtractedWater>>, lights: Res<Lights>, mut views: Query<&mut WaterView, With<Drawn>>) {
    for mut view in &mut views {
        view.found.has_rare_features |= lights.has_lamps() || lights.sun_count > 1;
        let mut block = Lamps { count: lights.lamps.len() as u32, ..default() };
        if !view.variant.has_compute {
            let lamps = lights.lamps_from(view.camera.pose.eye, water.space);
            block.plain[..lamps.len()].copy_from_slice(&lamps);
            block.count = lamps.len() as u32;
        }
        view.frame.write(&block);
    }
}
