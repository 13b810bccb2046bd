//! An axis as plotters takes it: a range of values, and which of them get a label.

use std::ops::Range;

use plotters::coord::{
    ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter},
    types::RangedCoordf64,
};

use super::sheet::{characters_in, widest};
use crate::{
    cast::{floor, real},
    format::{Format, decimals},
    names::distinct,
};

#[derive(Clone)]
pub struct Axis {
    range: Range<f64>,
    ticks: Vec<(f64, String)>,
}

impl Axis {
    pub fn new([start, end]: [f64; 2], ticks: Vec<(f64, String)>) -> Self {
        // A lone value stands in the middle.
        let margin = if start.total_cmp(&end).is_eq() { 0.5 } else { 0.0 };
        Self { range: start - margin..end + margin, ticks }
    }

    /// Has at most `most` round values. Where the range allows, they are whole numbers.
    pub fn numbers(ends: [f64; 2], most: usize, format: Format) -> Self {
        let (factor, unit) = if format == Format::Chance { (100.0, "%") } else { (1.0, "") };
        let [low, high] = ends.map(|value| value * factor);
        let span = high - low;
        if !span.is_finite() || span < 1e-9 * high.abs().max(1.0) {
            return Self::new(ends, vec![(ends[0], decimals(low, 0) + unit)]);
        }
        let most = if span >= 2.0 || format == Format::Decimals(0) { most.min(floor(span) + 1) } else { most };
        let ticks = RangedCoordf64::from(low..high).key_points(most.max(2));
        let step = if let [first, second, ..] = ticks[..] { second - first } else { span };
        let places = floor((0.999 - step.log10()).floor());
        Self::new(ends, ticks.into_iter().map(|tick| (tick / factor, decimals(tick, places) + unit)).collect())
    }

    /// The same for values that are logarithms. Each is labelled with its power of ten.
    pub fn logarithms(ends: [f64; 2], most: usize) -> Self {
        let ticks = Self::numbers(ends, most, Format::Decimals(0)).ticks;
        Self::new(ends, ticks.into_iter().map(|(tick, _)| (tick, decimals(10_f64.powf(tick), 0))).collect())
    }

    /// Equal columns across `width` pixels, with the middle of each at its index.
    pub fn columns(labels: &[String], width: f64) -> Self {
        let pitch = width / real(labels.len().max(1));
        let numbers = labels.iter().all(|label| label.parse::<i64>().is_ok());
        let room = widest(labels) + 6.0;
        let (shown, stride) = thinned(labels, pitch, if numbers { room } else { room.min(28.0) });
        let labels = distinct(labels, characters_in(pitch * real(stride)));
        let ticks = shown.into_iter().map(|index| (real(index), labels[index].clone()));
        Self::new([-0.5, real(labels.len()) - 0.5], ticks.collect())
    }

    /// The same for rows from the top down, whose labels may be `room` pixels wide.
    pub fn rows(labels: &[String], height: f64, room: f64) -> Self {
        let (shown, _) = thinned(labels, height / real(labels.len().max(1)), 15.0);
        let labels = distinct(labels, characters_in(room));
        let ticks = shown.into_iter().map(|index| (real(index), labels[index].clone()));
        Self::new([real(labels.len()) - 0.5, -0.5], ticks.collect())
    }

    /// The room that its labels need to the left of a plot.
    pub fn gutter(&self) -> f64 {
        let labels: Vec<String> = self.ticks.iter().map(|(_, label)| label.clone()).collect();
        if labels.is_empty() { 0.0 } else { widest(&labels) + 12.0 }
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    /// A value past either end stays on the edge of the plot.
    fn map(&self, value: &f64, pixels: (i32, i32)) -> i32 {
        let Range { start, end } = self.range;
        let value = value.max(start.min(end)).min(start.max(end));
        // plotters rounds towards the start, which would hide a bar of nearly a pixel. Half pixels give the nearest.
        let halves = RangedCoordf64::from(start..end).map(&value, (2 * pixels.0, 2 * pixels.1));
        (halves + i32::from(pixels.0 < pixels.1)).div_euclid(2)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let minor = hint.weight().allow_light_points();
        self.ticks.iter().filter(|_| !minor).map(|&(value, _)| value).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        let tick = self.ticks.iter().find(|(tick, _)| tick.total_cmp(value).is_eq());
        tick.map(|(_, label)| label.clone()).unwrap_or_default()
    }
}

/// Which labels to print when each has `pitch` and needs `room`, and the stride between them.
/// Counting numbers thin out to round ones.
fn thinned(labels: &[String], pitch: f64, room: f64) -> (Vec<usize>, usize) {
    let mut strides = (0..7).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    let stride = strides.find(|&stride| real(stride) * pitch >= room).unwrap_or(usize::MAX);
    let numbers: Option<Vec<usize>> = labels.iter().map(|label| label.parse().ok()).collect();
    let counting = numbers.filter(|numbers| numbers.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1));
    let round = |&index: &usize| counting.as_ref().map_or(index, |numbers| numbers[index]).is_multiple_of(stride);
    ((0..labels.len()).filter(round).collect(), stride)
}
