//! Things that stay folded away until they are opened or in use. Folded, they cost nothing to render.

use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub title: AttrValue,
    #[prop_or_default]
    pub is_used: bool,
    pub children: Html,
}

#[component]
pub fn Fold(props: &Props) -> Html {
    let is_open = use_state_eq(|| props.is_used);
    use_effect_with(props.is_used, {
        let is_open = is_open.setter();
        move |&is_used| {
            if is_used {
                is_open.set(true);
            }
        }
    });
    let toggle = {
        let is_open = is_open.clone();
        move |_| is_open.set(!*is_open)
    };
    html! {
        <div class="fold">
            <button class="fold-title" aria-expanded={is_open.to_string()} onclick={toggle}>{ &props.title }</button>
            if *is_open {
                <div class="fold-body">{ props.children.clone() }</div>
            }
        </div>
    }
}
