//! Kryo's bytes depend on its version and its registrations, so Tidemark shows recordings instead of working them out.

use crate::text::{Message, msg};

/// Written by `./dev record-bytes`: one line of hexadecimal bytes for each example.
const RECORDED: &str = include_str!("kryo.txt");

pub fn kryo_examples() -> impl Iterator<Item = (Message, Vec<u8>)> {
    let bytes = |line: &str| line.split(' ').filter_map(|byte| u8::from_str_radix(byte, 16).ok()).collect();
    let names = [msg!("record-kryo-plain"), msg!("record-kryo-null"), msg!("record-kryo-unregistered")];
    names.into_iter().zip(RECORDED.lines().map(bytes))
}
