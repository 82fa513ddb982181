//! The pages of the manual that have Rust in them, so that it is compiled as doctests.

#[doc = include_str!("../../../README.md")]
struct Readme;

#[doc = include_str!("../../../docs/getting-started.md")]
struct GettingStarted;

#[doc = include_str!("../../../docs/library.md")]
struct Library;

#[doc = include_str!("../../../docs/looks.md")]
struct Looks;

#[doc = include_str!("../../../docs/saves-and-servers.md")]
struct SavesAndServers;

#[doc = include_str!("../../../docs/shaders.md")]
struct Shaders;

#[doc = include_str!("../../../docs/shores.md")]
struct Shores;

#[doc = include_str!("../../../docs/tiers.md")]
struct Tiers;

#[doc = include_str!("../../../docs/flow.md")]
struct Flow;

#[doc = include_str!("../../../docs/touching.md")]
struct Touching;

#[doc = include_str!("../../../docs/weather.md")]
struct Weather;

#[doc = include_str!("../../../docs/terrain-files.md")]
struct TerrainFiles;

#[doc = include_str!("../../../docs/buoys.md")]
struct Buoys;
