// Which look a body has.

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::local_water::local
#import limpid::fields::bodies::shared::Style

fn is_stylized(body: u32) -> bool {
    return bodies[body].style.layer != 0u;
}

// The style of the local water's body.
fn the_style() -> Style {
    return bodies[local.body].style;
}
