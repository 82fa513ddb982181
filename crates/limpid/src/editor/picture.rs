//! The picture in the middle of the window, and what the pointer does in it.

use bevy::math::{DMat4, DVec3, Dir3, Ray3d, dvec3, uvec2};
use bevy_egui::egui::{
    Align2, Area, Color32, CursorIcon, FontId, Frame, Pos2, Rect, RichText, Sense, Stroke, Ui, pos2, vec2,
};

use super::merge::Side;
use super::{Editor, Live, Request, Tool};

const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
const ERROR_FILL: Color32 = Color32::from_rgb(92, 26, 26);

/// Where the world is on the screen.
pub(super) struct Viewport {
    pub rect: Rect,
    clip_from_world: DMat4,
}

impl Viewport {
    pub fn project(&self, point: DVec3) -> Option<Pos2> {
        let clip = self.clip_from_world * point.extend(1.0);
        (clip.w > 1e-3)
            .then(|| self.rect.center() + 0.5 * self.rect.size() * vec2(clip.x as f32, -clip.y as f32) / clip.w as f32)
    }

    /// The origin and direction of the ray through a point of the screen.
    pub fn ray(&self, at: Pos2) -> (DVec3, DVec3) {
        let at = 2.0 * (at - self.rect.center()) / self.rect.size();
        let [near, far] = [1.0, 1e-3]
            .map(|depth| self.clip_from_world.inverse().project_point3(dvec3(at.x.into(), (-at.y).into(), depth)));
        (near, (far - near).normalize())
    }
}

impl Editor {
    pub(super) fn picture(&mut self, ui: &mut Ui, live: &Live) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        let (view, pixels) =
            (Viewport { rect, clip_from_world: live.clip_from_world }, (rect.size() * ui.pixels_per_point()).round());
        self.picture_size = uvec2(pixels.x as u32, pixels.y as u32);
        self.steering.drag += bevy::math::Vec2::from(<[f32; 2]>::from(response.drag_delta()));
        self.steering.scroll += if response.hovered() { ui.input(|it| it.smooth_scroll_delta.y) } else { 0.0 };
        if self.is_comparing() {
            self.wipe(ui, rect, live);
        } else {
            ui.painter().image(live.pictures[0], rect, WHOLE, Color32::WHITE);
            self.handles(ui, &view);
        }
        if let Some((origin, direction)) =
            response.interact_pointer_pos().filter(|_| response.clicked()).map(|at| view.ray(at))
            && let Ok(direction) = Dir3::new(direction.as_vec3())
            && self.tool != Tool::Nothing
            && !self.is_comparing()
        {
            self.requests.push(Request::Throw(self.tool, Ray3d::new(origin.as_vec3(), direction)));
        }
        if !live.stats.drawn && self.body_count() > 0 && self.scene_error.is_none() && !self.is_comparing() {
            caption(ui, rect.left_bottom() + vec2(14.0, -12.0), Align2::LEFT_BOTTOM, "Preparing the water…".to_owned());
        }
        self.banner(ui, rect);
    }

    fn wipe(&mut self, ui: &Ui, rect: Rect, live: &Live) {
        let comparison = &mut self.comparison;
        let x = rect.left() + comparison.wipe * rect.width();
        let (halves, uvs) = (rect.split_left_right_at_x(x), WHOLE.split_left_right_at_x(comparison.wipe));
        for (side, (half, uv)) in [(halves.0, uvs.0), (halves.1, uvs.1)].into_iter().enumerate() {
            ui.painter().image(live.pictures[1 + comparison.entrant_on(side)], half, uv, Color32::WHITE);
            let (corner, shift) = [(Align2::LEFT_BOTTOM, 14.0), (Align2::RIGHT_BOTTOM, -14.0)][side];
            caption(ui, corner.pos_in_rect(&rect) + vec2(shift, -12.0), corner, comparison.caption(side));
        }
        if !live.are_stills_ready {
            caption(ui, rect.center_top() + vec2(0.0, 14.0), Align2::CENTER_TOP, "Drawing both sides…".to_owned());
        }
        ui.painter().vline(x, rect.y_range(), Stroke::new(1.5, Color32::WHITE));
        ui.painter().circle(pos2(x, rect.center().y), 9.0, Color32::WHITE, Stroke::new(1.0, Color32::BLACK));
        let grip = ui.interact(
            Rect::from_x_y_ranges(x - 10.0..=x + 10.0, rect.y_range()),
            ui.id().with("wipe"),
            Sense::drag(),
        );
        if let Some(at) = grip.on_hover_cursor(CursorIcon::ResizeHorizontal).interact_pointer_pos() {
            comparison.wipe = ((at.x - rect.left()) / rect.width()).clamp(0.01, 0.99);
        }
    }

    /// Says what is wrong, over the last good picture.
    fn banner(&mut self, ui: &Ui, rect: Rect) {
        let rival = self.document.disk.rival.clone();
        let Some(message) = rival
            .as_ref()
            .map(|rival| match rival {
                Ok(_) => self.conflict_message(),
                Err(error) => error.to_string(),
            })
            .or(self.scene_error.clone())
        else {
            return;
        };
        Area::new("banner".into()).fixed_pos(rect.left_top() + vec2(12.0, 12.0)).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).fill(ERROR_FILL).inner_margin(10.0).show(ui, |ui| {
                ui.set_width((rect.width() - 48.0).clamp(100.0, 640.0));
                ui.label(RichText::new(message).color(Color32::WHITE));
                ui.horizontal(|ui| match rival {
                    Some(Ok(_)) => {
                        for (text, winner) in [("Use the file's", Side::Theirs), ("Keep mine", Side::Mine)] {
                            if ui.button(text).clicked() {
                                self.document.settle_rival(winner);
                            }
                        }
                    }
                    _ => _ = ui.label("The picture will follow once this is mended."),
                });
            });
        });
    }
}

fn caption(ui: &Ui, at: Pos2, corner: Align2, text: String) {
    let galley = ui.painter().layout_no_wrap(text, FontId::proportional(14.0), Color32::WHITE);
    let rect = corner.anchor_size(at, galley.size());
    ui.painter().rect_filled(rect.expand(5.0), 4.0, Color32::from_black_alpha(170));
    ui.painter().galley(rect.min, galley, Color32::WHITE);
}
