//! A path is a list of steps, and a step is one feature's part in a frame.

use bevy::prelude::*;
use bevy::render::renderer::RenderContext;

use super::{LookKinds, ViewContext};
use crate::gpu::{Draw, Pass, Variant};
use crate::world::Side;

/// Listing a step in a path is all that it takes to build its feature, keep its state, compile its passes and run it.
pub(crate) struct Step {
    /// As `WaterStats` and Bevy's render diagnostics show it.
    pub name: &'static str,
    /// All that it may run.
    pub passes: &'static [&'static Pass],
    pub work: Work,
    pub plugin: fn(&mut App),
    need: Need,
    /// Gives a view its state, or takes that away.
    pub(super) keep_state: fn(&mut EntityCommands, bool),
}

pub(crate) enum Work {
    /// It records its own passes, if it has anything to do.
    Passes(fn(&ViewContext, &mut RenderContext)),
    /// It may have something to draw in the scene, and the path begins a render pass for that.
    Draw(for<'a> fn(&'a ViewContext) -> Option<Draw<'a>>),
}

/// When a view cannot show water without a step. Those passes compile before they are needed.
pub(crate) enum Need {
    Never,
    Always,
    UnderWater,
    Some(fn(Situation) -> Vec<&'static Pass>),
}

/// What decides the passes that a view needs.
#[derive(Clone, Copy)]
pub(crate) struct Situation {
    pub side: Side,
    pub looks: LookKinds,
}

impl Step {
    pub const fn new(
        name: &'static str,
        passes: &'static [&'static Pass],
        run: fn(&ViewContext, &mut RenderContext),
    ) -> Self {
        Self { name, passes, work: Work::Passes(run), plugin: |_| {}, need: Need::Never, keep_state: |_, _| {} }
    }

    pub const fn draw(
        name: &'static str,
        passes: &'static [&'static Pass],
        draw: for<'a> fn(&'a ViewContext) -> Option<Draw<'a>>,
    ) -> Self {
        Self { work: Work::Draw(draw), ..Self::new(name, passes, |_, _| {}) }
    }

    /// It is added once, even if both paths have the step.
    pub const fn with_plugin(self, plugin: fn(&mut App)) -> Self {
        Self { plugin, ..self }
    }

    /// Each view that runs the step has a `State` while it is drawn.
    pub const fn with_state<State: Component + Default>(self) -> Self {
        let keep_state: fn(&mut EntityCommands, bool) =
            |view, is_kept| _ = if is_kept { view.insert(State::default()) } else { view.remove::<State>() };
        Self { keep_state, ..self }
    }

    pub const fn needed(self, need: Need) -> Self {
        Self { need, ..self }
    }
}

/// One way to draw the water: its steps, in order.
pub(crate) struct Path {
    pub has_compute: bool,
    /// Before Bevy draws anything for the view.
    pub before_scene: &'static [Step],
    /// After the opaque objects and the sky, up to and including the surface.
    pub water: &'static [Step],
    /// After the glass in front of the surface.
    pub foreground: &'static [Step],
    /// If there is a name here, each run of draws shares one render pass with that name.
    pub shared_pass: Option<&'static str>,
}

/// The path for each tier.
#[derive(Resource)]
pub(crate) struct Paths(pub fn(crate::Tier) -> &'static Path);

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Path {
    pub fn steps(&self) -> impl Iterator<Item = &'static Step> + use<> {
        [self.before_scene, self.water, self.foreground].into_iter().flatten()
    }

    pub fn has(&self, step: &Step) -> bool {
        self.steps().any(|it| it.name == step.name)
    }

    /// All that a view may come to need.
    pub fn passes(&self, variant: Variant) -> impl Iterator<Item = &'static Pass> + use<> {
        self.steps().flat_map(|step| step.passes).copied().filter(move |pass| (pass.applies)(variant))
    }

    /// Those without which a view shows no water.
    pub fn essentials(&self, variant: Variant, situation: Situation) -> impl Iterator<Item = &'static Pass> + use<> {
        let of_step = move |step: &Step| match step.need {
            Need::Always => step.passes.to_vec(),
            Need::UnderWater if situation.side != Side::Air => step.passes.to_vec(),
            Need::Never | Need::UnderWater => Vec::new(),
            Need::Some(passes) => passes(situation),
        };
        self.steps().flat_map(of_step).filter(move |pass| (pass.applies)(variant))
    }
}
