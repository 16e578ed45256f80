//! Texts that many rows share, each stored once.

use std::{hash::Hasher, ops::Range};

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use super::columns::columns;

/// Texts, numbered in order of first use after the empty one.
#[derive(Clone, Debug, Default)]
pub struct Names {
    /// All but the empty one, end to end.
    text: String,
    ends: Vec<usize>,
    /// A copy from a worker comes without it, and catches up if it is ever added to.
    ids: HashTable<u32>,
}

columns!(Names { columns: [text, ends], parts: [], left_out: [ids] });

impl Names {
    pub fn get(&self, id: u32) -> &str {
        &self.text[span_of(&self.ends, id)]
    }

    /// Looks through all the texts.
    pub fn find(&self, name: &str) -> Option<u32> {
        (0..self.count() as u32).find(|&id| self.get(id) == name)
    }

    /// How many ids there are, the empty text's included.
    pub fn count(&self) -> usize {
        self.ends.len() + 1
    }

    #[inline(always)]
    pub(super) fn intern(&mut self, name: &str) -> u32 {
        if name.is_empty() { 0 } else { self.indexed(name).unwrap_or_else(|| self.add(name)) }
    }

    #[inline(always)]
    fn indexed(&self, name: &str) -> Option<u32> {
        // Names are short, and in wasm `==` would be a call.
        let is_it = |&id: &u32| {
            let known = &self.text.as_bytes()[span_of(&self.ends, id)];
            known.len() == name.len() && known.iter().zip(name.bytes()).all(|(&one, other)| one == other)
        };
        self.ids.find(hash_of(name), is_it).copied()
    }

    #[cold]
    fn add(&mut self, name: &str) -> u32 {
        while self.ids.len() < self.ends.len() {
            let hash = |&id: &u32| hash_of(&self.text[span_of(&self.ends, id)]);
            let id = self.ids.len() as u32 + 1;
            self.ids.insert_unique(hash(&id), id, hash);
        }
        self.indexed(name).unwrap_or_else(|| {
            self.text.push_str(name);
            self.ends.push(self.text.len());
            self.ends.len() as u32
        })
    }
}

#[inline(always)]
fn hash_of(name: &str) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(name.as_bytes());
    hasher.finish()
}

#[inline(always)]
fn span_of(ends: &[usize], id: u32) -> Range<usize> {
    let end_of = |id: u32| id.checked_sub(1).map_or(0, |place| ends[place as usize]);
    end_of(id.saturating_sub(1))..end_of(id)
}
