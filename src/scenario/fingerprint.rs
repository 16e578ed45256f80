//! A short name for a lesson, a homework or a stream, made from its content.

use super::events::Events;

/// FNV-1a. Links and handed-in codes depend on it, so it never changes.
pub fn fingerprint(bytes: impl IntoIterator<Item = u8>) -> u32 {
    bytes.into_iter().fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl Events {
    /// Of what a job takes from its events: their number, the range of their times, and a sample of times, keys and
    /// values. The order of the rows does count, but not when they arrive or from which source.
    pub(crate) fn fingerprint(&self) -> u32 {
        const SAMPLED: usize = 1000;
        let (first_ms, last_ms) = self.time_range_ms().unwrap_or_default();
        let rows = self.ids().step_by(self.len() / SAMPLED + 1).flat_map(|id| {
            let key = self.key_id(id).map_or("", |key| self.keys().get(key));
            [self.time_ms(id), self.value(id) as i64, fingerprint(key.bytes()).into()]
        });
        fingerprint([self.len() as i64, first_ms, last_ms].into_iter().chain(rows).flat_map(i64::to_le_bytes))
    }
}
