//! Splits a render that would make one long task.

use gloo::timers::callback::Timeout;
use yew::prelude::*;

/// False in the turn in which the component first renders, and true from the next on.
#[hook]
pub fn use_next_turn() -> bool {
    let has_come = use_state_eq(|| false);
    let setter = has_come.setter();
    use_memo((), move |()| Timeout::new(0, move || setter.set(true)));
    *has_come
}
