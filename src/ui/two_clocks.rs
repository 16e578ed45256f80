//! The Two clocks view.

use yew::prelude::*;

use super::{
    picture::{Draw, Picture, ZoomButtons},
    store::use_store,
};
use crate::{scene::two_clocks, text::msg};

#[component]
pub fn TwoClocks() -> Html {
    let store = use_store();
    html! {
        <>
            <div class="picture-tools"><ZoomButtons /></div>
            <Picture draw={Draw::new(two_clocks::draw)} label={store.say(&msg!("clocks-picture"))} />
        </>
    }
}
