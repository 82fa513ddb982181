//! The surf that is shown. It keeps to the history's schedule, and catches up smoothly when a bake is late.

use std::sync::Arc;

use limpid_core::internal::{Surf, SurfChange};

/// How long it takes to catch up by one whole fade, s.
const CATCHING_UP: f64 = 1.0;
/// A fade this long, s, barely moves in a frame. It is used to hold a fixed mixture.
const STANDING: f64 = 1e3;

#[derive(Default)]
pub(super) struct ShownSurf {
    pub change: SurfChange,
    pub is_behind: bool,
    /// When it was last brought up to date, s.
    at: f64,
}

fn is_same(a: &Option<Arc<Surf>>, b: &Option<Arc<Surf>>) -> bool {
    a.as_ref().map(Arc::as_ptr) == b.as_ref().map(Arc::as_ptr)
}

impl ShownSurf {
    /// Moves towards `wanted`, if that has been baked. Returns whether `change` is new.
    pub fn approach(&mut self, wanted: Option<SurfChange>, now: f64, is_at_once: bool) -> bool {
        let then = std::mem::replace(&mut self.at, now);
        let Some(wanted) = wanted else { return false };
        let on_the_way = self.toward(&wanted, then, now).filter(|_| !is_at_once);
        self.is_behind = on_the_way.is_some();
        let (former, change) = (std::mem::replace(&mut self.change, on_the_way.unwrap_or(wanted)), &self.change);
        (former.start, former.duration) != (change.start, change.duration)
            || !former.surfs.iter().zip(&change.surfs).all(|(a, b)| is_same(a, b))
    }

    /// The mixture after moving towards `wanted` from `then` to `now`. `None` if it has arrived.
    fn toward(&self, wanted: &SurfChange, then: f64, now: f64) -> Option<SurfChange> {
        let weights = [1.0 - wanted.progress(now), wanted.progress(now)];
        let share = |surf: &Option<Arc<Surf>>| -> f32 {
            wanted.surfs.iter().zip(weights).filter(|(it, _)| is_same(it, surf)).map(|(_, weight)| weight).sum()
        };
        // Only two can be mixed, so a surf that is not wanted fades out before a third comes in.
        let ([mut first, mut second], mut weight) = (self.change.surfs.clone(), self.change.progress(then));
        if weight == 1.0 || is_same(&first, &second) {
            (first, weight) = (second.clone(), 0.0);
        }
        if weight == 0.0 {
            let others = wanted.surfs.iter().filter(|it| !is_same(it, &first));
            second = others.max_by(|a, b| share(a).total_cmp(&share(b)))?.clone();
        }
        let held = share(&first) + share(&second);
        let goal = if held > 0.0 { share(&second) / held } else { weight.round() };
        // The small term covers the rounding of the weights.
        let most = ((now - then).abs() / CATCHING_UP) as f32 + (weights[1] - wanted.progress(then)).abs() + 1e-6;
        if held > 0.999 && (goal - weight).abs() <= most {
            return None;
        }
        let weight = if (goal - weight).abs() <= most { goal } else { weight + most.copysign(goal - weight) };
        Some(SurfChange { surfs: [first, second], start: now - f64::from(weight) * STANDING, duration: STANDING })
    }
}
