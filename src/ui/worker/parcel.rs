//! What passes between the page and a worker: an array of byte arrays, a packed header and then columns.

use std::cell::Cell;

use js_sys::{Array, Uint8Array};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

use crate::{
    jobs::{Settings, pack, unpack},
    scenario::{Column, Columns, Error},
    ui::turns::{Turns, next_turn},
};

#[wasm_bindgen]
extern "C" {
    /// In `www/workers.js`.
    #[wasm_bindgen(js_namespace = tidemark, js_name = copyOf)]
    fn copy_of(bytes: &Uint8Array) -> Uint8Array;
}

/// Copying more than this takes a good part of a frame.
const MOST_BYTES_PUT_AT_ONCE: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// The columns are the events. With none, they are those of the run before.
    Run {
        settings: Settings,
        /// The page has the [`StreamIndex`](crate::run::StreamIndex) of the run before, and it is this run's too.
        keeps_index: bool,
        /// For a partial run, the processing time at which it stops.
        through_ms: Option<i64>,
    },
    Job {
        name: String,
        job: Vec<u8>,
        settings: Option<Settings>,
    },
}

/// The columns are those of the run's index, unless that is kept, and of the run. Or they are the events that go with the settings.
pub type Reply = Result<(Vec<u8>, Option<Settings>), Error>;

pub struct Parcel {
    pub parts: Array,
    /// How many of the parts have been taken, with the header.
    taken: Cell<u32>,
}

impl From<Array> for Parcel {
    fn from(parts: Array) -> Self {
        Self { parts, taken: Cell::new(1) }
    }
}

impl Parcel {
    pub fn new(header: &impl Serialize) -> Self {
        Array::of1(&Uint8Array::from(&pack(header)[..])).into()
    }

    pub fn header<T: DeserializeOwned>(&self) -> T {
        unpack(&self.part(0).to_vec())
    }

    pub fn has_columns(&self) -> bool {
        self.parts.length() > 1
    }

    pub fn put(&self, whole: &impl Columns) {
        whole.columns().into_iter().for_each(|column| self.put_column(column));
    }

    pub async fn put_in_turns(&self, whole: &impl Columns) {
        for column in whole.columns() {
            // Even the first waits, since the turn that asked for the work also renders the page.
            if column.bytes().len() > MOST_BYTES_PUT_AT_ONCE {
                next_turn().await;
            }
            self.put_column(column);
        }
    }

    /// `blank` must be of the type and the shape that was put in next.
    pub fn take<T: Columns>(&self, mut blank: T) -> T {
        blank.columns_mut().into_iter().for_each(|column| self.take_column(column));
        blank
    }

    pub async fn take_in_turns<T: Columns>(&self, mut blank: T) -> T {
        let mut turns = Turns::start();
        for column in blank.columns_mut() {
            self.take_column(column);
            turns.give_way().await;
        }
        // So much is new that the render which follows needs a turn to itself.
        if turns.were_several {
            next_turn().await;
        }
        blank
    }

    fn part(&self, place: u32) -> Uint8Array {
        self.parts.get(place).unchecked_into()
    }

    fn put_column(&self, column: &dyn Column) {
        let bytes = column.bytes();
        // SAFETY: the view is only read, and before anything can move the memory.
        let view = unsafe { Uint8Array::view_mut_raw(bytes.as_ptr().cast_mut().cast(), bytes.len()) };
        self.parts.push(&copy_of(&view));
    }

    fn take_column(&self, column: &mut dyn Column) {
        let part = self.part(self.taken.replace(self.taken.get() + 1));
        let length = part.length() as usize;
        // SAFETY: the room has the part's length, and the part is the same column in the same build's other module.
        unsafe {
            part.raw_copy_to_ptr(column.room(length).as_mut_ptr().cast());
            column.take_room(length);
        }
    }
}
