// The camera's uniform. `shared.rs` describes its fields, and the space that positions are in.

#import limpid::view::shared::{VIEW, View}

@group(1) @binding(VIEW) var<uniform> view: View;

// True in the plain shader, so that the compiler removes the rarer features' code. A view gets that shader when no
// feature has set `Findings::has_rare_features`.
var<private> is_plain: bool;

// Whether nothing may twinkle, as in a headset.
fn is_steady() -> bool {
    return view.is_steady != 0u;
}
