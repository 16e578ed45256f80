//! The buttons that download a report.

use yew::{platform::spawn_local, prelude::*};

use super::{
    browser::download,
    files::file_name,
    kept_jobs,
    store::use_store,
    worker::{Input, Worker},
};
use crate::{app::Action, jobs::WriteReport, text::msg};

#[component]
pub fn ReportItems() -> Html {
    let store = use_store();
    let item = |is_anonymous: bool| {
        let name = store.say(&if is_anonymous { msg!("report-download-anonymous") } else { msg!("report-download") });
        let store = store.clone();
        let onclick = move |_| {
            let (latest, send) = (store.latest(), store.sender());
            let mut scenario = latest.scenario().clone();
            if scenario.handout.title.is_empty() {
                scenario.handout.title = latest.document.name().to_owned();
            }
            let name =
                if is_anonymous { "anonymous.report.html".to_owned() } else { file_name(&scenario, "report.html") };

            let (job, input) = (
                WriteReport { code: kept_jobs::of_document(&latest), language: store.language(), is_anonymous },
                Input { blob: None, scenario: Some(scenario) },
            );
            send.emit(Action::Inform(msg!("report-writing")));
            spawn_local(async move {
                let written = Worker::new().finish(job, input, Callback::noop()).await;
                written.iter().for_each(|done| download(&name, "text/html", &done.answer));
                send.emit(written.map_or_else(|error| Action::Complain(error.message()), |_| Action::Dismiss));
            });
        };
        html! { <button class="item report" {onclick}>{ name }</button> }
    };
    html! { <>{ item(false) }{ item(true) }</> }
}
