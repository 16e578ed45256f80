//! A teacher's page for one homework: its link, its worksheet, and the marks of the codes that came back.

use gloo::file::{File, FileList, futures::read_as_text};
use web_sys::HtmlInputElement;
use yew::{platform::spawn_local, prelude::*};

use crate::{
    app::Action,
    scenario::{Named, link::Link},
    studio::exercises::{Common, Homework, Marks, Student, worksheet},
    text::{Message, Wording, msg},
    ui::{
        browser::focus_soon,
        browser::{download, value_of},
        storage::{self, use_storage},
        store::{Store, use_store},
        studio::{
            hand_out,
            parts::{back, unsaved_warning},
        },
    },
};

const PREFIX: &str = "tidemark.codes.";
const MOST_FILE_BYTES: u64 = 200_000;

fn key(homework: Homework) -> String {
    format!("{PREFIX}{homework}")
}

pub fn keep_homework(homework: Homework) {
    storage::set(&key(homework), &storage::get(&key(homework)).unwrap_or_default());
}

pub fn kept_homework() -> Vec<Homework> {
    storage::names(PREFIX).iter().filter_map(|name| Homework::parse(name)).collect()
}

#[derive(Properties, PartialEq)]
pub struct Props {
    /// With `None`, the codes say which it is.
    pub homework: Option<Homework>,
}

#[component]
pub fn Marking(&Props { homework }: &Props) -> Html {
    let (store, render, picker, unplaced) = (use_store(), use_storage(), use_node_ref(), use_state(String::new));
    let text = homework.map_or((*unplaced).clone(), |it| storage::get(&key(it)).unwrap_or_default());
    let marks = use_memo((homework, text.clone()), |(homework, text)| homework.map(|it| Marks::of(it, text)));
    let write = {
        let (send, unplaced) = (store.sender(), unplaced.setter());
        Callback::from(move |(text, is_added): (String, bool)| {
            let Some(own) = homework.or_else(|| Marks::homework_of(&text)) else { return unplaced.set(text) };
            let before = storage::get(&key(own)).filter(|it| (is_added || homework.is_none()) && !it.is_empty());
            storage::set(&key(own), &before.map_or(text.clone(), |before| format!("{}\n{text}", before.trim_end())));
            match homework {
                Some(_) => render.emit(()),
                None => {
                    send.emit(Action::OpenStudio(Link::parse(&format!("tool=marks&homework={own}"))));
                    // The next code is about to be pasted.
                    focus_soon("#codes");
                }
            }
        })
    };
    let add_files = {
        let (send, write) = (store.sender(), write.clone());
        Callback::from(move |files: Option<web_sys::FileList>| {
            let (files, send, write): (Vec<File>, _, _) =
                (files.map(|it| FileList::from(it).to_vec()).unwrap_or_default(), send.clone(), write.clone());
            spawn_local(async move {
                let mut all = String::new();
                for file in files {
                    let text = if file.size() <= MOST_FILE_BYTES { read_as_text(&file).await.ok() } else { None };
                    match text.filter(|it| Marks::has_codes(it)) {
                        Some(text) => all.extend([text.trim(), "\n"]),
                        None => send.emit(Action::Complain(msg!("marks-no-code", file = file.name()))),
                    }
                }
                write.emit((all, true));
            });
        })
    };
    let on_drop = add_files.reform(|event: DragEvent| {
        event.prevent_default();
        event.data_transfer()?.files()
    });
    let on_pick = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        add_files.emit(input.files());
        input.set_value("");
    };
    let choose = {
        let picker = picker.clone();
        move |_| picker.cast::<HtmlInputElement>().iter().for_each(|it| it.click())
    };
    let title = homework.map_or(msg!("marks-title"), |it| msg!("homework-title", number = it.number.to_string()));
    html! {
        <main class="studio" ondragover={|event: DragEvent| event.prevent_default()} ondrop={on_drop}>
            { back(&store, &msg!("studio-title"), "") }
            <h2>{ store.say(&title) }</h2>
            <div>{ unsaved_warning(&store) }</div>
            <div class="data-ways">
                if let Some(homework) = homework { { handing_out(&store, homework) } }
                <section class="data-card">
                    <h3>{ store.say(&msg!("marks-collect")) }</h3>
                    <label class="stacked">
                        <span>{ store.say(&msg!("marks-paste")) }</span>
                        <textarea id="codes" rows="6" wrap="off" spellcheck="false" value={text} oninput={write.reform(|event: InputEvent| (value_of(&event), false))} />
                    </label>
                    <div><button onclick={choose}>{ store.say(&msg!("marks-choose")) }</button></div>
                    <input ref={picker} type="file" multiple=true hidden=true onchange={on_pick} />
                    <ul class="faults" aria-live="polite">
                        { for marks.iter().flat_map(|it| &it.notes).map(|note| html! { <li>{ store.say(&note.message()) }</li> }) }
                        if homework.is_none() && !unplaced.trim().is_empty() { <li>{ store.say(&msg!("marks-none-whole")) }</li> }
                    </ul>
                </section>
            </div>
            if let Some((homework, marks)) = homework.zip(marks.as_ref().as_ref()).filter(|(_, it)| !it.students.is_empty()) { { results(&store, homework, marks) } }
        </main>
    }
}

