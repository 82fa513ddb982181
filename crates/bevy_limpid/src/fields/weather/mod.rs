//! The weather in the render world: its wind, cloud and mist.

mod shared;
mod spray;

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::render::{Extract, RenderApp};

use self::shared::{CLOUD_TILE, Cloud, MIST_TILE, MOST_GUSTS, Mist, Wind};
use crate::gpu::ShareExt;
use crate::view::{AddWaterSystems, Drawn, ExtractedWater, Prepare, Viewpoint, WaterView};
use crate::world::{Breeze, CloudLight};
use crate::{Conditions, Ocean};

/// Cloud moves this much faster than the wind below. Set by eye.
const CLOUD_SPEED: f64 = 1.6;
/// The mist's velocity, m/s. It is fixed: one that followed the wind would make the wisps race when the wind changed.
const MIST_DRIFT: DVec2 = DVec2::new(0.35, 0.15);

#[derive(Resource, Default)]
pub(crate) struct Air {
    pub breeze: Breeze,
    pub conditions: Conditions,
    clouds: CloudLight,
    has_ocean: bool,
}

impl Air {
    pub fn has_clouds(&self) -> bool {
        self.clouds.radiance.is_some()
    }

    pub fn is_raining(&self) -> bool {
        self.conditions.raindrops_per_square_metre_second() > 0.1
    }

    pub fn has_mist(&self) -> bool {
        self.haze().is_some()
    }

    /// What hides the distance: the mist, the rain, and the spray of a storm at sea.
    fn haze(&self) -> Option<limpid_core::Mist> {
        spray::with_spray(self.conditions.mist(), self.conditions.wind_velocity().length() * f32::from(self.has_ocean))
    }

    fn wind(&self, Viewpoint { anchor, eye, .. }: &Viewpoint, seconds: f64) -> Wind {
        let (Self { breeze, conditions, .. }, anchor) = (self, *anchor);
        let mut wind = Wind { velocity: conditions.wind_velocity(), ..default() };
        // Near the least wind that raises ripples, a lull leaves the water glassy. Set by eye.
        let contrast = 1.0.lerp(0.25, ((conditions.wind_velocity().length() - 2.5) / 8.0).clamp(0.0, 1.0).sqrt());
        for (row, (per_metre, place)) in wind.readings.iter_mut().zip(breeze.readings(anchor, seconds)) {
            *row = place.extend(per_metre).as_vec3().extend((contrast * breeze.gustiness()).min(0.97));
        }
        let placed = |(position, radius, strength): (DVec2, f32, f32)| {
            (position - anchor).as_vec2().extend(radius).extend(strength)
        };
        let mut gusts: Vec<Vec4> = breeze.gusts(seconds).map(placed).filter(|gust| gust.w > 0.0).collect();
        gusts.sort_by_cached_key(|gust| (gust.xy().distance(eye.xz().as_vec2()) / gust.z).to_bits());
        if gusts.len() > MOST_GUSTS {
            info_once!("A view draws {MOST_GUSTS} local gusts. The smallest on screen are left out");
        }
        for (row, gust) in wind.gusts.iter_mut().zip(gusts) {
            *row = gust;
            wind.gust_count += 1;
        }
        wind
    }

    fn cloud(&self, anchor: DVec2, seconds: f64) -> Cloud {
        let Self { breeze, conditions, clouds, .. } = self;
        Cloud {
            radiance: clouds.radiance.unwrap_or_default(),
            cover: if self.has_clouds() { conditions.cloud_cover() } else { 0.0 },
            ambient: clouds.ambient,
            sunlight: conditions.sunlight(),
            toward_sun: clouds.toward_sun,
            anchor: ((anchor - CLOUD_SPEED * breeze.drift(seconds)) / CLOUD_TILE).fract_gl().as_vec2(),
        }
    }

    fn mist(&self, anchor: DVec2, seconds: f64) -> Mist {
        let mist = self.haze();
        Mist {
            density: mist.map_or(0.0, |mist| mist.density()),
            height: mist.unwrap_or_default().height,
            drift: ((anchor - MIST_DRIFT * seconds) / MIST_TILE).fract_gl().as_vec2(),
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED)
        .extract_water(extract)
        .prepare_water(Prepare::Find, find_mist)
        .prepare_water(Prepare::Fields, prepare);
    app.sub_app_mut(RenderApp).init_resource::<Air>();
}

fn extract(
    mut air: ResMut<Air>,
    source: Extract<(Res<Breeze>, Res<Conditions>, Res<CloudLight>)>,
    oceans: Extract<Query<(), With<Ocean>>>,
) {
    *air = Air { breeze: source.0.clone(), conditions: *source.1, clouds: *source.2, has_ocean: !oceans.is_empty() };
}

/// Mist shows even where no water does.
fn find_mist(air: Res<Air>, mut views: Query<&mut WaterView>) {
    views.iter_mut().for_each(|mut view| view.found.has_work |= air.has_mist());
}

fn prepare(water: If<Res<ExtractedWater>>, air: Res<Air>, mut views: Query<&mut WaterView, With<Drawn>>) {
    for mut view in &mut views {
        let (wind, anchor) = (air.wind(&view.camera.viewpoint, water.seconds), view.camera.viewpoint.anchor);
        view.found.has_rare_features |= wind.gust_count > 0 || air.has_mist();
        view.frame.write(&wind);
        view.frame.write(&air.cloud(anchor, water.seconds));
        view.frame.write(&air.mist(anchor, water.seconds));
    }
}
