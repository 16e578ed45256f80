//! What is written on a window, from the fullest wording down to the shortest.

use crate::{
    engine::{FiringId, Phase, StageRun, Timing, WindowId},
    explain::names,
    scene::Frame,
    text::{format_number, msg},
};

/// Adding up more elements than this, for each window in each frame, would be felt.
pub const MOST_ELEMENTS_ADDED: usize = 20_000;

pub fn texts(frame: &Frame<'_>, stage: StageRun<'_>, id: WindowId, phase: Phase) -> Vec<String> {
    let fired = stage.firings_of(id, frame.step());
    let (early, rest) = fired.split_at(fired.partition_point(|&firing| stage.firing(firing).timing == Timing::Early));
    let last = fired.last().map_or(String::new(), |&firing| format_number(stage.firing(firing).value));
    let state = frame.say(&match phase {
        Phase::Kept => msg!("timeline-kept"),
        Phase::Cleared => msg!("timeline-cleared"),
        _ => msg!("timeline-open"),
    });
    if phase != Phase::Open && !fired.is_empty() {
        let values = history(stage, if rest.is_empty() { early } else { rest });
        let full = frame.say(&if rest.is_empty() {
            msg!("timeline-fired-early", values = values.as_str())
        } else {
            msg!("timeline-fired", values = values.as_str())
        });
        return vec![format!("{full} · {state}"), full, format!("✓ {values}"), format!("✓ {last}"), last];
    }
    if phase == Phase::Cleared {
        return vec![frame.say(&msg!("timeline-never-fired")), state];
    }
    let mut texts = match stage.aggregate(stage.members_at(id, frame.step()).take(MOST_ELEMENTS_ADDED)) {
        Some((_, elements)) if elements as usize == MOST_ELEMENTS_ADDED => vec![state],
        Some((value, _)) => {
            let (name, value) = (frame.say(&names::aggregate(stage.settings.aggregate)), format_number(value));
            vec![format!("{state} · {name} {value}"), format!("{name} {value}"), value]
        }
        None => vec![format!("{state} · {}", frame.say(&msg!("timeline-purged"))), state],
    };
    if !fired.is_empty() {
        let values = history(stage, fired);
        let so_far = if rest.is_empty() {
            msg!("timeline-fired-early", values = values)
        } else {
            msg!("timeline-fired", values = values)
        };
        texts.splice(
            0..0,
            [format!("{} · {}", texts[0], frame.say(&so_far)), format!("{} · ✓ {last}", texts[texts.len() - 1])],
        );
    }
    texts
}

/// `1 → 3`, with only the last three.
pub fn history(stage: StageRun<'_>, firings: &[FiringId]) -> String {
    let shown =
        firings[firings.len().saturating_sub(3)..].iter().map(|&firing| format_number(stage.firing(firing).value));
    (firings.len() > 3).then(|| "…".to_owned()).into_iter().chain(shown).collect::<Vec<_>>().join(" → ")
}