fn handing_out(store: &Store, homework: Homework) -> Html {
    let language = store.language();
    let sheet = |name: Message, is_key: bool| {
        let file = format!("{}-{}.html", if is_key { "answer-key" } else { "worksheet" }, homework.number);
        let save = move |_| {
            download(&file, "text/html", &worksheet(homework, &Wording { language, ..Wording::default() }, is_key))
        };
        html! { <button onclick={save}>{ store.say(&name) }</button> }
    };
    let sheets = html! { <>{ sheet(msg!("worksheet-save"), false) }{ sheet(msg!("worksheet-save-key"), true) }</> };
    let ideas: Vec<String> = homework.ideas().into_iter().map(|it| store.say(&it.title())).collect();
    html! {
        <section class="data-card">
            <h3>{ store.say(&msg!("hand-out-title")) }</h3>
            <p>{ store.say(&msg!("homework-about", questions = u32::from(homework.questions), ideas = ideas.join(" · "))) }</p>
            { hand_out::ways(store, &format!("homework {}", homework.number), Link::parse(&format!("page=studio&homework={homework}")), sheets) }
            <p class="hint">{ store.say(&msg!("homework-no-exam")) }</p>
        </section>
    }
}

fn results(store: &Store, homework: Homework, marks: &Marks) -> Html {
    let share = |(right, asked): (usize, usize)| html! { <td class={classes!((2 * right < asked).then_some("tone-loss"))}>{ format!("{right}/{asked}") }</td> };
    let sum =
        |pairs: &mut dyn Iterator<Item = (usize, usize)>| pairs.fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    let row = |student: &Student| {
        let open = usize::from(homework.questions) - student.answered;
        let notes = [
            student.is_in_doubt.then(|| msg!("marks-in-doubt")),
            (open > 0).then(|| msg!("marks-unanswered", count = open)),
        ];
        html! {
            <tr>
                <th scope="row"><bdi>{ &student.name }</bdi>{ for notes.iter().flatten().map(|it| html! { <span class="guess">{ store.say(it) }</span> }) }</th>
                { share(sum(&mut student.by_idea.iter().copied())) }{ for student.by_idea.iter().copied().map(share) }
            </tr>
        }
    };
    let totals: Vec<_> =
        (0..marks.ideas.len()).map(|idea| sum(&mut marks.students.iter().map(|it| it.by_idea[idea]))).collect();
    let mistake = |it: &Common| {
        let name = it.mistake.map_or(msg!("marks-unexplained"), |it| it.name());
        let exercise = format!("#page=studio&tool=practice&idea={}&seed={}", it.idea.name(), it.seed);
        html! {
            <li>
                { store.say(&msg!("marks-mistake", count = it.count, idea = it.idea.title(), mistake = name)) }{ " " }
                <a href={exercise.clone()}>{ store.say(&msg!("marks-ask")) }</a>{ " · " }
                <a href={format!("{exercise}&answer={}", it.answer)}>{ store.say(&msg!("marks-show")) }</a>
            </li>
        }
    };
    let (name, csv, title) =
        (format!("marks-{}.csv", homework.number), marks.csv(&store.wording), store.say(&msg!("marks-table")));
    let header =
        [msg!("marks-student"), msg!("marks-total")].into_iter().chain(marks.ideas.iter().map(|it| it.title()));
    html! {
        <section class="data-card">
            <div class="data-actions"><h3>{ &title }</h3><button class="moves" onclick={move |_| download(&name, "text/csv", &csv)}>{ store.say(&msg!("marks-csv")) }</button></div>
            <div class="figures" tabindex="0" role="group" aria-label={title}>
                <table class="marks-table">
                    <thead><tr>{ for header.map(|it| html! { <th scope="col">{ store.say(&it) }</th> }) }</tr></thead>
                    <tbody>{ for marks.students.iter().map(row) }</tbody>
                    <tfoot><tr><th scope="row">{ store.say(&msg!("marks-class")) }</th>{ share(sum(&mut totals.iter().copied())) }{ for totals.iter().copied().map(share) }</tr></tfoot>
                </table>
            </div>
            if !marks.mistakes.is_empty() {
                <div class="stack"><h3>{ store.say(&msg!("marks-mistakes")) }</h3><ol class="mistakes">{ for marks.mistakes.iter().map(mistake) }</ol></div>
            }
        </section>
    }
}
