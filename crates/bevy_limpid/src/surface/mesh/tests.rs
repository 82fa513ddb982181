use bevy::math::{DMat4, DVec2, DVec3};
use bevy::prelude::*;
use limpid_core::{Body, Sea, SeaState, Wind};

use super::lod::{Extent, MOST_PATCHES, Patch, Unevenness, select};
use crate::view::Viewpoint;

fn ocean(force: f32) -> Extent {
    let sea = Sea::new(1, SeaState { wind: Wind::beaufort(force), ..default() }).unwrap();
    Extent::new(&Body::open_sea(0.0), sea.reach(0.0) as f32, 0.0, DVec2::ZERO)
}

fn viewpoint(eye: DVec3, forward: DVec3, up: DVec3, fov_deg: f64) -> Viewpoint {
    let lens = DMat4::perspective_infinite_reverse_rh(fov_deg.to_radians(), 16.0 / 9.0, 0.1);
    Viewpoint {
        eye,
        mesh_centre: eye,
        clip_from_eye: lens * DMat4::look_to_rh(DVec3::ZERO, forward.normalize(), up),
        pixel: 2.0 / (lens.y_axis.y * 1080.0),
        is_orthographic: false,
        anchor: DVec2::new(6400.0, -128.0),
    }
}

fn patches(force: f32, eye: DVec3, forward: DVec3, fov_deg: f64) -> Vec<Patch> {
    let sea = Sea::new(1, SeaState { wind: Wind::beaufort(force), ..default() }).unwrap();
    let view = viewpoint(eye, forward, DVec3::Y, fov_deg);
    let waves = Unevenness {
        statistics: &sea.statistics(0.0),
        gains: (Vec4::ONE, 0.0),
        trochoids: &[],
        surf_variance: 0.0,
        running_cell: None,
        ripples: default(),
    };
    select(&view, &waves, &[ocean(force)], 1.0)
}

#[test]
fn rougher_water_gets_more_patches_and_the_sky_none() {
    let count = |force, forward| patches(force, DVec3::Y * 20.0, forward, 45.0).len();
    assert!(count(0.0, DVec3::X) * 2 < count(8.0, DVec3::X));
    assert_eq!(count(5.0, DVec3::new(1.0, 2.0, 0.0)), 0);
}

#[test]
fn the_horizon_is_found_at_any_pitch_and_roll() {
    let rows = |forward, up| viewpoint(DVec3::Y, forward, up, 90.0).rows_above_horizon();
    assert!((rows(DVec3::new(2.0, -1.0, 0.0), DVec3::Y) - 0.25).abs() < 1e-9);
    assert!((rows(DVec3::X, DVec3::new(0.0, 16.0, 4.5)) - 0.25).abs() < 1e-9);
    assert_eq!([rows(DVec3::X, DVec3::NEG_Y), rows(DVec3::NEG_Y, DVec3::X)], [0.0; 2]);
}

/// Where two levels meet, the finer must have finished its morph and the coarser not begun its own.
#[test]
fn neighbours_agree_on_their_shared_corners() {
    for (force, height, fov_deg) in [(0.0, 1.0, 90.0), (4.0, 2.0, 45.0), (12.0, 20.0, 45.0), (4.0, 30.0, 2.0)] {
        let eye = DVec3::new(13.0, height, -7.0);
        let patches = patches(force, eye, DVec3::new(1.0, -0.02, 0.3), fov_deg);
        assert!((1..=MOST_PATCHES + 4).contains(&patches.len()));
        let clearance = ocean(force).clearance(eye) as f32;
        let morphed_cell = |patch: &Patch, at: Vec2| {
            let distance = (at - eye.xz().as_vec2()).extend(clearance).length();
            patch.cell * (1.0 + f32::inverse_lerp(patch.morph[0], patch.morph[1], distance).clamp(0.0, 1.0))
        };
        let bounds =
            |patch: &Patch| Rect::from_corners(patch.corner.into(), Vec2::from(patch.corner) + 8.0 * patch.cell);
        for (patch, other) in patches.iter().flat_map(|patch| patches.iter().map(move |other| (patch, other))) {
            for corner in [bounds(patch).min, bounds(patch).max].into_iter().filter(|at| bounds(other).contains(*at)) {
                let ratio = morphed_cell(patch, corner) / morphed_cell(other, corner);
                assert!((ratio - 1.0).abs() < 1e-3, "{patch:?} and {other:?}");
            }
        }
    }
}
