//! The reflection probes that a view's water uses.

use bevy::ecs::system::SystemParam;
use bevy::light::{GeneratedEnvironmentMapLight, ParallaxCorrection};
use bevy::math::{DAffine3, DVec3};
use bevy::prelude::*;

use super::setting::SkyCube;
use super::shared::{MOST_PROBES, Probe, Probes};
use crate::WaterSpace;

#[derive(Clone, Copy)]
pub(super) struct ReflectionProbe {
    pub cube: SkyCube,
    pub transform: GlobalTransform,
    pub falloff: Vec3,
    /// Half the size of what it shows, in its own units. Zero where that is far away.
    pub walls: Vec3,
}

#[derive(SystemParam)]
pub(super) struct ProbeSearch<'w, 's> {
    probes: Query<
        'w,
        's,
        (
            &'static LightProbe,
            &'static GlobalTransform,
            &'static InheritedVisibility,
            &'static EnvironmentMapLight,
            Option<&'static GeneratedEnvironmentMapLight>,
            Option<&'static ParallaxCorrection>,
        ),
    >,
}

impl ProbeSearch<'_, '_> {
    /// The probes nearest to `eye` that reach the water between two heights, the largest first.
    pub fn near(&self, eye: Vec3, lowest: f32, highest: f32) -> Vec<ReflectionProbe> {
        let reaches_water = |transform: &GlobalTransform| {
            let half_height = 0.5 * transform.affine().matrix3.row(1).abs().element_sum();
            (lowest - half_height..=highest + half_height).contains(&transform.translation().y)
        };
        let usable = self.probes.iter().filter(|(_, place, visible, ..)| {
            visible.get() && reaches_water(place) && place.affine().inverse().is_finite()
        });
        let mut probes: Vec<ReflectionProbe> = usable
            .map(|(probe, &transform, _, map, generated, parallax)| ReflectionProbe {
                cube: SkyCube {
                    image: generated.map_or(map.specular_map.id(), |it| it.environment_map.id()),
                    luminance: map.intensity,
                    rotation: transform.rotation() * map.rotation,
                },
                transform,
                falloff: probe.falloff,
                walls: match parallax {
                    Some(ParallaxCorrection::Auto) => Vec3::splat(0.5),
                    Some(&ParallaxCorrection::Custom(walls)) => walls,
                    _ => Vec3::ZERO,
                },
            })
            .collect();
        let gap = |probe: &ReflectionProbe| {
            probe.transform.translation().distance(eye) - 0.5 * probe.transform.scale().length()
        };
        probes.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        if probes.len() > MOST_PROBES {
            info_once!("The water reflects {MOST_PROBES} reflection probes, as Bevy's materials do: the nearest");
        }
        probes.truncate(MOST_PROBES);
        probes.sort_by(|a, b| b.transform.scale().length().total_cmp(&a.transform.scale().length()));
        probes
    }
}

impl Probes {
    pub(super) fn new(probes: &[ReflectionProbe], eye: DVec3, space: WaterSpace) -> Self {
        let mut block = Self { count: probes.len() as u32, ..default() };
        for (row, probe) in block.list.iter_mut().zip(probes) {
            let eye_from_box =
                DAffine3::from_translation(-eye) * space.water_from_world() * probe.transform.affine().as_daffine3();
            let (box_from_eye, centre) =
                (eye_from_box.inverse().as_affine3a().into(), eye_from_box.translation.as_vec3());
            *row = Probe { box_from_eye, falloff: probe.falloff, walls: probe.walls, centre };
        }
        block
    }
}
