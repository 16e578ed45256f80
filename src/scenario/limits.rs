//! The sizes past which Tidemark refuses, so that no input can hang it. `docs/limits.md` lists them for users.

/// A browser gives one wasm module 4 GB at the very most, and the page keeps more than one run.
pub const MAX_EVENTS: usize = if cfg!(target_arch = "wasm32") { 3_000_000 } else { 20_000_000 };
pub const MAX_FILE_BYTES: usize = if cfg!(target_arch = "wasm32") { 500_000_000 } else { 2_000_000_000 };
pub const MAX_SOURCES: usize = 256;
pub const MAX_STAGES: usize = 8;
pub const MAX_PARALLELISM: usize = 8;
pub const MAX_WINDOWS_PER_EVENT: i64 = 100_000;
pub const MAX_UNPACKED_LINK_BYTES: usize = 16_000_000;

/// A time plus a duration must stay exact as a JavaScript number, which ends at 2^53.
pub const MAX_TIME_MS: i64 = 4_000_000_000_000_000;
/// About 3,000 years. Eight stages of windows this long still end below 2^53.
pub const MAX_DURATION_MS: i64 = 100_000_000_000_000;
pub const MAX_COUNT: i64 = 1_000_000_000;
/// Sums of sums of such values cannot overflow.
pub const MAX_VALUE: f64 = 1e100;

/// A limit on a run's work, which grows with the stream so that it stops only what is out of proportion.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub base: usize,
    pub per_event: usize,
}

impl Allowance {
    /// The stages share the base, or a chain could multiply the work of a few bytes.
    pub fn for_stage(self, events: usize, stages: usize) -> usize {
        (self.base / stages).saturating_add(self.per_event.saturating_mul(events))
    }
}

pub const WINDOWS: Allowance = Allowance { base: 1_000_000, per_event: 2 };
pub const RESULTS: Allowance = Allowance { base: 1_000_000, per_event: 2 };
/// Times that a record is put in a window.
pub const MEMBERSHIPS: Allowance = Allowance { base: 5_000_000, per_event: 16 };
/// Times that an evictor looks at an element.
pub const EVICTOR_VISITS: Allowance = Allowance { base: 50_000_000, per_event: 200 };
/// Times that sliding windows, which share their records, have to look at one of them or at a slice of them.
pub const SLICE_VISITS: Allowance = Allowance { base: 50_000_000, per_event: 200 };
