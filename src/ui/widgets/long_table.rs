//! A real table that, when it is long, holds only the rows in view.

use web_sys::Element;
use yew::prelude::*;

use crate::ui::browser::LayoutWatch;

/// A table this short is whole, so that it can be searched and copied.
const MOST_ROWS_WHOLE: usize = 150;
/// The same as in the styles.
const ROW_PX: usize = 29;
/// Browsers cannot scroll much further. Beyond it, a pixel stands for more than a pixel of rows.
const MOST_SCROLL_PX: usize = 8_000_000;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: AttrValue,
    pub header: Vec<AttrValue>,
    pub rows: usize,
    /// Gives the `<tr>` of a row.
    pub row: Callback<usize, Html>,
    /// Scrolls to this row whenever it changes.
    #[prop_or_default]
    pub reveal: Option<usize>,
    /// A few more rows than the styles let be seen at once.
    #[prop_or(14)]
    pub rendered: usize,
}

#[component]
pub fn LongTable(props: &Props) -> Html {
    let (node, rows) = (use_node_ref(), props.rows);
    let is_whole = rows <= MOST_ROWS_WHOLE;
    let row_px = (MOST_SCROLL_PX as f64 / rows.max(1) as f64).min(ROW_PX as f64);
    // The row scrolled to by hand, and the revealed row at that time. A new revealed row overrules it.
    let scrolled = use_state_eq(|| (0_usize, None::<usize>));
    let wanted = match props.reveal {
        Some(row) if props.reveal != scrolled.1 => row.saturating_sub(props.rendered / 4),
        _ => scrolled.0,
    };
    let first = if is_whole { 0 } else { wanted.min(rows - props.rendered) };
    let end = if is_whole { rows } else { first + props.rendered };
    use_effect_with(props.reveal, {
        let node = node.clone();
        move |reveal| {
            let place = reveal.map(|row| row.saturating_sub(first));
            let watch = node
                .cast()
                .zip(place)
                .map(|(frame, place)| LayoutWatch::new(frame, move |frame| scroll_to(frame, place)));
            move || drop(watch)
        }
    });
    let on_scroll = {
        let (node, reveal) = (node.clone(), props.reveal);
        move |_| {
            if let Some(frame) = node.cast::<Element>().filter(|_| !is_whole) {
                scrolled.set(((f64::from(frame.scroll_top()) / row_px) as usize, reveal));
            }
        }
    };
    let spacer = |rows: usize| html! { if rows > 0 { <tbody aria-hidden="true"><tr><td height={(rows as f64 * row_px).round().to_string()} /></tr></tbody> } };
    let heading = |name: &AttrValue| {
        if name.is_empty() {
            html! { <td /> }
        } else {
            html! { <th scope="col">{ name }</th> }
        }
    };
    html! {
        <div ref={node} class="table scrolls" tabindex="0" role="group" aria-label={&props.label} onscroll={on_scroll}>
            <table aria-label={&props.label} aria-rowcount={(rows + 1).to_string()}>
                <thead><tr>{ for props.header.iter().map(heading) }</tr></thead>
                { spacer(first) }
                <tbody class="rows">{ for (first..end).map(|index| props.row.emit(index)) }</tbody>
                { spacer(rows - end) }
            </table>
        </div>
    }
}

/// Scrolls as little as shows a row. `place` counts the rendered rows.
fn scroll_to(frame: &Element, place: usize) {
    let Ok(Some(row)) = frame.query_selector(&format!("tbody.rows > :nth-child({})", place + 1)) else { return };
    let (outer, inner) = (frame.get_bounding_client_rect(), row.get_bounding_client_rect());
    let excess_px = (inner.bottom() - outer.bottom()).max(0.0) + (inner.top() - outer.top() - ROW_PX as f64).min(0.0);
    frame.set_scroll_top(frame.scroll_top() + excess_px.ceil() as i32);
}
