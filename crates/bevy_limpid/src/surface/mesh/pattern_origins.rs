//! Two recent positions of the eye, round which `surface/faces.wgsl` lays out its pattern. They fade in and out in
//! turn, and each jumps to the eye when its weight is zero.

use std::f64::consts::PI;

use bevy::math::DVec3;
use bevy::prelude::*;

/// Each origin stays in place for this long, s.
const LIFE: f64 = 2.0;
/// One that is left this far behind, m, as by a cut or while the clock is paused, jumps to the eye at once.
const FARTHEST: f64 = 80.0;

#[derive(Default)]
pub(super) struct PatternOrigins([Option<(f64, DVec3)>; 2]);

impl PatternOrigins {
    /// Each place measured from `origin`, with weights whose squares add up to 1.
    pub fn update(&mut self, eye: DVec3, seconds: f64, origin: DVec3) -> [Vec4; 2] {
        [0, 1].map(|index| {
            let cycles = seconds / LIFE + 0.25 + 0.5 * index as f64;
            let held = &mut self.0[index];
            held.take_if(|(cycle, place)| *cycle != cycles.floor() || place.distance(eye) > FARTHEST);
            let (_, place) = *held.get_or_insert((cycles.floor(), eye));
            (place - origin).extend((PI * cycles).sin().abs()).as_vec4()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_keeps_up_with_a_boat_and_moves_only_while_it_has_no_weight() {
        let (mut origins, eye_at) = (PatternOrigins::default(), |seconds: f64| DVec3::new(20.0 * seconds, 3.0, 0.0));
        let mut last = origins.update(eye_at(0.0), 0.0, DVec3::ZERO);
        for seconds in (1..600).map(|frame| f64::from(frame) / 60.0) {
            let now = origins.update(eye_at(seconds), seconds, DVec3::ZERO);
            assert!((now[0].w.hypot(now[1].w) - 1.0).abs() < 1e-5);
            for (before, after) in last.into_iter().zip(now) {
                assert!(before.xyz() == after.xyz() || after.w < 0.03);
                assert!(after.xyz().distance(eye_at(seconds).as_vec3()) < 41.0);
            }
            last = now;
        }
    }
}
