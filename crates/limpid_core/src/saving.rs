//! How heightmaps, buoys' records and flowing water are saved. They are shared through an `Arc`, which reflection cannot see into,
//! and they are checked as they are read.

use std::any::TypeId;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use bevy_reflect::{
    FromReflect, FromType, PartialReflect, Reflect, ReflectDeserialize, ReflectSerialize, TypePath, TypeRegistry,
};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Serialize, Serializer};

use crate::buoy::{BuoyBand, BuoySpectrum};
use crate::{FlowSnapshot, Heightmap};

/// Lets Bevy's reflection serialise an `Arc` of a `Heightmap`, a `BuoySpectrum` or a `FlowSnapshot`.
pub fn register_shared_types(registry: &mut TypeRegistry) {
    register::<Heightmap>(registry);
    register::<BuoySpectrum>(registry);
    register::<FlowSnapshot>(registry);
}

fn register<T: Saved>(registry: &mut TypeRegistry) {
    registry.register::<Arc<T>>();
    let Some(registration) = registry.get_mut(TypeId::of::<Arc<T>>()) else { return };
    registration.insert(<ReflectSerialize as FromType<Shared<T>>>::from_type());
    registration.insert(ReflectDeserialize {
        func: |input| Ok(Box::new(Arc::new(T::of_record(T::Record::deserialize(input)?).map_err(Error::custom)?))),
    });
}

/// Something that is saved as a plain record.
trait Saved: TypePath + Clone + Send + Sync {
    type Record: Serialize + DeserializeOwned;

    fn record(&self) -> Self::Record;

    /// Returns why the record is damaged, if it is.
    fn of_record(record: Self::Record) -> Result<Self, String>;
}

/// A newtype for `Arc`, which this crate cannot implement `Serialize` for.
#[derive(Clone, Reflect)]
#[reflect(opaque, from_reflect = false)]
struct Shared<T: Saved>(Arc<T>);

impl<T: Saved> FromReflect for Shared<T> {
    fn from_reflect(value: &dyn PartialReflect) -> Option<Self> {
        value.try_downcast_ref::<Arc<T>>().cloned().map(Self)
    }
}

impl<T: Saved> Serialize for Shared<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.record().serialize(serializer)
    }
}

/// The lists are in Base64, since a text format would give each of millions of numbers a line.
#[derive(Serialize, Deserialize)]
struct HeightmapRecord {
    samples: [u32; 2],
    cell: [f32; 2],
    /// Little-endian `f32`s.
    heights: String,
    /// A byte for each sample, or none.
    guessed: String,
}

impl Saved for Heightmap {
    type Record = HeightmapRecord;

    fn record(&self) -> HeightmapRecord {
        let heights: Vec<u8> = self.heights().iter().flat_map(|height| height.to_le_bytes()).collect();
        let guessed: Vec<u8> = self.is_guessed.iter().copied().map(u8::from).collect();
        let [heights, guessed] = [heights, guessed].map(|bytes| BASE64_STANDARD.encode(bytes));
        HeightmapRecord { samples: self.samples().into(), cell: self.cell().into(), heights, guessed }
    }

    fn of_record(record: HeightmapRecord) -> Result<Self, String> {
        let damaged = |cause: &dyn std::fmt::Display| format!("this heightmap is damaged: {cause}");
        let decode = |text: &str| BASE64_STANDARD.decode(text).map_err(|error| damaged(&error));
        let heights = decode(&record.heights)?.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        let mut map = Self::new(record.samples.into(), record.cell.into(), heights).map_err(|error| damaged(&error))?;
        map.is_guessed = decode(&record.guessed)?.into_iter().map(|byte| byte != 0).collect();
        let is_whole = [0, map.heights().len()].contains(&map.is_guessed.len());
        is_whole.then_some(map).ok_or_else(|| damaged(&"`guessed` is not as long as `heights`"))
    }
}

#[derive(Serialize, Deserialize)]
struct BuoyRecord {
    time: String,
    bands: Vec<BuoyBand>,
}

impl Saved for BuoySpectrum {
    type Record = BuoyRecord;

    fn record(&self) -> BuoyRecord {
        BuoyRecord { time: self.time().to_string(), bands: self.bands().to_vec() }
    }

    fn of_record(BuoyRecord { time, bands }: BuoyRecord) -> Result<Self, String> {
        let spectrum = time.parse().and_then(|time| Self::new(time, bands));
        spectrum.map_err(|cause| format!("this buoy's record is damaged: {cause}"))
    }
}

impl Saved for FlowSnapshot {
    type Record = String;

    fn record(&self) -> String {
        BASE64_STANDARD.encode(self.to_bytes())
    }

    fn of_record(text: String) -> Result<Self, String> {
        let snapshot = BASE64_STANDARD.decode(text).ok().and_then(|bytes| Self::from_bytes(&bytes));
        snapshot.ok_or_else(|| "this flow's state is damaged".into())
    }
}
