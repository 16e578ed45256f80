//! Buttons that change the scenario, each shown only after its change has been run.

use std::cell::Cell;

use yew::prelude::*;

use super::SameRun;
use crate::{
    engine::Run,
    explain::{Loss, Offer, Subject, diagnose, is_quick_to_rerun},
    text::msg,
    ui::{
        store::{Action, use_store},
        widgets::sentence,
    },
};

#[derive(Clone, Copy, PartialEq)]
pub enum Sought {
    Keeping(Subject),
    /// The position of a diagnosis among the run's.
    Mending(usize),
}

impl Sought {
    fn offers(self, run: &Run) -> Vec<Offer> {
        match self {
            Self::Keeping(subject) => Loss::of(run, subject, run.last_step()).map(Loss::offers),
            Self::Mending(position) => diagnose(run).get(position).map(|diagnosis| diagnosis.offers(run)),
        }
        .unwrap_or_default()
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub sought: Sought,
    #[prop_or_default]
    pub on_used: Callback<()>,
}

#[component]
pub fn Offers(props: &Props) -> Html {
    let (store, sought) = (use_store(), props.sought);
    let is_asked = use_memo((SameRun(store.run.clone()), sought), |(run, _)| Cell::new(is_quick_to_rerun(&run.0)));
    let offers = use_memo((SameRun(store.run.clone()), sought, is_asked.get()), |(run, sought, is_asked)| {
        is_asked.then(|| sought.offers(&run.0))
    });
    let update = use_force_update();
    let Some(offers) = &*offers else {
        let on_used = props.on_used.clone();
        let ask = move |_| {
            on_used.emit(());
            is_asked.set(true);
            update.force_update();
        };
        let label = if matches!(sought, Sought::Keeping(_)) { msg!("offers-find") } else { msg!("offers-try-mends") };
        return html! {
            <button class="offer" onclick={ask}>
                <span>{ store.say(&label) }</span>{ " " }<small>{ store.say(&msg!("offers-take-a-moment")) }</small>
            </button>
        };
    };
    if offers.is_empty() {
        return html! { <p class="hint">{ store.say(&msg!("offers-none")) }</p> };
    }
    let button = |offer: &Offer| {
        let (on_used, apply) = (props.on_used.clone(), store.sends(Action::Edit(offer.scenario.clone())));
        html! {
            <button class="offer" onclick={move |_| { on_used.emit(()); apply.emit(()); }}>
                <span>{ sentence(&store.wording, &offer.label) }</span>{ " " }<small>{ store.say(&offer.effect) }</small>
            </button>
        }
    };
    offers.iter().map(button).collect()
}
