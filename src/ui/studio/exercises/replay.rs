//! The steps that decide an exercise, played on the timeline.

use std::{ops::RangeInclusive, rc::Rc};

use gloo::{render::request_animation_frame, timers::callback::Timeout, utils::document_element};
use web_sys::Element;
use yew::prelude::*;

use crate::{
    app::Playback,
    explain::caption,
    run::StepIndex,
    scene::{Frame, KeyChart, Size, timeline},
    studio::exercises::Exercise,
    text::msg,
    ui::{hooks::use_size, picture::paint, store::use_store, widgets::sentence},
};

const HEIGHT: f64 = 300.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub exercise: Exercise,
    pub steps: RangeInclusive<StepIndex>,
}

#[component]
pub fn Replay(Props { exercise, steps }: &Props) -> Html {
    let (store, holder, canvas) = (use_store(), use_node_ref(), use_node_ref());
    let (run, is_still) = (exercise.run.clone(), store.prefers_reduced_motion);
    let playing =
        |steps: &RangeInclusive<StepIndex>| Playback::default().resting_at(*steps.start()).playing_to(*steps.end());
    let playback = use_state(|| if is_still { Playback::default().resting_at(*steps.end()) } else { playing(steps) });
    let (width, last_ms) = (use_size(&holder).width, use_mut_ref(|| None::<f64>));
    // It plays at once, and on a projector would begin below the fold. It has its height once it is painted.
    use_effect_with(width > 0.0, {
        let holder = holder.clone();
        move |_| _ = Timeout::new(0, move || holder.cast().iter().for_each(scroll_down_to)).forget()
    });
    let wording = Rc::new(run.scenario().wording(store.language()));
    use_effect({
        let (run, playback, canvas, wording, theme) =
            (run.clone(), playback.clone(), canvas.clone(), wording.clone(), store.theme);
        move || {
            let (keys, playhead) = (
                KeyChart::new(&run.scenario().events, ""),
                if is_still { playback.step().into() } else { playback.playhead },
            );
            let mut frame =
                Frame::new(&run, playhead, Size { width: width.max(300.0), height: HEIGHT }, &keys, &wording);
            frame.size.height += timeline::draw(&frame).overflow_px;
            canvas
                .cast()
                .iter()
                .for_each(|it| paint(it, &timeline::draw(&frame), theme, gloo::utils::window().device_pixel_ratio()));
            let before_ms = last_ms.take();
            let next = playback.is_moving().then(|| {
                request_animation_frame(move |now_ms| {
                    last_ms.replace(Some(now_ms));
                    playback
                        .set(playback.advanced((before_ms.map_or(16.0, |it| now_ms - it) / 1000.0).min(0.25), &run));
                })
            });
            move || drop(next)
        }
    });
    let said = caption(&run, playback.step());
    let plays = |steps: RangeInclusive<StepIndex>| {
        let (set, start) = (playback.setter(), playing(&steps));
        move |_| set.set(start)
    };
    html! {
        <div class="replay" ref={holder}>
            <canvas ref={canvas} role="img" aria-label={store.say(&msg!("picture-timeline"))} />
            <p class="replay-caption"><strong>{ wording.say(&said.lead) }</strong>{ " " }{ sentence(&wording, &said.brief) }</p>
            <div class="data-actions">
                <button onclick={plays(steps.clone())}>{ store.say(&msg!("exercise-replay")) }</button>
                <button onclick={plays(0..=run.last_step())}>{ store.say(&msg!("exercise-play-all")) }</button>
            </div>
        </div>
    }
}

/// To the end of its caption, if that leaves the verdict above it in sight.
fn scroll_down_to(replay: &Element) {
    const VERDICT_PX: f64 = 160.0;
    let Ok(Some(caption)) = replay.query_selector(".replay-caption") else { return };
    let (top, bottom) = (replay.get_bounding_client_rect().top(), caption.get_bounding_client_rect().bottom());
    let height = f64::from(document_element().client_height());
    if bottom > height && bottom - top + VERDICT_PX <= height {
        caption.scroll_into_view_with_bool(false);
    }
}
