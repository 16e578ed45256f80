//! Large things as plain lists, which a page and its worker can copy between their memories without reading them.

use std::mem::MaybeUninit;

/// A list of values that point to nothing.
pub trait Column {
    fn bytes(&self) -> &[MaybeUninit<u8>];

    /// Empties the list, and gives the place for this many bytes.
    fn room(&mut self, length: usize) -> &mut [MaybeUninit<u8>];

    /// # Safety
    /// The latest [`Self::room`], of this length, must now hold the [`Self::bytes`] of a column of the same type.
    unsafe fn take_room(&mut self, length: usize);
}

impl<T: Copy + 'static> Column for Vec<T> {
    fn bytes(&self) -> &[MaybeUninit<u8>] {
        // SAFETY: these are the list's own bytes, and padding among them may be uninitialised.
        unsafe { std::slice::from_raw_parts(self.as_ptr().cast(), size_of_val(&self[..])) }
    }

    fn room(&mut self, length: usize) -> &mut [MaybeUninit<u8>] {
        let values = length.div_ceil(size_of::<T>());
        self.clear();
        if self.capacity() < values {
            // With a little to spare, a list that is filled again and again keeps its place.
            *self = Self::with_capacity(values + values / 32);
        }
        // SAFETY: at least that many bytes are allocated.
        unsafe { std::slice::from_raw_parts_mut(self.as_mut_ptr().cast(), length) }
    }

    unsafe fn take_room(&mut self, length: usize) {
        // SAFETY: the caller has filled the room with values.
        unsafe { self.set_len(length / size_of::<T>()) }
    }
}

impl Column for String {
    fn bytes(&self) -> &[MaybeUninit<u8>] {
        // SAFETY: these are the text's own bytes.
        unsafe { std::slice::from_raw_parts(self.as_ptr().cast(), self.len()) }
    }

    fn room(&mut self, length: usize) -> &mut [MaybeUninit<u8>] {
        // SAFETY: the text is left empty.
        unsafe { self.as_mut_vec() }.room(length)
    }

    unsafe fn take_room(&mut self, length: usize) {
        // SAFETY: the caller has filled the room with another text.
        unsafe { self.as_mut_vec().take_room(length) }
    }
}

/// Lists all its columns, always in the same order.
pub trait Columns {
    fn columns(&self) -> Vec<&dyn Column>;
    fn columns_mut(&mut self) -> Vec<&mut dyn Column>;
}

impl<T: Columns> Columns for Vec<T> {
    fn columns(&self) -> Vec<&dyn Column> {
        self.iter().flat_map(T::columns).collect()
    }

    fn columns_mut(&mut self) -> Vec<&mut dyn Column> {
        self.iter_mut().flat_map(T::columns_mut).collect()
    }
}

/// Implements [`Columns`]. Every field must be named: as a column, as a part with columns of its own, or as left out.
macro_rules! columns {
    ($type:ident { columns: [$($column:ident),*], parts: [$($part:ident),*], left_out: [$($other:ident),*] }) => {
        impl $crate::scenario::Columns for $type {
            fn columns(&self) -> Vec<&dyn $crate::scenario::Column> {
                let Self { $($column,)* $($part,)* $($other: _,)* } = self;
                let lists = [vec![$($column as &dyn $crate::scenario::Column),*], $($part.columns()),*];
                lists.into_iter().flatten().collect()
            }

            fn columns_mut(&mut self) -> Vec<&mut dyn $crate::scenario::Column> {
                let Self { $($column,)* $($part,)* $($other: _,)* } = self;
                let lists = [vec![$($column as &mut dyn $crate::scenario::Column),*], $($part.columns_mut()),*];
                lists.into_iter().flatten().collect()
            }
        }
    };
}
pub(crate) use columns;

#[cfg(test)]
pub fn copy_columns<T: Columns>(from: &T, mut to: T) -> T {
    for (from, to) in from.columns().into_iter().zip(to.columns_mut()) {
        to.room(from.bytes().len()).copy_from_slice(from.bytes());
        // SAFETY: values of one type list their columns in one order.
        unsafe { to.take_room(from.bytes().len()) };
    }
    to
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::{Events, Row};

    #[test]
    fn copied_events_are_equal_and_go_on_sharing_their_keys() {
        let events: Events =
            [Row::event(1, 2, "水", 0.5), Row::watermark(2, 9), Row::event(3, 1, "b", 2.0)].into_iter().collect();
        let mut copy = copy_columns(&events, Events::default());
        assert_eq!((&copy, copy.time_range_ms()), (&events, Some((1, 9))));
        copy.push(&Row::event(4, 4, "水", 1.0));
        assert_eq!((copy.key_id(3), copy.keys().count()), (events.key_id(0), 3));
    }
}
