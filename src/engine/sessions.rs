//! How the operator merges sessions.
//!
//! To Flink a session that grows is a new window. Here the oldest of the merged sessions lives on with new bounds, so
//! that the picture can follow it, while timers are set and deleted just as Flink's are.

use std::mem::take;

use super::{
    Bounds,
    log::Steps,
    operator::{Operator, Slot},
    trigger::{Context, TriggerState},
};
use crate::scenario::KeyId;

impl Operator {
    /// The session that takes an event whose own window is `own`; `None` if that stands alone and has expired.
    pub(super) fn session_for(&mut self, steps: &Steps, key: KeyId, own: Bounds) -> Option<Slot> {
        let newest = self.newest[key as usize];
        let touching: &mut [Slot] = match self.open.get(newest as usize).map(|window| window.bounds) {
            // Sessions never touch each other, so nothing older can reach an event that starts in the newest.
            Some(bounds) if bounds.start_ms <= own.start_ms && bounds.touches(own) => &mut [newest],
            _ => &mut self.sessions_touching(key, own),
        };
        let merged = touching.iter().fold(own, |merged, &slot| merged.cover(self.open[slot as usize].bounds));
        match *touching {
            [] if self.is_expired(own) => None,
            [] => Some(self.open_window(steps.latest(), key, own)),
            // Flink 2.3.0 loses the elements here if `own` equals a session that was itself merged. We keep them.
            [only] if self.open[only as usize].bounds == merged => Some(only),
            _ => Some(self.merge(steps, key, touching, merged)),
        }
    }

    fn sessions_touching(&self, key: KeyId, own: Bounds) -> Vec<Slot> {
        let not_after = self.by_start.range((key, i64::MIN)..=(key, own.end_ms)).rev().map(|(_, &slot)| slot);
        not_after.take_while(|&slot| self.open[slot as usize].bounds.touches(own)).collect()
    }

    fn merge(&mut self, steps: &Steps, key: KeyId, parts: &mut [Slot], merged: Bounds) -> Slot {
        let survivor = *parts.iter().min_by_key(|&&slot| self.open[slot as usize].id).expect("a merge has parts");
        let members = parts.len() + 1;
        if members > 2 {
            parts.sort_by_key(|&slot| hash_set_position(self.open[slot as usize].bounds, members));
        }
        self.merge_triggers(steps.now_ms, parts, survivor, merged);
        if members > 2 {
            self.merge_contents(steps, parts, survivor);
        }
        let window = &mut self.open[survivor as usize];
        let old_start_ms = std::mem::replace(&mut window.bounds, merged).start_ms;
        self.log.windows[window.id as usize].bounds = merged;
        if old_start_ms != merged.start_ms {
            self.by_start.remove(&(key, old_start_ms));
            self.index(key, survivor);
        }
        survivor
    }

    /// The merged window sets its timers first, and then each part deletes its own.
    fn merge_triggers(&mut self, now_ms: i64, parts: &[Slot], survivor: Slot, merged: Bounds) {
        let (firer, mut state, mut own_timers) = (self.firer, TriggerState::default(), take(&mut self.spare_timers));
        parts.iter().for_each(|&slot| state.absorb(&mut self.open[slot as usize].trigger));
        firer.on_merge(&mut Context {
            state: &mut state,
            own_timers: &mut own_timers,
            last_instant_ms: merged.last_instant_ms(),
            ..self.context(survivor, now_ms)
        });
        for &slot in parts {
            let (clock, due_ms) = self.clean_up_timer(self.open[slot as usize].bounds).expect("sessions have bounds");
            let mut part = self.context(slot, now_ms);
            firer.clear(&mut part);
            part.delete_timer(clock, due_ms);
            part.timers.orphan(part.own_timers);
        }
        let window = &mut self.open[survivor as usize];
        window.trigger = state;
        self.spare_timers = std::mem::replace(&mut window.timers, own_timers);
    }

    fn merge_contents(&mut self, steps: &Steps, parts: &[Slot], survivor: Slot) {
        let elements = parts.iter().flat_map(|&slot| take(&mut self.open[slot as usize].elements)).collect();
        for &slot in parts.iter().filter(|&&slot| slot != survivor) {
            let part = &mut self.open[slot as usize];
            let (id, head, accumulator) = (part.id, part.head, take(&mut part.accumulator));
            let window = &mut self.open[survivor as usize];
            self.held.windows -= u32::from(accumulator.count() > 0 && window.accumulator.count() > 0);
            window.accumulator.absorb(self.stage.aggregate, accumulator);
            window.head = self.log.contents.join(window.head, head, steps.latest());
            self.log.windows[id as usize].merged_into = Some(window.id);
            self.close(slot, steps.latest());
        }
        self.open[survivor as usize].elements = elements;
    }
}

/// Flink joins the sessions' elements in the order of a Java `HashSet` of their bounds, not in order of arrival.
/// Count and delta evictors see that order.
fn hash_set_position(bounds: Bounds, members: usize) -> (u32, i64) {
    let mut bits = bounds.start_ms.wrapping_add(bounds.end_ms) as u64;
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    let hash = (bits ^ (bits >> 31)) as u32;
    let buckets = (members * 4).div_ceil(3).next_power_of_two().max(16) as u32;
    ((hash ^ (hash >> 16)) % buckets, bounds.start_ms)
}
