//! The header line of an NDBC file, and the rows that it describes.
//!
//! The layouts are those of NDBC's "Measurement Descriptions and Units".

use std::rc::Rc;

use super::quantity::Quantity;
use super::text::{number, quoted};
use crate::buoy::RecordTime;
use crate::buoy::spectrum::check_frequencies;

/// NDBC fills a missing value with nines. No measurement comes near this one.
const MISSING: f64 = 999.0;
/// Two-digit years from this one on are 19xx: NDBC's archive starts in the 1970s.
const FIRST_TWO_DIGIT_YEAR: u32 = 70;

/// How the rows below a header are laid out.
pub(super) struct Header {
    /// Year, month, day and hour, and since 2005 the minute.
    time_columns: usize,
    layout: Layout,
}

enum Layout {
    /// Each row holds `value (frequency)` pairs. Density files put a separation frequency before them.
    RealTime { quantity: Quantity, has_separation_frequency: bool },
    /// The header lists the frequencies, and does not say what the values are.
    Historical { frequencies_hz: Rc<[f64]> },
}

/// One quantity at one time.
pub(super) struct Row {
    /// The line of the file, counted from 1.
    pub line: usize,
    pub time: RecordTime,
    /// Rising, and at least two.
    pub frequencies_hz: Rc<[f64]>,
    /// One for each frequency, as written; `None` where it is missing.
    pub values: Vec<Option<f64>>,
}

impl Row {
    /// Each frequency in Hz whose value is not missing, with that value.
    pub(super) fn measurements(&self) -> impl Iterator<Item = (f64, f64)> {
        self.frequencies_hz.iter().zip(&self.values).filter_map(|(&frequency_hz, &value)| Some((frequency_hz, value?)))
    }
}

impl Header {
    /// `None` for a line that is no header; the cause for a header that is not a spectrum's.
    pub(super) fn parse(fields: &[&str]) -> Option<Result<Self, String>> {
        let mut headings = fields
            .iter()
            .map(|field| field.trim_matches(['#', '<', '>']).to_lowercase())
            .filter(|heading| !heading.is_empty())
            .peekable();
        headings.next_if(|year| year == "yy" || year == "yyyy")?;
        for expected in ["mm", "dd", "hh"] {
            headings.next_if(|heading| heading == expected)?;
        }
        let time_columns = 4 + usize::from(headings.next_if(|minute| minute == "mm" || minute == "mn").is_some());
        Some(Layout::parse(&headings.collect::<Vec<_>>()).map(|layout| Self { time_columns, layout }))
    }

    /// What the values are, where the header says.
    pub(super) fn quantity(&self) -> Option<Quantity> {
        match self.layout {
            Layout::RealTime { quantity, .. } => Some(quantity),
            Layout::Historical { .. } => None,
        }
    }

    /// A row under this header, or the cause of its not being one.
    pub(super) fn parse_row(&self, line: usize, fields: &[&str]) -> Result<Row, String> {
        let (time, bands) = fields.split_at(self.time_columns.min(fields.len()));
        let time = parse_time(time)?;
        let (frequencies_hz, values) = match &self.layout {
            Layout::Historical { frequencies_hz } => {
                if bands.len() != frequencies_hz.len() {
                    let (found, expected) = (bands.len(), frequencies_hz.len());
                    return Err(format!("the row has {found} values, but the header has {expected} frequencies"));
                }
                (Rc::clone(frequencies_hz), bands.iter().map(|field| parse_value(field)).collect::<Result<_, _>>()?)
            }
            Layout::RealTime { has_separation_frequency, .. } => {
                let pairs = bands.get(usize::from(*has_separation_frequency)..).unwrap_or_default();
                let (pairs, []) = pairs.as_chunks() else {
                    return Err(
                        "values and (frequencies) do not pair up: the row is cut short or has an extra field".into()
                    );
                };
                let (frequencies_hz, values): (Vec<_>, _) = pairs
                    .iter()
                    .map(|[value, frequency]| Ok((parse_bracketed_frequency(frequency)?, parse_value(value)?)))
                    .collect::<Result<_, String>>()?;
                check_frequencies(&frequencies_hz)?;
                (frequencies_hz.into(), values)
            }
        };
        Ok(Row { line, time, frequencies_hz, values })
    }
}

impl Layout {
    /// The layout, from the lower-case headings after those of the time.
    fn parse(headings: &[String]) -> Result<Self, String> {
        let first = headings.first().ok_or("the header has no columns after the time")?;
        if first == "sep_freq" {
            return Ok(Self::RealTime { quantity: Quantity::Density, has_separation_frequency: true });
        }
        if let Some(quantity) = Quantity::from_heading(first) {
            return Ok(Self::RealTime { quantity, has_separation_frequency: false });
        }
        if headings.iter().any(|heading| heading == "wvht") {
            return Err("this is a summary of wave heights (WVHT), not a spectrum".into());
        }
        let not_a_frequency = |heading| format!("the header has {} where a frequency in Hz belongs", quoted(heading));
        let frequencies_hz: Rc<[f64]> = headings
            .iter()
            .map(|heading| number(heading).ok_or_else(|| not_a_frequency(heading)))
            .collect::<Result<_, _>>()?;
        check_frequencies(&frequencies_hz)?;
        Ok(Self::Historical { frequencies_hz })
    }
}

/// Year, month, day, hour and perhaps minute.
pub(super) fn parse_time(fields: &[&str]) -> Result<RecordTime, String> {
    let mut parts = [0; 5];
    for (part, field) in parts.iter_mut().zip(fields) {
        // Data frames write whole numbers as 2018.0.
        *part = field
            .trim_end_matches(".0")
            .parse()
            .map_err(|_| format!("{} stands where the date and time belong", quoted(field)))?;
    }
    if fields.len() < 4 {
        return Err("the row is cut short within its date and time".into());
    }
    let [year, month, day, hour, minute] = parts;
    let century = match year {
        0..FIRST_TWO_DIGIT_YEAR => 2000,
        FIRST_TWO_DIGIT_YEAR..100 => 1900,
        _ => 0,
    };
    RecordTime::new(century + year, month, day, hour, minute)
}

fn parse_value(field: &str) -> Result<Option<f64>, String> {
    match number(field) {
        Some(value) if value < 0.0 => Err(format!("the value {} is negative", quoted(field))),
        Some(value) => Ok((value < MISSING).then_some(value)),
        None if field.eq_ignore_ascii_case("MM") => Ok(None),
        None => {
            Err(format!("the value {} is neither a finite number nor a mark of missing data (999, MM)", quoted(field)))
        }
    }
}

/// `(0.033)`, or `-0.033`: spreadsheets take brackets for an accountant's minus sign.
fn parse_bracketed_frequency(field: &str) -> Result<f64, String> {
    let bracketed = field.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    (bracketed.or_else(|| field.strip_prefix('-')).and_then(number))
        .ok_or_else(|| format!("{} stands where a frequency in brackets belongs", quoted(field)))
}
