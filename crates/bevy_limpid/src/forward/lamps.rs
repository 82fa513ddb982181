//! The scene's lights, as far as these tiers need them: a few lamps, and whether the daylight has changed.

use std::f32::consts::PI;

use bevy::ecs::system::SystemParam;
use bevy::math::DVec3;
use bevy::prelude::*;
use bevy::render::render_resource::ShaderType;

use crate::WaterSpace;

/// A view's water is lit by this many lamps: those that are brightest at its eye.
pub(crate) const MOST_LAMPS: usize = 8;

/// See `PlainLamp` in `bindings.wgsl`.
#[derive(ShaderType, Clone, Copy, Default)]
pub(crate) struct GpuLamp {
    position: Vec3,
    range: f32,
    intensity: Vec3,
    radius: f32,
    axis: Vec3,
    offset: f32,
}

#[derive(SystemParam)]
pub(crate) struct LightsSource<'w, 's> {
    lamps: Query<
        'w,
        's,
        (AnyOf<(&'static PointLight, &'static SpotLight)>, &'static GlobalTransform, &'static InheritedVisibility),
    >,
    suns: Query<'w, 's, (&'static DirectionalLight, &'static GlobalTransform, &'static InheritedVisibility)>,
    ambient: Option<Res<'w, GlobalAmbientLight>>,
}

pub(crate) struct Lights {
    /// In the game's own space and units.
    lamps: Vec<GpuLamp>,
    /// The ambient light, and each sun's light and direction.
    pub daylight: Vec<Vec3>,
    pub sun_count: usize,
}

impl LightsSource<'_, '_> {
    pub fn lights(&self) -> Lights {
        let lamps = self.lamps.iter().filter(|(.., shown)| shown.get()).filter_map(|((point, spot), place, _)| {
            let lamp = |color: Color, lumens: f32, range: f32, radius: f32| {
                let intensity = color.to_linear().to_vec3() * lumens / (4.0 * PI);
                GpuLamp { position: place.translation(), range, intensity, radius, axis: Vec3::ZERO, offset: 1.0 }
            };
            let spot = spot.map(|it| {
                let scale = (it.inner_angle.cos() - it.outer_angle.cos()).max(1e-4).recip();
                GpuLamp {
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

    /// In metres from `eye`, the brightest there first.
    pub fn lamps_from(&self, eye: DVec3, space: WaterSpace) -> Vec<GpuLamp> {
        let (unit, placed) = (space.unit(), |lamp: &GpuLamp| (space.to_water(lamp.position) - eye).as_vec3());
        let in_metres = |it: &GpuLamp| GpuLamp {
            position: placed(it),
            range: it.range * unit,
            radius: it.radius * unit,
            intensity: it.intensity * unit * unit,
            ..*it
        };
        let mut lamps: Vec<GpuLamp> = self.lamps.iter().map(in_metres).collect();
        lamps.sort_by_key(|it| (it.position.length_squared() / it.intensity.max_element()).abs().to_bits());
        if lamps.len() > MOST_LAMPS {
            info_once!("On this tier {MOST_LAMPS} lamps light the water: those that are brightest at the camera");
        }
        lamps.truncate(MOST_LAMPS);
        lamps
    }
}
