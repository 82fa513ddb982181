//! The three layers that a [`Renderer`] captures.

use bevy::camera::Exposure;
use bevy::camera::visibility::RenderLayers;
use bevy::math::DVec3;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::TextureUsages;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use half::f16;
use image::{Rgb, RgbImage, Rgba, Rgba32FImage};

use super::readback::{Readback, Tap, ViewTexture};
use super::renderer::{Eye, Renderer};
use crate::failure::Failure;
use crate::spawn::{AnyWater, RadianceExposure};

/// The length of Bevy's TAA jitter sequence.
const JITTER_FRAMES: u32 = 8;

impl Renderer {
    /// What the window would show, in sRGB.
    pub fn picture(&mut self) -> Result<RgbImage, Failure> {
        let pixels = self.converged(|renderer| {
            renderer.draw()?;
            Ok(renderer.read_target()?.as_chunks::<4>().0.iter().map(|pixel| pixel.map(f32::from).into()).collect())
        })?;
        Ok(RgbImage::from_fn(self.size.width(), self.size.height(), |x, y| {
            Rgb(pixels[self.index(x, y)].xyz().to_array().map(|channel| channel.round() as u8))
        }))
    }

    /// Linear RGB in cd/m², before exposure, bloom and tone mapping, with an alpha of 1.
    ///
    /// What overflows the GPU's half floats is clamped. NaN is left, for tests to find.
    pub fn radiance(&mut self) -> Result<Rgba32FImage, Failure> {
        let exposure = self.radiance_exposure();
        let pixels = self.with_camera(exposure, |renderer| {
            renderer.converged(|renderer| {
                let bytes = renderer.draw_and_tap(ViewTexture::Color)?;
                let channel = |bits| f16::from_bits(bits).clamp(f16::MIN, f16::MAX).to_f32();
                let pixel = |bytes: &[u8]| bytemuck::pod_read_unaligned::<[u16; 4]>(bytes).map(channel).into();
                Ok(bytes.chunks(size_of::<[f16; 4]>()).map(pixel).collect())
            })
        })?;
        Ok(Rgba32FImage::from_fn(self.size.width(), self.size.height(), |x, y| {
            Rgba((pixels[self.index(x, y)].xyz() / exposure.exposure()).extend(1.0).into())
        }))
    }

    /// The exposure at which [`Self::radiance`] draws. Other cameras that share the picture need it too.
    pub fn radiance_exposure(&mut self) -> Exposure {
        self.camera_component::<RadianceExposure>().0
    }

    /// The world position of the nearest surface at each pixel's centre, with an alpha of 1 on water and 0 elsewhere.
    ///
    /// Where nothing is drawn, all four channels are 0.
    pub fn positions(&mut self) -> Result<Rgba32FImage, Failure> {
        let mut camera_3d = self.camera_component::<Camera3d>();
        camera_3d.depth_texture_usages.0 |= TextureUsages::COPY_SRC.bits();
        let (dry, wet) = self.with_camera(camera_3d, |renderer| {
            renderer.with_camera(Msaa::Off, |renderer| Ok::<_, Failure>((renderer.dry_depths()?, renderer.depths()?)))
        })?;

        let lenses = self.eyes.iter().filter_map(|eye| {
            let (camera, place) =
                self.world().get::<Camera>(eye.camera).zip(self.world().get::<GlobalTransform>(eye.camera))?;
            Some((eye.width, camera.clip_from_view().as_dmat4().inverse(), place.to_matrix().as_dmat4()))
        });
        let lenses: Vec<_> = lenses.collect();
        let (width, height) = (self.size.width(), self.size.height());
        Ok(Rgba32FImage::from_fn(width, height, |x, y| {
            let depth = wet[self.index(x, y)];
            if depth == 0.0 {
                return Rgba([0.0; 4]);
            }
            let centre = |pixel: u32, pixels: u32| f64::from(2 * pixel + 1) / f64::from(pixels) - 1.0;
            let (eye, column) = x.checked_sub(lenses[0].0).map_or((0, x), |column| (1, column));
            let (width, view_from_clip, world_from_view) = lenses[eye];
            let clip = DVec3::new(centre(column, width), -centre(y, height), depth.into());
            let position = world_from_view.transform_point3(view_from_clip.project_point3(clip));
            Rgba(position.as_vec3().extend(f32::from(depth != dry[self.index(x, y)])).into())
        }))
    }

