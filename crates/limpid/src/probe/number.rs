//! Numbers with either decimal mark.

/// The mark that a file puts before fractions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DecimalMark {
    Point,
    Comma,
}

/// Why a field is not a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BadNumber {
    /// It is something else, or not finite.
    Malformed,
    /// It has the file's other mark where a thousands separator could stand, as in `1,234`.
    Ambiguous,
}

impl DecimalMark {
    /// The mark of the first of `fields` that can be read only one way.
    pub fn shown_by<'a>(fields: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        fields.into_iter().find_map(|field| {
            [Self::Point, Self::Comma]
                .into_iter()
                .find(|mark| field.contains(mark.character()) && mark.other().parse(field).is_ok())
        })
    }

    /// Reads a finite number. The other mark is taken too, where it cannot be grouping thousands.
    pub fn parse(self, field: &str) -> Result<f64, BadNumber> {
        let plain = field.replace(',', ".").replace('−', "-");
        let number = plain.parse().ok().filter(|number: &f64| number.is_finite()).ok_or(BadNumber::Malformed)?;
        let could_be_grouped = field.split_once(self.other().character()).is_some_and(|(whole, rest)| {
            let whole = whole.trim_start_matches(['-', '−', '+']);
            let three_digits = rest.len() == 3 && rest.bytes().all(|byte| byte.is_ascii_digit());
            (1..=3).contains(&whole.len()) && !whole.starts_with('0') && three_digits
        });
        if could_be_grouped { Err(BadNumber::Ambiguous) } else { Ok(number) }
    }

    fn character(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }

    fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }
}
