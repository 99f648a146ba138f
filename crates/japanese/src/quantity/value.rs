//! What is known of one quantity.

use shingi_core::amount::Qualifier;
use shingi_core::{Amount, Date, Span, date};

/// A number with its unit, or a year.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantity {
    /// Its place in the document, with its sign and with 約, 余 or 以上.
    pub span: Span,
    /// The same without those.
    pub number: Span,
    /// With its sign, and in the unit's own scale: 30 for 3割, 2000 for 2キロ. `None` for 数十 and the like, and
    /// for 来年度 until it is [`dated`](Self::dated).
    pub value: Option<f64>,
    /// What it is counted in.
    pub unit: Unit,
    /// How the true value lies against it; `None` when it is given as exact.
    pub bound: Option<Qualifier>,
    /// Which way something changed by this much; `None` for a level. In 「5人増の20人」 only the first is a change.
    pub change: Option<Direction>,
    /// The bunsetsu in which its unit stands.
    pub bunsetsu: usize,
    /// The noun phrase of its sentence that names what it is the size, price or number of. Dates and labels have none.
    pub measures: Option<Span>,
}

/// What a quantity is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unit {
    /// Yen.
    Yen,
    /// Per cent, points, 割, or a fraction such as 4分の1.
    Percent,
    /// A calendar or fiscal year, by its Western number.
    Year,
    /// A month of the year.
    Month,
    /// A day of the month, or a number of days.
    Day,
    /// A number that names something: 第3号.
    Label,
    /// A unit that no other can stand in for, by its usual spelling: 人, m, 年.
    Measure(&'static str),
    /// Things of any kind: 件, 校, か所.
    Things,
    /// No unit is given.
    Bare,
}

/// Which way a change goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// 増, 引上げ, 高い.
    Up,
    /// 減, 削る, 安い.
    Down,
    /// 差額, 増減.
    Unstated,
}

impl Unit {
    /// Whether quantities in the two units can be the same fact.
    pub fn fits(self, other: Self) -> bool {
        self == other || self == Self::Bare || other == Self::Bare
    }

    /// Whether it is a year, month or day.
    pub fn is_date(self) -> bool {
        matches!(self, Self::Year | Self::Month | Self::Day)
    }

    /// Whether a number in it names something, and so has no size.
    pub fn is_name(self) -> bool {
        matches!(self, Self::Year | Self::Month | Self::Label)
    }
}

impl Quantity {
    /// An exact level that is not yet placed in the parse.
    pub(super) fn new(span: Span, value: Option<f64>, unit: Unit) -> Self {
        Self { span, number: span, value, unit, bound: None, change: None, bunsetsu: 0, measures: None }
    }

    /// With the year that 来年度 or 31年度 means when it is `said_on` that day. `text` is the document's.
    pub fn dated(self, text: &str, said_on: Option<Date>) -> Self {
        if self.unit != Unit::Year || self.value.is_some() {
            return self;
        }
        Self { value: date::years(self.number.slice(text), said_on).pop().map(|it| f64::from(it.year)), ..self }
    }
}

impl From<Amount> for Quantity {
    fn from(amount: Amount) -> Self {
        Self { bound: amount.qualifier, ..Self::new(amount.span, amount.yen.map(|yen| yen.0 as f64), Unit::Yen) }
    }
}
