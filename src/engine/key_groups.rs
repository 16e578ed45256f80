//! Which subtask gets a key? Flink hashes the key to one of a fixed number of groups, and gives each subtask a range
//! of them.

/// Flink's default maximum parallelism, for any parallelism up to 85.
pub const KEY_GROUPS: usize = 128;

/// The group of a key that is a Java `String`.
pub fn key_group(key: &str) -> usize {
    let hash_code = key.encode_utf16().fold(0_u32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into()));
    (murmur3(hash_code) as i32).unsigned_abs() as usize % KEY_GROUPS
}

pub fn subtask_of_group(group: usize, parallelism: usize) -> usize {
    group * parallelism / KEY_GROUPS
}

/// MurmurHash3 of one 32-bit word, with seed 0.
fn murmur3(word: u32) -> u32 {
    let block = word.wrapping_mul(0xcc9e_2d51).rotate_left(15).wrapping_mul(0x1b87_3593);
    let mut hash = block.rotate_left(13).wrapping_mul(5).wrapping_add(0xe654_6b64) ^ 4;
    hash = (hash ^ (hash >> 16)).wrapping_mul(0x85eb_ca6b);
    hash = (hash ^ (hash >> 13)).wrapping_mul(0xc2b2_ae35);
    hash ^ (hash >> 16)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::limits::MAX_PARALLELISM;

    #[derive(serde::Deserialize)]
    struct Recorded {
        key: String,
        group: usize,
        subtasks: Vec<usize>,
    }

    #[test]
    fn keys_land_where_flink_puts_them() {
        let lines: Vec<_> = include_str!("../../tests/flink/key-groups.jsonl").lines().collect();
        assert!(lines.len() > 100);
        for line in lines {
            let Recorded { key, group, subtasks } = serde_json::from_str(line).unwrap();
            let ours: Vec<_> = (1..=MAX_PARALLELISM).map(|count| subtask_of_group(key_group(&key), count)).collect();
            assert_eq!((key_group(&key), ours), (group, subtasks), "{key}");
        }
    }
}
