//! The time of a buoy's record.

use std::fmt;
use std::str::FromStr;

use jiff::civil::{Date, DateTime};

/// What may follow a time of day to say that it is UTC.
const UTC_MARKS: [&str; 6] = ["Z", "z", "+00:00", "+0000", "UTC", "GMT"];

/// The time of a record: UTC, to the minute.
///
/// It prints as `2020-06-08T03:50`. Parsing also takes a space for the `T`, `/` in the date, seconds (which are
/// dropped) and a closing `Z`, `UTC` or `GMT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RecordTime(DateTime);

impl RecordTime {
    /// A time in the Gregorian calendar, or which of its fields is out of range.
    pub(super) fn new(year: u32, month: u32, day: u32, hour: u32, minute: u32) -> Result<Self, String> {
        let within = |name: &str, value: u32, first: i16, last: i16| {
            let field = i16::try_from(value).ok().filter(|it| (first..=last).contains(it));
            field.ok_or_else(|| format!("the {name} is {value}, outside {first} to {last}"))
        };
        let (year, month) = (within("year", year, 1000, 9999)?, within("month", month, 1, 12)? as i8);
        let days = Date::new(year, month, 1).map_err(|error| error.to_string())?.days_in_month();
        let day = within("day", day, 1, days.into())? as i8;
        let (hour, minute) = (within("hour", hour, 0, 23)? as i8, within("minute", minute, 0, 59)? as i8);
        DateTime::new(year, month, day, hour, minute, 0, 0).map(Self).map_err(|error| error.to_string())
    }

    /// Minutes between two times, whichever is the earlier.
    #[cfg(any(test, feature = "readers"))]
    pub(super) fn minutes_from(self, other: Self) -> u64 {
        self.0.duration_since(other.0).as_mins().unsigned_abs()
    }
}

impl fmt::Display for RecordTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}T{:02}:{:02}", self.0.date(), self.0.hour(), self.0.minute())
    }
}

impl FromStr for RecordTime {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse(text.trim()).map_err(|cause| format!("`{text}` is not a UTC time such as 2020-06-08T03:50: {cause}"))
    }
}

fn parse(text: &str) -> Result<RecordTime, String> {
    let (date, clock) = text.split_once(['T', 't', ' ']).ok_or("it needs both a date and a time of day")?;
    let [year, month, day] = date.split(['-', '/']).collect::<Vec<_>>()[..] else {
        return Err("the date needs a year, a month and a day, with - or / between them".into());
    };
    if year.len() != 4 {
        return Err("the date must start with a four-digit year, or day and month could be confused".into());
    }

    let clock = UTC_MARKS.iter().fold(clock, |clock, mark| clock.trim_end_matches(mark)).trim();
    if clock.contains(['+', '-']) {
        return Err("it has a time zone offset".into());
    }
    let (hour, minute) = match clock.split(':').collect::<Vec<_>>()[..] {
        [hour, minute] => (hour, minute),
        [hour, minute, second] if second.parse().is_ok_and(|s: f64| (0.0..60.0).contains(&s)) => (hour, minute),
        _ => return Err("the time of day must be hh:mm or hh:mm:ss".into()),
    };
    RecordTime::new(whole(year)?, whole(month)?, whole(day)?, whole(hour)?, whole(minute)?)
}

fn whole(field: &str) -> Result<u32, String> {
    field.parse().map_err(|_| format!("`{field}` is not a whole number"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn time(text: &str) -> RecordTime {
        text.parse().unwrap()
    }

    #[test]
    fn every_spelling_prints_alike() {
        for text in [
            "2020-06-08T03:50",
            "2020/6/8 3:50",
            " 2020-06-08 03:50:00Z ",
            "2020-06-08T03:50:12.5+00:00",
            "2020-06-08T03:50+0000",
            "2020-06-08 03:50 UTC",
        ] {
            assert_eq!(time(text).to_string(), "2020-06-08T03:50");
        }
    }

    #[test]
    fn a_bad_time_states_its_cause() {
        for (text, cause) in [
            ("2020-06-08", "time of day"),
            ("08/06/2020 03:50", "four-digit year"),
            ("2019-02-29T00:00", "the day is 29"),
            ("2020-13-01T00:00", "the month is 13"),
            ("2020-06-08T24:00", "the hour is 24"),
            ("2020-06-08T03:50:61", "hh:mm:ss"),
            ("2020-06-08T03:50-05:00", "offset"),
            ("2020-06-08 3:50 PM", "`50 PM`"),
        ] {
            let message = text.parse::<RecordTime>().unwrap_err();
            assert!(message.contains(cause), "{message}");
        }
    }

    #[test]
    fn intervals_cross_leap_days_and_years() {
        assert_eq!(time("2020-02-28T00:00").minutes_from(time("2020-03-01T00:00")), 2 * 24 * 60);
        assert_eq!(time("2001-01-01T00:10").minutes_from(time("2000-12-31T23:50")), 20);
        assert!(time("2019-12-31T23:59") < time("2020-01-01T00:00"));
    }
}
