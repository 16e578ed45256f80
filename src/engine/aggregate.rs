//! What is a window's result?

use rustc_hash::FxHashSet;

use crate::scenario::Aggregate;

#[derive(Clone, Debug, Default)]
pub struct Accumulator {
    count: u32,
    /// The sum, the least or the greatest value.
    value: f64,
    /// Kahan's correction, as in Java's `DoubleSummaryStatistics`, so that sums of decimals agree digit for digit.
    excess: f64,
    visitors: FxHashSet<u32>,
}

impl Accumulator {
    pub fn of(aggregate: Aggregate, values_and_visitors: impl Iterator<Item = (f64, u32)>) -> Self {
        let mut accumulator = Self::default();
        values_and_visitors.for_each(|(value, visitor)| accumulator.add(aggregate, value, visitor));
        accumulator
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    /// Visitor 0 is none, and `distinct` skips it as SQL skips null.
    #[inline]
    pub fn add(&mut self, aggregate: Aggregate, value: f64, visitor: u32) {
        self.fold(aggregate, value);
        self.count += 1;
        if aggregate == Aggregate::Distinct && visitor != 0 {
            self.visitors.insert(visitor);
        }
    }

    pub fn absorb(&mut self, aggregate: Aggregate, mut other: Self) {
        if other.count > 0 {
            self.fold(aggregate, other.value - other.excess);
            self.count += other.count;
            if self.visitors.len() < other.visitors.len() {
                std::mem::swap(&mut self.visitors, &mut other.visitors);
            }
            self.visitors.extend(other.visitors);
        }
    }

    /// Meaningless while it is empty: an empty window gives no result.
    pub fn result(&self, aggregate: Aggregate) -> f64 {
        match aggregate {
            Aggregate::Count => self.count.into(),
            Aggregate::Sum | Aggregate::Min | Aggregate::Max => self.value - self.excess,
            Aggregate::Avg => (self.value - self.excess) / f64::from(self.count),
            Aggregate::Distinct => self.visitors.len() as f64,
        }
    }

    #[inline]
    fn fold(&mut self, aggregate: Aggregate, value: f64) {
        match aggregate {
            Aggregate::Sum | Aggregate::Avg => {
                let corrected = value - self.excess;
                let sum = self.value + corrected;
                self.excess = (sum - self.value) - corrected;
                self.value = sum;
            }
            Aggregate::Min if self.count == 0 || value < self.value => self.value = value,
            Aggregate::Max if self.count == 0 || value > self.value => self.value = value,
            _ => {}
        }
    }
}
