//! Saves work in the browser as it is done, and brings it back.
//!
//! Each scenario that is opened and then edited becomes a draft of its own, so opening something never overwrites
//! anything. One that no link can hold becomes a draft at once.

mod database;
mod items;
mod saver;

use std::cell::RefCell;

use gloo::utils::window;
use yew::{platform::spawn_local, prelude::*};

pub use items::DraftItems;

use super::{
    browser, files,
    store::{Action, Store},
};
use crate::{
    scenario::link::{Anchor, Link, pack},
    text::{Message, msg},
};

/// Stands in the address in place of a scenario that is too large for it. Its value is the draft's id.
pub const LINK_PARAMETER: &str = "too-large-for-a-link";

thread_local! {
    static PRESENT_ID: RefCell<String> = RefCell::default();
    /// The draft that the next scenario to be opened comes from.
    static RESUMED_ID: RefCell<Option<String>> = RefCell::default();
}

/// The draft in which edits are saved now.
pub fn present_id() -> String {
    PRESENT_ID.with_borrow(String::clone)
}

/// Ids sort by age.
fn new_id() -> String {
    format!("{:011x}{:05x}", js_sys::Date::now() as u64, (js_sys::Math::random() * 1e6) as u32)
}

#[hook]
pub fn use_drafts(store: &Store) {
    let opening_link = use_memo((), |()| Link::parse(&browser::fragment()));
    use_effect_with((), {
        let store = store.clone();
        move |()| {
            if store.openings > 0 {
                RESUMED_ID.set(
                    window().history().and_then(|history| history.state()).ok().and_then(|state| state.as_string()),
                );
            }
            spawn_local(async move { restore(&store, &opening_link).await });
        }
    });

    // A change within the same opening is an edit.
    let seen = use_mut_ref(|| None::<u32>);
    let own = store.set_aside.as_ref().map_or(&store.scenario, |(own, _)| own);
    use_effect_with((store.openings, own.clone()), {
        let store = store.clone();
        move |(openings, scenario)| {
            let is_edit = seen.replace(Some(*openings)) == Some(*openings);
            let resumed = RESUMED_ID.take().filter(|_| !is_edit);
            let needs_saving = is_edit || resumed.is_none() && pack(scenario).is_none();
            if !is_edit {
                PRESENT_ID.set(resumed.unwrap_or_else(new_id));
            }
            if needs_saving && !store.is_embedded {
                saver::save(present_id(), scenario.clone(), store.sends(Action::Inform(msg!("drafts-not-saved"))));
            }
        }
    });
}

/// Opens the draft that a link pasted into an open page names.
pub fn follow(store: &Store, link: Link) {
    if link.get(LINK_PARAMETER).is_some_and(|id| id != present_id()) {
        let store = store.clone();
        spawn_local(async move { restore(&store, &link).await });
    }
}

/// Opens the draft that the address names, or with a bare address the latest.
async fn restore(store: &Store, link: &Link) {
    let outcome = match link.get(LINK_PARAMETER) {
        Some(id) => resume(store, id, link.anchor().ok().flatten().unwrap_or_default()).await,
        None if link.is_empty() => {
            let Some(latest) = database::list().await.ok().and_then(|drafts| drafts.into_iter().next()) else { return };
            resume(store, &latest.id, Anchor::Start).await.map(|()| store.send(Action::Inform(msg!("drafts-restored"))))
        }
        None => Ok(()),
    };
    outcome.unwrap_or_else(|cause| store.send(Action::Complain(cause)));
}

async fn resume(store: &Store, id: &str, anchor: Anchor) -> Result<(), Message> {
    let file = database::file(id).await.ok().flatten().ok_or_else(|| msg!("drafts-not-here"))?;
    let scenario = files::read(&gloo::file::File::new("draft.json", file)).await?;
    RESUMED_ID.set(Some(id.to_owned()));
    store.send(Action::Open(scenario, anchor));
    Ok(())
}
