//! One source's watermark generator: bounded out-of-orderness, with Flink's idleness timer around it.

use crate::{
    scenario::{Formula, Watermarks},
    text::NO_WATERMARK,
};

/// How far a generated watermark stays behind the newest time seen.
pub fn lag_ms(watermarks: &Watermarks) -> i64 {
    watermarks.delay_ms + i64::from(watermarks.formula == Formula::DataStream)
}

pub enum OnTick {
    Send(i64),
    GoIdle { quiet_since_ms: i64 },
    Nothing,
}

#[derive(Clone, Copy, PartialEq)]
enum Activity {
    /// An event came since the last tick.
    Fresh,
    /// The next tick without an event starts the idle timer.
    Checked,
    QuietSince(i64),
    Idle,
}

#[derive(Clone)]
pub struct Generator {
    settings: Watermarks,
    /// [`NO_WATERMARK`] before the first event.
    pub newest_ms: i64,
    events_since_sent: i64,
    activity: Activity,
}

impl Generator {
    pub fn new(settings: Watermarks) -> Self {
        Self { settings, newest_ms: NO_WATERMARK, events_since_sent: 0, activity: Activity::Checked }
    }

    /// How many more events it takes to send a watermark, if events ever do.
    pub fn events_until_sending(&self) -> Option<usize> {
        self.settings.every_events.map(|every_events| (every_events - self.events_since_sent) as usize)
    }

    /// The watermark to send after these events, if one is due. None is due before the last of them.
    #[inline]
    pub fn on_events(&mut self, events: usize, newest_ms: i64) -> Option<i64> {
        self.newest_ms = newest_ms;
        self.activity = Activity::Fresh;
        self.events_since_sent += events as i64;
        (Some(self.events_since_sent) == self.settings.every_events).then(|| {
            self.events_since_sent = 0;
            self.watermark_ms()
        })
    }

    pub fn on_tick(&mut self, now_ms: i64) -> OnTick {
        match (self.activity, self.settings.idle_after_ms) {
            (Activity::Idle, _) => return OnTick::Nothing,
            (Activity::QuietSince(quiet_since_ms), Some(idle_after_ms)) if now_ms - quiet_since_ms > idle_after_ms => {
                self.activity = Activity::Idle;
                return OnTick::GoIdle { quiet_since_ms };
            }
            (Activity::Fresh, _) => self.activity = Activity::Checked,
            (Activity::Checked, Some(_)) => self.activity = Activity::QuietSince(now_ms),
            _ => {}
        }
        OnTick::Send(self.watermark_ms())
    }

    /// After a tick at `now_ms`: with no further event, no tick before this time changes anything.
    pub fn next_change_ms(&self, now_ms: i64) -> Option<i64> {
        let idle_after_ms = self.settings.idle_after_ms?;
        match self.activity {
            Activity::Fresh | Activity::Checked => Some(now_ms + 1),
            Activity::QuietSince(quiet_since_ms) => Some(quiet_since_ms + idle_after_ms + 1),
            Activity::Idle => None,
        }
    }

    fn watermark_ms(&self) -> i64 {
        self.newest_ms.saturating_sub(lag_ms(&self.settings))
    }
}
