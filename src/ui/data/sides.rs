//! The ways in which a file can be a side of a join, or both.

use yew::prelude::*;

use crate::{
    app::{Action, Upload},
    reader::Columns,
    scenario::{Kind, Scenario},
    text::{Message, msg},
    ui::store::Store,
};

/// The user's job whose events a file is to be.
#[derive(Clone, PartialEq)]
pub struct ForJob {
    /// The fields that its code names.
    pub columns: Columns,
    /// The user's events that it has so far.
    pub own: Option<Scenario>,
    pub take: Callback<Scenario>,
}

/// Makes a join from what is open and what was read.
type Joining = fn(&Scenario, &Scenario) -> Scenario;

/// Their numbers come from the order of their names, so either may be the left.
fn of_two_sources(read: &Scenario) -> Vec<(Message, Joining)> {
    let name = |left| msg!("data-join-sources", left = read.source_name(left), right = read.source_name(1 - left));
    match read.sources {
        2 => vec![(name(0), |_, read| read.clone()), (name(1), |_, read| read.with_sides_swapped())],
        _ => Vec::new(),
    }
}

pub fn joins(store: &Store, read: &Scenario, upload: &Upload) -> Html {
    let mut ways = of_two_sources(read);
    if store.scenario().is_join() {
        ways.push((msg!("data-join-replace"), Scenario::with_right_side));
    } else if store.document.is_private && !upload.is_opened_as(&store.document) {
        ways.push((msg!("data-join-open"), Scenario::with_right_side));
    }
    let button = |(name, join): (Message, Joining)| {
        let read = read.clone();
        let onclick =
            store.on(move |model, _| Action::OpenJoin(join(model.scenario(), &read).as_join(Kind::IntervalJoin)));
        html! { <button {onclick}>{ store.say(&name) }</button> }
    };
    html! { <div class="data-actions">{ for ways.into_iter().map(button) }</div> }
}

/// In place of the one button that takes the events of any other job.
pub fn sides_of_job(store: &Store, read: &Scenario, job: &ForJob) -> Html {
    let mut ways = of_two_sources(read);
    let as_left: Joining = |own, read| own.with_sides_swapped().with_right_side(read).with_sides_swapped();
    let [left, right] = match &job.columns.sides {
        Some([left, right]) => {
            [msg!("job-use-as-named-left", name = left.as_str()), msg!("job-use-as-named-right", name = right.as_str())]
        }
        None => [msg!("job-use-as-left"), msg!("data-join-replace")],
    };
    ways.extend([(left, as_left), (right, Scenario::with_right_side)]);
    let empty = || read.with_events(Default::default()).as_join(Kind::IntervalJoin);
    let own = job.own.clone().filter(Scenario::is_join).unwrap_or_else(empty);
    let button = |(name, join): (Message, Joining)| {
        let (own, read, take, send) = (own.clone(), read.clone(), job.take.clone(), store.sender());
        let names = job.columns.sides.clone().map(Vec::from);
        let onclick = move |_| {
            let joined = join(&own, &read).as_join(Kind::IntervalJoin);
            // The choice is the user's, whatever the sources are called.
            take.emit(Scenario {
                source_names: names.clone().unwrap_or_else(|| joined.source_names.clone()),
                ..joined
            });
            send.emit(Action::CloseImport);
        };
        html! { <button {onclick}>{ store.say(&name) }</button> }
    };
    html! {
        <>
            <p>{ store.say(&msg!("job-which-side")) }</p>
            <div class="data-actions">{ for ways.into_iter().map(button) }</div>
        </>
    }
}
