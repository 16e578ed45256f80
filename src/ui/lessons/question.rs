//! The answers to a question, and once one is chosen, what really happens.

use yew::prelude::*;

use super::prose;
use crate::{course::Question, text::msg, ui::store::use_store};

#[derive(Clone, Copy, PartialEq)]
pub enum Reply {
    Chose(usize),
    /// Revealed with no answer given, as a teacher does after a show of hands.
    Passed,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub question: Question,
    pub reply: Option<Reply>,
    pub on_reply: Callback<Reply>,
}

#[component]
pub fn Answers(&Props { ref question, reply, ref on_reply }: &Props) -> Html {
    let store = use_store();
    let answers = question.answers.iter().zip('A'..).enumerate().map(|(position, (answer, letter))| {
        let content = |sign: char| html! { <><span class="badge">{ sign }</span>{ answer.text(store.language()) }</> };
        match reply {
            None => html! { <li><button onclick={on_reply.reform(move |_| Reply::Chose(position))}>{ content(letter) }</button></li> },
            Some(_) if question.is_right(position) => html! { <li class="right">{ content('✓') }</li> },
            Some(Reply::Chose(chosen)) if chosen == position => html! { <li class="wrong">{ content('✕') }</li> },
            Some(_) => Html::default(),
        }
    });
    let verdict = match reply {
        Some(Reply::Chose(chosen)) if question.is_right(chosen) => Some(("tone-result", msg!("lesson-right"))),
        Some(Reply::Chose(_)) => Some(("tone-loss", msg!("lesson-wrong"))),
        _ => None,
    };
    html! {
        <>
            <ul class="answers">{ for answers }</ul>
            if reply.is_some() {
                <p class="lesson-text reveal">
                    if let Some((tone, word)) = verdict {
                        <b class={tone}>{ store.say(&word) }{ " " }</b>
                    }
                    { prose(&store, &question.reveal.text) }
                </p>
            }
        </>
    }
}
