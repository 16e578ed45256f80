//! Window timers on both clocks.
//!
//! A window has at most one timer per clock and time, whoever sets it, so deleting a trigger's timer can delete the
//! clean-up too. The queue is a plain binary heap, as Flink's is: given the same calls, timers of equal time leave it
//! in the same order, which a count trigger or an evictor in the next stage can see.
//!
//! Where nothing can see it, equal timers may leave by owner instead. That order does not depend on the calls, so a
//! timer can be postponed without moving it: it sinks to its place when its old time comes.

use smallvec::SmallVec;

use crate::scenario::Clock;

/// The owner of a timer whose window has gone. It stays queued, and does nothing.
const ORPHANED: u32 = u32::MAX;

/// The timers of one window.
#[derive(Debug, Default)]
pub struct OwnTimers(SmallVec<[OwnTimer; 2]>);

#[derive(Debug)]
struct OwnTimer {
    clock: Clock,
    due_ms: i64,
    id: u32,
}

impl OwnTimers {
    fn position(&self, clock: Clock, due_ms: i64) -> Option<usize> {
        self.0.iter().position(|timer| timer.due_ms == due_ms && timer.clock == clock)
    }

    /// Forgets a timer that has left the queue, and gives its id.
    pub fn forget(&mut self, clock: Clock, due_ms: i64) -> Option<u32> {
        Some(self.0.swap_remove(self.position(clock, due_ms)?).id)
    }
}

#[derive(Default)]
pub struct Timers([Queue; 2]);

impl Timers {
    pub fn new(orders_by_owner: bool) -> Self {
        Self([(); 2].map(|()| Queue { orders_by_owner, ..Queue::default() }))
    }

    /// Only for timers that are ordered by owner.
    #[inline]
    pub fn postpone(&mut self, own: &mut OwnTimers, by_ms: i64) {
        for timer in &mut own.0 {
            timer.due_ms += by_ms;
            self.0[timer.clock as usize].entries[timer.id as usize].due_ms = timer.due_ms;
        }
    }

    #[inline]
    pub fn set(&mut self, own: &mut OwnTimers, owner: u32, clock: Clock, due_ms: i64) {
        if own.position(clock, due_ms).is_none() {
            own.0.push(OwnTimer { clock, due_ms, id: self.0[clock as usize].insert(due_ms, owner) });
        }
    }

    pub fn delete(&mut self, own: &mut OwnTimers, clock: Clock, due_ms: i64) {
        if let Some(id) = own.forget(clock, due_ms) {
            self.0[clock as usize].remove(id);
        }
    }

    pub fn orphan(&mut self, own: &mut OwnTimers) {
        for timer in own.0.drain(..) {
            self.0[timer.clock as usize].entries[timer.id as usize].owner = ORPHANED;
        }
    }

    /// No timer is due before this.
    #[inline]
    pub fn next_due_ms(&self, clock: Clock) -> Option<i64> {
        self.0[clock as usize].heap.first().map(|node| node.due_ms)
    }

    /// Takes the earliest timer that is due by `now_ms`, as its time and its owner.
    pub fn pop_due(&mut self, clock: Clock, now_ms: i64) -> Option<(i64, u32)> {
        let queue = &mut self.0[clock as usize];
        loop {
            let node = *queue.heap.first().filter(|node| node.due_ms <= now_ms)?;
            let Entry { owner, due_ms, .. } = queue.entries[node.id as usize];
            if due_ms > node.due_ms {
                queue.settle(0, Node { due_ms, ..node });
                continue;
            }
            queue.remove(node.id);
            if owner != ORPHANED {
                return Some((node.due_ms, owner));
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Node {
    due_ms: i64,
    /// Decides between equal times, unless it is equal too.
    rank: u32,
    id: u32,
}

impl Node {
    #[inline]
    fn is_before(self, other: Self) -> bool {
        (self.due_ms < other.due_ms) | ((self.due_ms == other.due_ms) & (self.rank < other.rank))
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// Later than its node's, if it has been postponed.
    due_ms: i64,
    owner: u32,
    position: u32,
}

/// A min-heap that can remove any member.
#[derive(Default)]
struct Queue {
    heap: Vec<Node>,
    entries: Vec<Entry>,
    free_ids: Vec<u32>,
    orders_by_owner: bool,
}

impl Queue {
    fn insert(&mut self, due_ms: i64, owner: u32) -> u32 {
        let id = self.free_ids.pop().unwrap_or_else(|| {
            self.entries.push(Entry::default());
            self.entries.len() as u32 - 1
        });
        self.entries[id as usize] = Entry { due_ms, owner, position: 0 };
        let node = Node { due_ms, rank: if self.orders_by_owner { owner } else { 0 }, id };
        self.heap.push(node);
        self.sift_up(self.heap.len() - 1, node);
        id
    }

    fn remove(&mut self, id: u32) {
        self.free_ids.push(id);
        if let Some(last) = self.heap.pop().filter(|last| last.id != id) {
            self.settle(self.entries[id as usize].position as usize, last);
        }
    }

    fn settle(&mut self, mut hole: usize, node: Node) {
        while let Some(child) = self.earlier_child(hole).filter(|&child| self.heap[child].is_before(node)) {
            self.place(hole, self.heap[child]);
            hole = child;
        }
        self.sift_up(hole, node);
    }

    fn earlier_child(&self, parent: usize) -> Option<usize> {
        let left = 2 * parent + 1;
        let left_node = *self.heap.get(left)?;
        Some(left + usize::from(self.heap.get(left + 1).is_some_and(|right| right.is_before(left_node))))
    }

    fn sift_up(&mut self, mut hole: usize, node: Node) {
        while hole > 0 && node.is_before(self.heap[(hole - 1) / 2]) {
            self.place(hole, self.heap[(hole - 1) / 2]);
            hole = (hole - 1) / 2;
        }
        self.place(hole, node);
    }

    fn place(&mut self, position: usize, node: Node) {
        self.heap[position] = node;
        self.entries[node.id as usize].position = position as u32;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn timers_leave_in_order_once_each_unless_deleted_or_orphaned() {
        let (mut timers, mut first, mut second) = (Timers::default(), OwnTimers::default(), OwnTimers::default());
        for due_ms in [7, 3, 9, 3, 1, 5] {
            timers.set(&mut first, 0, Clock::Event, due_ms);
        }
        timers.set(&mut first, 0, Clock::Processing, 2);
        timers.set(&mut second, 1, Clock::Event, 4);
        timers.delete(&mut first, Clock::Event, 5);
        timers.orphan(&mut second);
        let due: Vec<_> = std::iter::from_fn(|| timers.pop_due(Clock::Event, 8)).collect();
        assert_eq!(due, [(1, 0), (3, 0), (7, 0)]);
        assert_eq!([Clock::Event, Clock::Processing].map(|clock| timers.next_due_ms(clock)), [Some(9), Some(2)]);
    }
}
