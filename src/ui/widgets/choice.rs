//! One out of several, and on or off. Each shows what the store has, even after a choice that was refused.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct SelectProps {
    pub label: AttrValue,
    pub options: Vec<AttrValue>,
    pub chosen: usize,
    pub on_choose: Callback<usize>,
}

#[component]
pub fn Select(props: &SelectProps) -> Html {
    let (node, chosen) = (use_node_ref(), props.chosen);
    use_effect({
        let node = node.clone();
        move || {
            // Setting it makes the browser lay the list out again, even if nothing changes.
            let select = node.cast::<HtmlSelectElement>().filter(|select| select.selected_index() != chosen as i32);
            select.iter().for_each(|select| select.set_selected_index(chosen as i32));
        }
    });
    let on_change = props
        .on_choose
        .reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize);
    html! {
        <select ref={node} aria-label={&props.label} onchange={on_change}>
            { for props.options.iter().map(|option| html! { <option>{ option }</option> }) }
        </select>
    }
}

/// A select on a line of its own, after its name.
#[component]
pub fn Choice(props: &SelectProps) -> Html {
    html! {
        <label class="line">
            <span>{ &props.label }</span>
            <Select label={&props.label} options={props.options.clone()} chosen={props.chosen} on_choose={&props.on_choose} />
        </label>
    }
}

#[derive(Properties, PartialEq)]
pub struct SwitchProps {
    pub label: AttrValue,
    pub is_on: bool,
    pub on_switch: Callback<bool>,
}

#[component]
pub fn Switch(props: &SwitchProps) -> Html {
    let on_change = props.on_switch.reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().checked());
    html! {
        <label class="line switch"><span>{ &props.label }</span><input type="checkbox" checked={props.is_on} onchange={on_change} /></label>
    }
}
