//! What is still waiting to fire.

use crate::engine::{NEVER, StageRun, StepIndex, Timing, WindowId};

/// How many records a count or global window has taken since it last fired.
pub fn taken_since_firing(stage: StageRun<'_>, id: WindowId, step: StepIndex) -> usize {
    let window = stage.window(id);
    let since = stage.firings_of(id, step).last().map_or(0, |&firing| stage.firing(firing).step);
    let since = since.max(window.opened - 1);
    let taken_by = |step| stage.arrived(stage.records_of(window.key), step).len();
    taken_by(step) - taken_by(since)
}

/// The windows that still owe a result when the run ends.
pub fn unfired(stage: StageRun<'_>) -> impl Iterator<Item = WindowId> + Clone {
    let end = stage.run.last_step();
    let open = stage.windows().iter().zip(0..).filter(|(window, _)| window.closed == NEVER).map(|(_, id)| id);
    open.filter(move |&id| {
        if stage.settings.windows.has_bounds() {
            stage.firings_of(id, end).iter().all(|&firing| stage.firing(firing).timing == Timing::Early)
                && stage.members_at(id, end).next().is_some()
        } else {
            taken_since_firing(stage, id, end) > 0
        }
    })
}
