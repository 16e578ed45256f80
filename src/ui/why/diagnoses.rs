//! What is wrong with the run, as one line that opens.

use yew::prelude::*;

use super::link::link;
use crate::{
    app::Action,
    diagnose::{Diagnosis, Fix},
    jobs::Diagnose,
    scenario::{Handout, Scenario},
    text::msg,
    ui::{
        hooks::{Request, use_job, use_settled_run},
        kept_jobs,
        report::ReportItems,
        store::use_store,
        widgets::{Menu, sentence},
    },
};

#[component]
pub fn Diagnoses() -> Html {
    let store = use_store();
    let settled = use_settled_run(&store.run);
    // They judge the whole run, and would give its end away.
    let is_wanted = !store.is_future_hidden() && store.story.is_none();
    html! {
        if let Some(scenario) = settled.filter(|_| is_wanted) {
            <Found scenario={Scenario { handout: Handout::default(), ..scenario }} />
        }
    }
}

#[derive(Properties, PartialEq)]
struct Props {
    scenario: Scenario,
}

#[component]
fn Found(Props { scenario }: &Props) -> Html {
    let store = use_store();
    let code = use_memo(scenario.clone(), |_| kept_jobs::of_document(&store));
    let work = use_job(Request::about(scenario.clone(), Diagnose((*code).clone())));
    let Some(diagnoses) = work.latest().map(|(_, done)| &done.answer).filter(|all| !all.is_empty()) else {
        return Html::default();
    };
    // Those of earlier settings stay for a moment, dimmed, so that the line does not flicker under a slider.
    let is_fresh = !work.is_stale && store.is_run_fresh() && scenario.runs_like(store.scenario());
    let fix = |fix: &Fix| {
        html! {
            <>
                <button class="offer" onclick={store.sends(Action::Edit(fix.edit.clone()))}>
                    <span>{ sentence(&store.wording, &fix.label) }</span>{ " " }<small>{ store.say(&fix.price) }</small>
                </button>
                <pre>{ &fix.flink }</pre>
            </>
        }
    };
    let card = |diagnosis: &Diagnosis| {
        html! {
            <article class="diagnosis">
                <h3>{ store.say(&diagnosis.title) }</h3>
                <p>{ sentence(&store.wording, &diagnosis.evidence) }</p>
                <p class="hint">
                    { store.say(&diagnosis.advice) }{ " " }
                    { for diagnosis.sight.iter().filter(|_| is_fresh).map(|sight| link(&store, sight, Callback::noop())) }
                </p>
                { for diagnosis.fixes.iter().filter(|_| is_fresh).map(fix) }
            </article>
        }
    };
    let more = (diagnoses.len() > 1).then(|| store.say(&msg!("diagnoses-more", count = diagnoses.len() - 1)));
    let title = [store.say(&diagnoses[0].title)].into_iter().chain(more).collect::<Vec<_>>().join(" ");
    html! {
        <section class={classes!("diagnoses", (!is_fresh).then_some("behind"))} aria-label={store.say(&msg!("diagnoses-title"))}>
            <Menu id="diagnoses" {title}>{ for diagnoses.iter().map(card) }<ReportItems /></Menu>
        </section>
    }
}
