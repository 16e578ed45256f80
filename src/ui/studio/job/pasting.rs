//! Takes the code of a job: pasted, chosen or dropped, or one from before.

use gloo::file::{File, futures::read_as_text};
use web_sys::{HtmlElement, HtmlTextAreaElement};
use yew::{platform::spawn_local, prelude::*};

use crate::{
    app::{Action, DraftItem},
    scenario::link::Link,
    sorting::SharedSort,
    text::{Message, msg},
    ui::{
        drafts::saved_at,
        files::picked,
        kept_jobs,
        storage::use_storage,
        store::{Store, use_store},
        studio::parts::{icon, once, opens},
    },
};

const EXAMPLE: &str = "clicks
    .assignTimestampsAndWatermarks(WatermarkStrategy
        .<Click>forBoundedOutOfOrderness(Duration.ofSeconds(2))
        .withTimestampAssigner((click, previous) -> click.time))
    .keyBy(click -> click.user)
    .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
    .sum(\"count\");
";

fn open(store: &Store, code: Result<String, Message>) {
    store.send(match code.and_then(|code| kept_jobs::add(&code)) {
        Ok(id) => Action::OpenStudio(Link::parse(&format!("tool=job&own={id}"))),
        Err(cause) => Action::Complain(cause),
    });
}

/// With its events and its tuning, if their draft is still there.
fn reopens(store: &Store, id: &str, draft: Option<&DraftItem>) -> Callback<MouseEvent> {
    let Some(draft) = draft else { return opens(store, &format!("tool=job&own={id}")) };
    let (id, draft) = (id.to_owned(), draft.id.clone());
    Callback::from(move |_| kept_jobs::reopen(&id, &draft))
}

fn open_file(store: &Store, file: File) {
    let store = store.clone();
    spawn_local(async move {
        let read = async {
            kept_jobs::check_size(file.size())?;
            read_as_text(&file).await.map_err(|_| msg!("job-unreadable", file = file.name()))
        };
        open(&store, read.await);
    });
}

#[derive(Properties, PartialEq)]
pub struct Props {
    /// The address names a job that this browser does not have.
    pub is_missing: bool,
}

#[component]
pub fn Pasting(&Props { is_missing }: &Props) -> Html {
    let (store, render, picker) = (use_store(), use_storage(), use_node_ref());
    use_effect_with(store.code_file.clone(), {
        let store = store.clone();
        move |dropped| {
            let file = dropped.as_ref().and_then(|it| it.handle.downcast_ref::<File>());
            file.into_iter().for_each(|file| open_file(&store, file.clone()));
        }
    });
    use_effect_with((), {
        let list = store.sends(Action::ListDrafts);
        move |()| list.emit(())
    });
    let (for_code, for_file, for_example, own_picker) = (store.clone(), store.clone(), store.clone(), picker.clone());
    let drafts = store.drafts();
    let place_of_draft = |id: &String| {
        kept_jobs::draft(id).and_then(|draft| drafts.iter().position(|it| it.id == draft)).unwrap_or(usize::MAX)
    };
    let mut ids = kept_jobs::ids();
    ids.order_by_key(place_of_draft);
    let earlier = ids.into_iter().map(|id| {
        let draft = drafts.get(place_of_draft(&id));
        let about = draft.map(|it| store.say(&msg!("job-kept-with", events = it.events, saved = saved_at(&store, it))));
        let name = kept_jobs::name(&id);
        let label = msg!("drafts-delete", name = name.as_str());
        let question = draft.map_or(label.clone(), |_| msg!("job-delete-question", name = name.as_str()));
        let (question, own, render) = (store.say(&question), id.clone(), render.clone());
        let delete = move |_| {
            if gloo::utils::window().confirm_with_message(&question).unwrap_or(false) {
                kept_jobs::delete(&own);
                render.emit(());
            }
        };
        html! { <li><button class="link" onclick={reopens(&store, &id, draft)}>{ name }</button><span class="hint">{ about }</span>{ icon(&store, "✕", &label, Some(delete.into())) }</li> }
    });
    html! {
        <main class="studio narrow">
            <h2>{ store.say(&msg!("job-title")) }</h2>
            <p class="lead">{ store.say(&msg!("job-lead")) }</p>
            if is_missing { <p class="refusal gentle" role="alert">{ store.say(&msg!("job-not-here")) }</p> }
            <section class="data-card">
                <CodeForm job="" code="" on_read={move |code| open(&for_code, Ok(code))}>
                    <button onclick={move |_| own_picker.cast::<HtmlElement>().iter().for_each(HtmlElement::click)}>{ store.say(&msg!("data-choose")) }</button>
                    <input ref={picker} type="file" hidden=true onchange={move |event: Event| picked(&event).into_iter().for_each(|file| open_file(&for_file, file))} />
                    <button class="link" onclick={once(move || open(&for_example, Ok(EXAMPLE.to_owned())))}>{ store.say(&msg!("job-try-example")) }</button>
                </CodeForm>
                <p class="hint">{ store.say(&msg!("job-private")) }</p>
            </section>
            if !kept_jobs::ids().is_empty() {
                <section class="data-card"><h3>{ store.say(&msg!("job-earlier")) }</h3><ul class="kept">{ for earlier }</ul></section>
            }
        </main>
    }
}

#[derive(Properties, PartialEq)]
pub struct FormProps {
    /// The id of the job that is being edited, or empty.
    pub job: AttrValue,
    pub code: AttrValue,
    pub on_read: Callback<String>,
    /// Further buttons.
    pub children: Html,
}

#[component]
pub fn CodeForm(FormProps { job, code, on_read, children }: &FormProps) -> Html {
    let (store, area) = (use_store(), use_node_ref());
    let typed = use_state_eq(|| kept_jobs::typed(job).map_or(code.clone(), AttrValue::from));
    use_effect_with((), {
        let area = area.clone();
        move |()| _ = area.cast::<HtmlElement>().map(|area| area.focus())
    });
    let on_input = {
        let (job, typing) = (job.clone(), typed.setter());
        move |event: InputEvent| {
            let text = event.target_unchecked_into::<HtmlTextAreaElement>().value();
            kept_jobs::keep_typed(&job, Some(&text));
            typing.set(text.into());
        }
    };
    let (job, text, on_read) = (job.clone(), (*typed).clone(), on_read.clone());
    let read = once(move || {
        kept_jobs::keep_typed(&job, None);
        on_read.emit(text.to_string());
    });
    html! {
        <div class="code-form">
            <textarea ref={area} aria-label={store.say(&msg!("job-code"))} placeholder={store.say(&msg!("job-placeholder"))} rows="14" wrap="off" spellcheck="false"
                value={(*typed).clone()} oninput={on_input} />
            <div class="data-actions">
                <button class="primary" disabled={typed.trim().is_empty()} onclick={read}>{ store.say(&msg!("job-read")) }</button>
                { children.clone() }
            </div>
        </div>
    }
}
