//! A canvas that shows a scene for the present frame, and lets the pointer and the keys work on it.

mod context;
mod gestures;
mod keys;
mod painter;
mod placing;
mod shown;
mod zoom;

use std::rc::Rc;

use web_sys::{HtmlCanvasElement, HtmlElement};
use yew::prelude::*;

pub use painter::paint;
pub use shown::shown_scene;
pub use zoom::ZoomButtons;

use super::{
    hooks::{use_next_turn, use_size},
    store::{Store, use_playback},
};
use crate::scene::{Frame, Point, Scene, Size, is_long};
use gestures::Gestures;

/// A view's function from frame to scene.
#[derive(Clone)]
pub struct Draw(Rc<dyn Fn(&Frame<'_>) -> Scene>);

impl Draw {
    pub fn new(draw: impl Fn(&Frame<'_>) -> Scene + 'static) -> Self {
        Self(Rc::new(draw))
    }
}

impl PartialEq for Draw {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub draw: Draw,
    /// Says what the picture is, to those who cannot see it.
    pub label: AttrValue,
}

fn scene_point(canvas: &HtmlCanvasElement, event: &MouseEvent) -> Point {
    let area = canvas.get_bounding_client_rect();
    let zoom = area.width() / shown_scene().size.width;
    Point::new((f64::from(event.client_x()) - area.left()) / zoom, (f64::from(event.client_y()) - area.top()) / zoom)
}

#[component]
pub fn Picture(props: &Props) -> Html {
    let (store, playback) = use_playback();
    let (frame_node, canvas_node) = (use_node_ref(), use_node_ref());
    let size = use_size(&frame_node);
    // The first paint of a long stream would make one long task with the render around it.
    let is_next_turn = use_next_turn();
    let size = if is_next_turn || !is_long(&store.run) { size } else { Size::default() };
    let playhead = if store.prefers_reduced_motion { playback.step().into() } else { playback.playhead };
    let (scroll_px, revealed) = (use_state_eq(|| 0), use_mut_ref(|| None));
    let painted = use_mut_ref(|| None);
    use_effect_with((store.clone(), playhead, size, *scroll_px, props.draw.clone()), {
        let (frame_node, canvas_node) = (frame_node.clone(), canvas_node.clone());
        move |(store, playhead, size, scroll_px, draw)| {
            let nodes = frame_node.cast::<HtmlElement>().zip(canvas_node.cast::<HtmlCanvasElement>());
            let Some((picture, canvas)) = nodes.filter(|_| size.width > 0.0) else { return };
            let (frame, zoom) = placing::frame(store, *playhead, *size, f64::from(*scroll_px));
            let scene = draw.0(&frame);
            // The canvas sticks to the top, and the room after it is what there is to scroll.
            _ = canvas.style().set_property("height", &format!("{}px", (scene.size.height * zoom).floor()));
            _ = picture.style().set_property("--overflow", &format!("{}px", (scene.overflow_px * zoom).floor()));
            // Most changes of the model, such as a finished save or a run that starts, leave the picture as it is.
            let (look, before) = ((store.theme, zoom * gloo::utils::window().device_pixel_ratio()), shown_scene());
            if painted.replace(Some(look)) != Some(look) || (before.size, &before.shapes) != (scene.size, &scene.shapes)
            {
                paint(&canvas, &scene, look.0, look.1);
            }
            placing::tell_styles(&picture, store, &scene, zoom);
            if revealed.replace(Some((frame.step(), size.height))) != Some((frame.step(), size.height)) {
                placing::reveal_focus(&picture, &scene, *size, zoom);
            }
            shown::show(scene, store.pictured_run());
        }
    });
    let on_scroll = move |event: Event| scroll_px.set(event.target_unchecked_into::<HtmlElement>().scroll_top());

    let gestures = use_mut_ref(Gestures::default);
    let handler = |handle: fn(&mut Gestures, &Store, &HtmlCanvasElement, &MouseEvent, Point)| {
        let (store, gestures, canvas_node) = (store.clone(), gestures.clone(), canvas_node.clone());
        move |event: &MouseEvent| {
            let Some(canvas) = canvas_node.cast::<HtmlCanvasElement>() else { return };
            handle(&mut gestures.borrow_mut(), &store.latest(), &canvas, event, scene_point(&canvas, event));
        }
    };
    let pointer = |handle| {
        let handler = handler(handle);
        Callback::from(move |event: PointerEvent| handler(&event))
    };
    let (on_wheel, step) = (handler(Gestures::wheel), playback.step());
    let on_mouse_down = handler(Gestures::count_clicks);
    let on_double_click = {
        let (store, canvas_node, gestures) = (store.clone(), canvas_node.clone(), gestures.clone());
        move |event: MouseEvent| {
            let at = canvas_node
                .cast()
                .filter(|_| gestures.borrow().had_both_clicks())
                .map(|canvas| scene_point(&canvas, &event));
            at.and_then(|at| gestures::add_at(&store.latest(), step, at))
                .into_iter()
                .for_each(|action| store.send(action));
        }
    };
    let on_key = {
        let store = store.clone();
        move |event: KeyboardEvent| keys::press(&store.latest(), &event)
    };
    html! {
        <div class="picture" ref={frame_node} tabindex="0" role="img" aria-label={&props.label} onkeydown={on_key} onscroll={on_scroll}>
            <canvas
                ref={canvas_node.clone()}
                onpointerdown={pointer(Gestures::press)}
                onmousedown={move |event: MouseEvent| on_mouse_down(&event)}
                onpointermove={pointer(Gestures::shift)}
                onpointerup={pointer(Gestures::lift)}
                onpointercancel={pointer(Gestures::cancel)}
                onwheel={move |event: WheelEvent| on_wheel(&event)}
                ondblclick={on_double_click}
            />
        </div>
    }
}
