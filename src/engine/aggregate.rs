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
    /// Boxed, because every open window has an accumulator and few count visitors.
    #[allow(clippy::box_collection)]
    visitors: Option<Box<FxHashSet<u32>>>,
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
    #[inline(always)]
    pub fn add(&mut self, aggregate: Aggregate, value: f64, visitor: u32) {
        self.add_value(aggregate, value);
        if aggregate == Aggregate::Distinct && visitor != 0 {
            self.add_visitor(visitor);
        }
    }

    /// Not for `distinct`.
    #[inline(always)]
    pub fn add_value(&mut self, aggregate: Aggregate, value: f64) {
        self.fold(aggregate, value);
        self.count += 1;
    }

    #[inline(never)]
    fn add_visitor(&mut self, visitor: u32) {
        self.visitors.get_or_insert_default().insert(visitor);
    }

    pub fn absorb(&mut self, aggregate: Aggregate, other: Self) {
        self.include(aggregate, &other);
        if let Some(mut theirs) = other.visitors {
            let ours = self.visitors.get_or_insert_default();
            if ours.len() < theirs.len() {
                std::mem::swap(ours, &mut theirs);
            }
            ours.extend(*theirs);
        }
    }

    /// Not for `distinct`.
    #[inline]
    pub fn include(&mut self, aggregate: Aggregate, other: &Self) {
        if other.count > 0 {
            self.fold(aggregate, other.value - other.excess);
            self.count += other.count;
        }
    }

    /// Undoes [`Self::include`], for counts and for sums that are exact.
    pub fn exclude(&mut self, other: &Self) {
        self.value -= other.value;
        self.count -= other.count;
    }

    /// Meaningless while it is empty: an empty window gives no result.
    pub fn result(&self, aggregate: Aggregate) -> f64 {
        match aggregate {
            Aggregate::Count => self.count.into(),
            Aggregate::Sum | Aggregate::Min | Aggregate::Max => self.value - self.excess,
            Aggregate::Avg => (self.value - self.excess) / f64::from(self.count),
            Aggregate::Distinct => self.visitors.as_ref().map_or(0, |visitors| visitors.len()) as f64,
        }
    }

    #[inline(always)]
    fn fold(&mut self, aggregate: Aggregate, value: f64) {
        match aggregate {
            Aggregate::Sum | Aggregate::Avg => {
                let corrected = value - self.excess;
                let sum = self.value + corrected;
                self.excess = (sum - self.value) - corrected;
                self.value = sum;
            }
            // As in Java, -0 is less than 0, so that the order of the values never matters.
            Aggregate::Min if self.count == 0 || value.total_cmp(&self.value).is_lt() => self.value = value,
            Aggregate::Max if self.count == 0 || value.total_cmp(&self.value).is_gt() => self.value = value,
            _ => {}
        }
    }
}
