//! The water of a world whose flows are left to themselves, at any time.

use std::sync::Arc;

use super::{FlowSimulation, Surroundings};
use crate::{Inland, NoWater, Waters};

/// [`Waters`] with their flowing water, from time 0 on. It is quickest when it is asked for times in order.
#[derive(Clone, Debug)]
pub struct Playback {
    waters: Arc<Waters>,
    flows: Vec<Playing>,
}

#[derive(Clone, Debug)]
struct Playing {
    body: usize,
    start: Arc<FlowSimulation>,
    /// `None` until it has moved on.
    now: Option<FlowSimulation>,
}

impl From<Arc<Waters>> for Playback {
    /// Waters that stay as they are.
    fn from(waters: Arc<Waters>) -> Self {
        Self { waters, flows: Vec::new() }
    }
}

impl Playback {
    /// `inland` describes the bodies of `waters` after the ocean, as a [`Plan`](crate::Plan) does. A flow that cannot
    /// start stays dry.
    pub fn new(mut waters: Waters, inland: &[Arc<Inland>]) -> Self {
        let mut flows = Vec::new();
        for (body, inland) in (1..).zip(inland) {
            let Inland::Flow(catchment) = &**inland else { continue };
            let start: Result<_, NoWater> =
                FlowSimulation::new(catchment.clone(), Surroundings::new(&waters, catchment));
            if let Ok(mut start) = start {
                waters = waters.with_body(body, |dry| start.surface().fill(dry));
                flows.push(Playing { body, start: Arc::new(start), now: None });
            }
        }
        Self { waters: Arc::new(waters), flows }
    }

    /// Each flow's index among the bodies, and its simulation at time 0.
    pub fn flows(&self) -> impl Iterator<Item = (usize, &FlowSimulation)> {
        self.flows.iter().map(|flow| (flow.body, &*flow.start))
    }

    /// The water at a time, s. Query it [at](Waters::at) the same time.
    pub fn waters_at(&mut self, seconds: f64) -> &Arc<Waters> {
        let tick = FlowSimulation::tick_at(seconds);
        for flow in self.flows.iter_mut().filter(|flow| !flow.start.is_steady()) {
            let has_gone_back = flow.now.take_if(|now| now.tick() > tick).is_some();
            let now = flow.now.get_or_insert_with(|| FlowSimulation::clone(&flow.start));
            if has_gone_back || (now.tick() < tick && !now.is_steady()) {
                now.advance_to(tick);
                self.waters = Arc::new(self.waters.with_body(flow.body, |body| now.surface().fill(body)));
            }
        }
        &self.waters
    }
}
