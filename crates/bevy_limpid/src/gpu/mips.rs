//! Fills a texture's mip levels from its first.

use bevy::render::render_resource::*;

use super::compute::{Dispatcher, workgroups_for};
use super::shared::{INPUT, OUTPUT, REPEATING};
use super::{BevyGroup, Pass, Slot, TextureArray};

pub(crate) const HALVE: Pass = Pass::compute("gpu/mips", "halve", &[&[INPUT, OUTPUT, REPEATING]])
    .same_in_every_view()
    .only_if(|it| it.has_compute);

impl Dispatcher<'_> {
    /// `sampler` decides what lies beyond the edges. It must be the same each time for one texture.
    pub fn fill_mips(&mut self, texture: &TextureArray, sampler: Slot) {
        let view = self.context;
        let sampler = sampler.resource(view.world, view.entity);
        let (Some(compiled), Some(empty), Some(sampler)) =
            (view.pipeline(&HALVE), view.bevy_group(BevyGroup::Empty), sampler)
        else {
            self.is_whole = false;
            return;
        };
        let bind = |pair: &[TextureView]| {
            let own = [(INPUT, pair[0].into_binding()), (OUTPUT, pair[1].into_binding()), (REPEATING, sampler.clone())];
            view.own_group(&HALVE, &compiled, &own)
        };
        let levels = texture.mip_bindings.get_or_init(|| texture.levels.windows(2).filter_map(bind).collect());
        for (level, own) in (1..).zip(levels) {
            self.run(compiled.id, empty, own, workgroups_for(texture.size(level)));
        }
    }
}
