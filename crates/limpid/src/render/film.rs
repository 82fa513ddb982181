//! One scene, or two side by side, drawn as a still or frame by frame.

use image::{ImageBuffer, Pixel, RgbImage, Rgba32FImage, imageops};

use super::{Layer, RenderArgs, Renderer, Size};
use crate::failure::Failure;
use crate::scene::Scene;
use crate::spawn::SequenceStart;

pub(super) struct Film<'a> {
    args: &'a RenderArgs,
    /// From left to right.
    renderers: Vec<Renderer>,
}

impl<'a> Film<'a> {
    /// Sets up each scene at the time that `args` gives.
    pub fn new(args: &'a RenderArgs) -> Result<Self, Failure> {
        let load = |path| Scene::load_for(path, args.tier.map(Into::into));
        let scenes = [Some(&args.scene), args.beside.as_ref()].into_iter().flatten().map(|path| load(path.as_path()));
        let (scenes, mut renderers) = (scenes.collect::<Result<Vec<Scene>, _>>()?, Vec::new());
        for (index, scene) in (0..).zip(&scenes) {
            let size = Size::new((args.size.width() + index) / scenes.len() as u32, args.size.height());
            let size =
                size.map_err(|_| Failure::usage("two scenes do not fit in one column", "make `--size` wider"))?;
            let mut renderer = Renderer::new(scene, size)?;
            renderer.world_mut().insert_resource(SequenceStart(args.time));
            renderer.set_time(args.time);
            renderers.push(renderer);
        }
        Ok(Self { args, renderers })
    }

    /// Prepares to draw the sequence from a frame on, as `draw` will. Radiance has an exposure of its own, which TAA's
    /// history has to share.
    pub fn run_up(&mut self, first: u32, draw: fn(&mut Renderer) -> Result<(), Failure>) -> Result<(), Failure> {
        let (seconds, step) = (self.seconds_of(first), self.args.fps.recip());
        let mut renderers = self.renderers.iter_mut().filter(|_| self.args.layer == Layer::Color);
        renderers.try_for_each(|renderer| renderer.run_up(first, seconds, step, draw))
    }

    pub fn advance_to(&mut self, frame: u32) {
        let seconds = self.seconds_of(frame);
        self.renderers.iter_mut().for_each(|renderer| renderer.advance_to(seconds));
    }

    pub fn picture(&mut self) -> Result<RgbImage, Failure> {
        self.joined(Renderer::picture)
    }

    /// The layer that was asked for.
    pub fn values(&mut self) -> Result<Rgba32FImage, Failure> {
        self.joined(if self.args.layer == Layer::Color { Renderer::radiance } else { Renderer::positions })
    }

    fn seconds_of(&self, frame: u32) -> f64 {
        self.args.time + f64::from(frame) / self.args.fps
    }

    fn joined<P: Pixel>(
        &mut self,
        capture: fn(&mut Renderer) -> Result<ImageBuffer<P, Vec<P::Subpixel>>, Failure>,
    ) -> Result<ImageBuffer<P, Vec<P::Subpixel>>, Failure> {
        let (mut whole, mut left) = (ImageBuffer::new(self.args.size.width(), self.args.size.height()), 0);
        for renderer in &mut self.renderers {
            let part = capture(renderer)?;
            imageops::replace(&mut whole, &part, left, 0);
            left += i64::from(part.width());
        }
        Ok(whole)
    }
}
