//! Takes a file that is dropped anywhere, picked or pasted, and keeps it and its settings while other pages are open.

use gloo::{
    events::{EventListener, EventListenerOptions},
    file::{File, futures::read_as_bytes},
    timers::callback::Timeout,
    utils::window,
};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Element};
use yew::{platform::spawn_local, prelude::*};

use crate::{
    import::{Options, is_scenario},
    jobs::Import,
    scenario::limits::MAX_FILE_BYTES,
    text::msg,
    ui::{
        files,
        pages::Page,
        store::{Action, Store, use_store},
    },
};

/// Browsers repeat `dragover` several times a second, and send nothing reliable when a drag leaves.
const DRAG_GONE_MS: u32 = 400;
const PEEK_BYTES: u64 = 1 << 16;

#[derive(Clone, PartialEq)]
pub struct Upload {
    pub file: File,
    pub job: Import,
}

pub type Uploaded = UseStateHandle<Option<Upload>>;

/// Opens a scenario in the playground, and previews any other file.
pub fn receive(store: &Store, uploaded: &Uploaded, file: File) {
    if file.size() > MAX_FILE_BYTES as u64 {
        return store.send(Action::Complain(msg!("limit-file-size", megabytes = MAX_FILE_BYTES / 1_000_000)));
    }
    let (store, uploaded) = (store.clone(), uploaded.setter());
    spawn_local(async move {
        let (head, tail) = (file.slice(0, PEEK_BYTES), file.slice(file.size().saturating_sub(PEEK_BYTES), file.size()));
        let ends = [read_as_bytes(&head).await.unwrap_or_default(), read_as_bytes(&tail).await.unwrap_or_default()];
        if is_scenario(&String::from_utf8_lossy(&ends.concat())) {
            return files::open(&store, file);
        }
        uploaded.set(Some(Upload { file, job: Import { encoding: "utf-8".to_owned(), options: Options::default() } }));
        store.send(Action::Present(false));
        store.send(Action::GoTo(Page::Data));
    });
}

pub fn receive_text(store: &Store, uploaded: &Uploaded, text: &str) {
    receive(store, uploaded, File::new(&store.say(&msg!("data-pasted")), text));
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub children: Html,
}

#[component]
pub fn Intake(props: &Props) -> Html {
    let (store, uploaded, is_hovering) = (use_store(), use_state(|| None), use_state_eq(|| false));
    use_effect_with((store.page, store.language(), store.is_embedded), {
        let (store, uploaded, is_hovering) = (store.clone(), uploaded.clone(), is_hovering.setter());
        move |_| {
            let listeners = (!store.is_embedded).then(|| listen(&store, &uploaded, is_hovering));
            move || drop(listeners)
        }
    });
    html! {
        <ContextProvider<Uploaded> context={uploaded}>
            { props.children.clone() }
            if *is_hovering {
                <div class="drop-cover">{ store.say(&msg!("data-drop-now")) }</div>
            }
        </ContextProvider<Uploaded>>
    }
}

fn listen(store: &Store, uploaded: &Uploaded, is_hovering: UseStateSetter<bool>) -> [EventListener; 3] {
    let options = EventListenerOptions::enable_prevent_default();
    let on = |name: &'static str, handle: Box<dyn FnMut(&Event)>| {
        EventListener::new_with_options(&window(), name, options, handle)
    };
    let dragged = |event: &Event| {
        let dragged = event.unchecked_ref::<DragEvent>().data_transfer();
        dragged.filter(|dragged| dragged.types().includes(&"Files".into(), 0)).inspect(|_| event.prevent_default())
    };
    let (hovering, mut gone) = (is_hovering.clone(), None);
    let on_drag = move |event: &Event| {
        if dragged(event).is_some() {
            hovering.set(true);
            let hovering = hovering.clone();
            gone.replace(Timeout::new(DRAG_GONE_MS, move || hovering.set(false)));
        }
    };
    let on_drop = {
        let (store, uploaded) = (store.clone(), uploaded.clone());
        move |event: &Event| {
            is_hovering.set(false);
            let Some(files) = dragged(event).and_then(|dragged| dragged.files()) else { return };
            match files.get(0) {
                Some(file) if files.length() == 1 => receive(&store, &uploaded, file.into()),
                _ => store.send(Action::Complain(msg!("data-one-file"))),
            }
        }
    };
    let (store, uploaded) = (store.clone(), uploaded.clone());
    let on_paste = move |event: &Event| {
        let is_typing =
            event.target_dyn_into::<Element>().is_some_and(|target| target.matches("input, textarea") == Ok(true));
        let pasted =
            event.unchecked_ref::<ClipboardEvent>().clipboard_data().filter(|_| store.page == Page::Data && !is_typing);
        let Some(pasted) = pasted else { return };
        // A spreadsheet copies a picture of the cells beside their text.
        match (
            pasted.get_data("text/plain").unwrap_or_default().as_str(),
            pasted.files().and_then(|files| files.get(0)),
        ) {
            ("", Some(file)) => receive(&store, &uploaded, file.into()),
            ("", None) => {}
            (text, _) => receive_text(&store, &uploaded, text),
        }
    };
    [on("dragover", Box::new(on_drag)), on("drop", Box::new(on_drop)), on("paste", Box::new(on_paste))]
}
