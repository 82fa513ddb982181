//! The dry volumes: spaces that the game keeps dry, such as the insides of boats.

mod seen;
mod shared;

use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::{Extract, RenderApp};
use limpid_core::Hull;

use self::seen::SeenDryPlace;
use self::shared::Dry;
use super::lists::ViewLists;
use super::lists::shared::{AFTER_LISTS, DRY_LIST};
use crate::gpu::{Gpu, ShareExt};
use crate::view::{AddWaterSystems, Drawn, ExtractedWater, Prepare, WaterView};
use crate::world::DryPlaces;

/// The hulls that are on the GPU, after the view's lists, each with the word at which its columns start.
#[derive(Component, Default)]
struct SentHulls(Vec<(Arc<Hull>, usize)>);

fn words_of(hull: &Arc<Hull>) -> usize {
    hull.columns().len().next_multiple_of(4)
}

impl SentHulls {
    fn start_of(&self, hull: &Arc<Hull>) -> Option<usize> {
        self.0.iter().find(|(held, _)| Arc::ptr_eq(held, hull)).map(|(_, start)| *start)
    }

    fn end(&self) -> usize {
        self.0.last().map_or(AFTER_LISTS, |(hull, start)| start + words_of(hull))
    }

    /// A hull is sent as it comes into view, and kept until there is no room left.
    fn send(&mut self, places: &[SeenDryPlace], lists: &mut ViewLists, view: &WaterView, gpu: &Gpu) {
        let hulls = || places.iter().map(|place| place.hull).filter(|hull| !hull.columns().is_empty());
        let new: usize = hulls().filter(|hull| self.start_of(hull).is_none()).map(words_of).sum();
        let mut room = lists.room();
        if self.end() + new > room {
            let needed: usize = hulls().map(words_of).sum();
            room = AFTER_LISTS + needed + needed / 2;
            self.0.clear();
        }
        let words = lists.reserve(room, view, &gpu.device);
        for hull in hulls() {
            if self.start_of(hull).is_none() && self.end() + words_of(hull) <= words.room() {
                let columns = hull.columns().iter().map(|&[low, high]| u32::from(low) | u32::from(high) << 16);
                words.write(&gpu.queue, self.end(), &columns.collect::<Vec<u32>>());
                self.0.push((hull.clone(), self.end()));
            }
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED)
        .keep_with::<Drawn, SentHulls>()
        .extract_water(extract)
        .prepare_water(Prepare::Fields, prepare);
    app.sub_app_mut(RenderApp).init_resource::<DryPlaces>();
}

fn extract(mut own: ResMut<DryPlaces>, places: Extract<Res<DryPlaces>>) {
    *own = DryPlaces::clone(&places);
}

fn prepare(
    (water, all): (If<Res<ExtractedWater>>, Res<DryPlaces>),
    mut views: Query<(&mut WaterView, &mut SentHulls, &mut ViewLists)>,
    gpu: Gpu,
) {
    for (mut view, mut hulls, mut lists) in &mut views {
        let places = SeenDryPlace::all(&view.camera, &water, &all);
        if places.is_empty() {
            continue;
        }
        hulls.send(&places, &mut lists, &view, &gpu);
        lists
            .set(DRY_LIST, SeenDryPlace::words(&places, &view.camera, |hull| hulls.start_of(hull).unwrap_or(0) as u32));
        view.variant = view.variant.with_optional(true);
        // Only the desktop path has the mask that tells a shaft's window from the surface.
        view.found.has_shaft = view.variant.has_compute && places.iter().any(|place| place.hull.columns().is_empty());
        view.frame.write(&Dry { count: places.len() as u32 });
    }
}
