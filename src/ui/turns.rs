//! Long work on the main thread goes in short turns, so that input and painting come between them.

use gloo::timers::future::TimeoutFuture;
use js_sys::Date;

const TURN_MS: f64 = 8.0;

pub async fn next_turn() {
    TimeoutFuture::new(0).await;
}

/// The turns of one piece of work.
pub struct Turns {
    since_ms: f64,
    pub were_several: bool,
}

impl Turns {
    pub fn start() -> Self {
        Self { since_ms: Date::now(), were_several: false }
    }

    /// Waits for the next turn, if this one is used up.
    pub async fn give_way(&mut self) {
        if Date::now() - self.since_ms > TURN_MS {
            next_turn().await;
            *self = Self { were_several: true, ..Self::start() };
        }
    }
}
