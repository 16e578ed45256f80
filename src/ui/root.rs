//! The root: it offers the state to the components, and ties it to the clock, the keyboard and the document.

use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::{platform::spawn_local, prelude::*};

use super::{
    data::Intake,
    effects::Runtime,
    header::Header,
    hooks::{use_animation, use_document, use_keyboard},
    notice::{NoticeBar, OpeningNotice},
    pages,
    parts::Part,
    store::{Now, Store, use_store},
    turns::next_turn,
};
use crate::app::{Opening, Page, Playback, RunStatus};

#[derive(Properties)]
pub struct Props {
    pub runtime: Rc<Runtime>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.runtime, &other.runtime)
    }
}

#[component]
pub fn Root(Props { runtime }: &Props) -> Html {
    let render = use_force_update();
    use_memo((), |()| runtime.on_change(Callback::from(move |()| render.force_update())));
    let (store, playback) = (Store::new(runtime), runtime.state().playback);
    use_animation(&store, playback);
    use_keyboard(&store);
    use_document(&store);
    use_effect_with((), |()| fetch_rest_soon());
    html! {
        <ContextProvider<Store> context={store.clone()}>
            <ContextProvider<Now> context={Now(store.clone(), playback.step())}>
                <ContextProvider<(Store, Playback)> context={(store, playback)}>
                    <Shell />
                    <Intake />
                </ContextProvider<(Store, Playback)>>
            </ContextProvider<Now>>
        </ContextProvider<Store>>
    }
}

/// After the first picture, so that the network is the first screen's alone until then. A piece that needs the part
/// reports a failure.
fn fetch_rest_soon() {
    spawn_local(async {
        next_turn().await;
        _ = Part::Rest.load().await;
    });
}

#[component]
fn Shell() -> Html {
    let store = use_store();
    // The document at hand is not the one that the address means.
    if matches!(store.page, Page::Playground | Page::Studio)
        && store.opening.as_ref().is_some_and(Opening::is_of_address)
    {
        return html! { <main class="opening-page"><OpeningNotice /></main> };
    }
    // A slider that kept the focus would take the arrows of a presenter's clicker.
    let is_presenting = store.is_presenting;
    let release_slider = move |event: PointerEvent| {
        let slider = event.target_dyn_into::<HtmlInputElement>().filter(|it| is_presenting && it.type_() == "range");
        _ = slider.map(|slider| slider.blur());
    };
    let run = match store.run_status {
        RunStatus::Fresh => None,
        RunStatus::Waiting { .. } if store.is_picture_ahead() => Some("waiting picture-ahead"),
        RunStatus::Waiting { .. } => Some("waiting"),
        RunStatus::Cancelled | RunStatus::Failed(_) => Some("outdated"),
    };
    html! {
        <div onpointerup={release_slider} class={classes!("shell", run, store.partial.is_some().then_some("partial"), store.is_presenting.then_some("presenting"), store.is_embedded.then_some("embedded"))}>
            <Header />
            <div class="notices"><OpeningNotice /><NoticeBar /></div>
            { pages::html(store.page) }
        </div>
    }
}
