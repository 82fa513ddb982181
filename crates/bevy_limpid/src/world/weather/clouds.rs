//! The layer of cloud, and what it does to the light.

use std::f32::consts::PI;

use bevy::light::light_consts::lux;
use bevy::prelude::*;

use super::Conditions;

/// Put it on the sun for a layer of cloud that follows the [`Weather`](crate::Weather).
///
/// The cloud is drawn over every 3D camera's sky, and the water reflects it. Limpid then sets this light's
/// `illuminance`, and adds the cloud's light to the `GlobalAmbientLight`. A game with its own clouds leaves it out.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_limpid::weather::clouds"]
#[require(DirectionalLight)]
pub struct CloudLayer {
    /// The sun's illuminance with no cloud, lux.
    pub clear_illuminance: f32,
}

impl Default for CloudLayer {
    fn default() -> Self {
        Self { clear_illuminance: lux::RAW_SUNLIGHT }
    }
}

/// What the cloud is lit by. It is saved, so that the cloud's light is not added twice to a saved ambient light.
#[derive(Resource, Clone, Copy, Default, PartialEq, Reflect)]
#[reflect(Resource, Default)]
#[type_path = "bevy_limpid::weather::clouds"]
pub(crate) struct CloudLight {
    /// The cloud's mean radiance, cd/m². `None` where no cloud is drawn.
    pub radiance: Option<Vec3>,
    pub toward_sun: Vec3,
    /// What was last added to the ambient light, cd/m².
    pub ambient: Vec3,
}

/// The optical depth of clear air straight up, in red, green and blue.
const AIR_DEPTH: Vec3 = vec3(0.06, 0.13, 0.27);
/// Overcast light is cooler than the sun's: about 6,800 K.
const OVERCAST_TINT: Vec3 = vec3(0.92, 1.0, 1.13);
/// Ambient light comes from below too, where there is no cloud. Set by eye.
const AMBIENT_SHARE: f32 = 0.7;

impl CloudLayer {
    /// The mean radiance of the cloud under a white sun whose direction has this y, cd/m².
    pub fn radiance(&self, conditions: &Conditions, sun_height: f32) -> Vec3 {
        // Cloud stands high enough to be lit a little after sunset.
        let height = (sun_height + 0.08).max(0.0);
        let reddened = (-AIR_DEPTH * 0.6 / (height + 0.02)).exp();
        // Thick cloud mixes the sun's light with the blue sky's.
        let color = (OVERCAST_TINT * reddened.y).lerp(reddened, 0.04 + 0.96 * conditions.sunlight());
        color * self.clear_illuminance.max(0.0) * conditions.cloud_light() * height.min(1.0) / PI
    }
}

pub(super) fn light_clouds(
    mut suns: Query<(Entity, &CloudLayer, &mut DirectionalLight)>,
    transforms: TransformHelper,
    conditions: Res<Conditions>,
    ambient: Option<ResMut<GlobalAmbientLight>>,
    mut light: ResMut<CloudLight>,
) {
    let (mut next, mut sum, mut brightest) = (CloudLight::default(), Vec3::ZERO, 0.0);
    for (entity, layer, mut sun) in suns.iter_mut().filter(|(_, layer, _)| layer.clear_illuminance.is_finite()) {
        let illuminance = layer.clear_illuminance * conditions.sunlight();
        sun.reborrow().map_unchanged(|sun| &mut sun.illuminance).set_if_neq(illuminance);
        let Ok(place) = transforms.compute_global_transform(entity) else { continue };
        let toward_sun = place.affine().matrix3.z_axis.normalize_or(Vec3A::Y).into();
        let radiance = layer.radiance(&conditions, Vec3::dot(toward_sun, Vec3::Y)) * sun.color.to_linear().to_vec3();
        if radiance.y >= brightest {
            (brightest, next.toward_sun) = (radiance.y, toward_sun);
        }
        sum += radiance;
        next.radiance = Some(sum).filter(|_| conditions.cloud_cover() > 0.0);
    }
    next.ambient = AMBIENT_SHARE * sum * conditions.cloud_cover().powi(2);
    if let Some(mut ambient) = ambient.filter(|_| next.ambient != light.ambient) {
        let games_own = (ambient.color.to_linear().to_vec3() * ambient.brightness - light.ambient).max(Vec3::ZERO);
        let total = games_own + next.ambient;
        ambient.brightness = total.max_element();
        ambient.color = LinearRgba::from_vec3(total / ambient.brightness.max(f32::MIN_POSITIVE)).into();
    }
    light.set_if_neq(next);
}
