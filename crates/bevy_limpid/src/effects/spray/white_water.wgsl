// A piece of white water in the air, as a sprite. The factors are set by eye.

#import limpid::effects::sprites::shapes::BILLOW
#import limpid::effects::sprites::sprite::{FAINTEST_SPRITE, Sprite, is_in_view, lit_spray, no_sprite, sprite}
#import limpid::maths::numbers::PI
#import limpid::shading::sky::bindings::sky
#import limpid::view::screen::{pixel_of, toward_eye}

// The share of the sun's light that reaches the shaded side of a billow, through it and off its neighbours.
const BOUNCED_LIGHT: vec3f = vec3(0.27, 0.34, 0.32);
// The share of all the light that is left deep in a heap.
const DEEP_SHADE: vec3f = vec3(0.72, 0.82, 0.81);

struct Piece {
    // From the eye, and its height above the water, m.
    point: vec3f,
    height: f32,
    radius: f32,
    // It is stretched over this, m.
    smear: vec3f,
    opacity: f32,
    // From 0 deep in the shade of other spray to 1 in the open.
    unshaded: f32,
    // See `shapes.wgsl`.
    detail: vec4f,
}

fn sprite_of(piece: Piece, corner: u32) -> Sprite {
    if piece.opacity < FAINTEST_SPRITE || !is_in_view(piece.point, piece.radius + length(piece.smear)) {
        return no_sprite();
    }
    let light = lit_spray(piece.point, 1.0, mix(0.3, 1.1, piece.unshaded)) * mix(DEEP_SHADE, vec3(1.0), piece.unshaded);
    let opacity = piece.opacity * (1.0 + 0.5 * length(piece.smear) / piece.radius);
    var drawn = sprite(
        corner, piece.point, piece.radius, piece.smear, piece.height, vec4(light, 1.0) * opacity, piece.detail,
    );
    if piece.detail.x == BILLOW {
        // With no smear, a sprite's first axis runs down the screen and its second to the left.
        let sun = sky.suns[0].direction;
        let facing = dot(sun, toward_eye(piece.point));
        let across = normalize(pixel_of(piece.point + piece.radius * sun) - pixel_of(piece.point) + 1e-6);
        drawn.sunward = vec3(vec2(across.y, -across.x) * sqrt(saturate(1.0 - facing * facing)), facing);
        drawn.shadow = mix(saturate(0.7 * sky.irradiance / (PI * light + 1e-9)), vec3(1.0), BOUNCED_LIGHT);
    }
    return drawn;
}
