// Colours an object that is under stylised water.

#import limpid::fields::bodies::look::the_style
#import limpid::fields::bodies::shared::Style
#import limpid::shading::caustics::painted::painted_caustics
#import limpid::shading::medium::painted::halving

// A bed that Bevy has `drawn`, at a depth, m, with the shore's colour and the caustics added.
fn painted_bed(style: Style, drawn: vec3f, place: vec2f, depth: f32, blur: f32, sunlit: f32) -> vec3f {
    return drawn * mix(vec3(1.0), style.shore_color, halving(depth, style.shore_range))
        * (1.0 + sunlit * painted_caustics(style, place, depth, blur));
}

// The same bed as seen from in the water, before any fog. The tint's factors are set by eye.
fn painted_from_below(drawn: vec3f, place: vec2f, depth: f32, blur: f32, sunlit: f32) -> vec3f {
    let style = the_style();
    return painted_bed(style, drawn, place, depth, blur, sunlit)
        * mix(style.shallow_color, vec3(1.0), 0.25 + 0.5 * halving(depth, 2.0));
}
