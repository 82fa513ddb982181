//! How heavy water is.

/// The density of fresh water, kg/m³.
pub const FRESH_WATER: f32 = 1000.0;
/// The density of sea water at the surface, kg/m³.
pub const SEA_WATER: f32 = 1025.0;