    /// In a sequence, one frame. For a still, the mean of TAA's jittered frames, as TAA itself needs over a hundred.
    fn converged(&mut self, frame: impl Fn(&mut Self) -> Result<Vec<Vec4>, Failure>) -> Result<Vec<Vec4>, Failure> {
        if self.is_moving {
            return frame(self);
        }
        self.settle()?;
        let mut mean = frame(self)?;
        if self.has_taa() {
            for count in 2..=JITTER_FRAMES {
                for (mean, sample) in mean.iter_mut().zip(frame(self)?) {
                    *mean += (sample - *mean) / count as f32;
                }
            }
        }
        Ok(mean)
    }

    /// The depth buffer of a frame with no jitter.
    fn depths(&mut self) -> Result<Vec<f32>, Failure> {
        // Settling leaves TAA at the start of its sequence.
        self.settle()?;
        Ok(self.draw_and_tap(ViewTexture::Depth)?.as_chunks().0.iter().copied().map(f32::from_ne_bytes).collect())
    }

    fn dry_depths(&mut self) -> Result<Vec<f32>, Failure> {
        let world = self.world_mut();
        let mut bodies = world.query_filtered::<(Entity, Option<&RenderLayers>), AnyWater>();
        let own: Vec<_> =
            bodies.iter(world).map(|(body, layers)| (body, layers.cloned().unwrap_or_default())).collect();
        // With `Visibility::Hidden` the plugin would free its waves, which are slow to make again.
        world.insert_batch(own.iter().map(|&(body, _)| (body, RenderLayers::none())));
        let depths = self.depths();
        self.world_mut().insert_batch(own);
        depths
    }

    /// Runs `capture` with one of the camera's components replaced, and with no time spent on bloom.
    fn with_camera<C: Component + Clone, T>(&mut self, replacement: C, capture: impl FnOnce(&mut Self) -> T) -> T {
        let original = self.camera_component::<C>();
        let bloom = self.camera_mut().insert(replacement).take::<Bloom>();
        let captured = capture(self);
        self.camera_mut().insert(original);
        if let Some(bloom) = bloom {
            self.camera_mut().insert(bloom);
        }
        captured
    }

    fn camera_component<C: Component + Clone>(&mut self) -> C {
        self.camera_mut().get::<C>().expect("the scene's camera has this component").clone()
    }

    fn draw_and_tap(&mut self, texture: ViewTexture) -> Result<Vec<u8>, Failure> {
        let tap = Tap { texture, copies: self.eyes.iter().map(|eye| (eye.camera, None)).collect() };
        self.app.sub_app_mut(RenderApp).insert_resource(tap);
        let drawn = self.draw();
        let tap = self.app.sub_app_mut(RenderApp).world_mut().remove_resource::<Tap>();
        drawn?;
        self.side_by_side(tap.into_iter().flat_map(|tap| tap.copies).map(|(_, copy)| copy).collect())
    }

    fn read_target(&self) -> Result<Vec<u8>, Failure> {
        let world = self.app.sub_app(RenderApp).world();
        let device = world.resource::<RenderDevice>();
        let (images, mut encoder) =
            (world.resource::<RenderAssets<GpuImage>>(), device.create_command_encoder(&default()));
        let copy = |eye: &Eye| Some(Readback::record(device, &mut encoder, &images.get(&eye.target)?.texture));
        let copies = self.eyes.iter().map(copy).collect();
        world.resource::<RenderQueue>().submit([encoder.finish()]);
        self.wait_for_gpu()?;
        self.side_by_side(copies)
    }

    /// The rows of the whole picture, from a copy for each eye.
    fn side_by_side(&self, copies: Vec<Option<Readback>>) -> Result<Vec<u8>, Failure> {
        let eyes = copies.into_iter().map(|copy| copy.ok_or_else(nothing_drawn)?.bytes(self.world().resource()));
        let (eyes, height) = (eyes.collect::<Result<Vec<_>, _>>()?, self.size.height() as usize);
        let rows = (0..height)
            .flat_map(|row| eyes.iter().map(move |eye| &eye[row * eye.len() / height..][..eye.len() / height]));
        Ok(rows.collect::<Vec<_>>().concat())
    }

    fn index(&self, x: u32, y: u32) -> usize {
        (y * self.size.width() + x) as usize
    }
}

fn nothing_drawn() -> Failure {
    Failure::other("the camera drew nothing")
}
