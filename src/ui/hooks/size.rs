//! The size of an element, as it changes.

use web_sys::Element;
use yew::prelude::*;

use crate::{scene::Size, ui::browser::LayoutWatch};

#[hook]
pub fn use_size(node: &NodeRef) -> Size {
    let size = use_state_eq(Size::default);
    let setter = size.setter();
    use_effect_with(node.clone(), move |node| {
        let measure = move |element: &Element| {
            setter.set(Size { width: element.client_width().into(), height: element.client_height().into() });
        };
        let element = node.cast().expect("the node is in the page");
        measure(&element);
        let watch = LayoutWatch::new(element, measure);
        move || drop(watch)
    });
    *size
}
