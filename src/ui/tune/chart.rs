//! The trade-off: one line for each figure, over columns that each apply their value.
//!
//! The values tried span orders of magnitude and two of them lie 1 ms apart, so they are spaced evenly, and every
//! point carries its exact figure.

use yew::prelude::*;

use super::answers::applies;
use crate::{
    explain::names,
    sorting::SharedSort,
    text::{format_duration, msg},
    tune::{Figure, Knob, Point},
    ui::store::Store,
};

const ROW_PX: f64 = 76.0;
const LINE_PX: f64 = 29.0;
/// Of a digit, at the labels' size.
const CHARACTER_PX: usize = 7;

/// `present` is the scenario as it stands, which gets a column if it has none.
pub fn trade_off(store: &Store, knob: Knob, swept: &[Point], present: Option<Point>) -> Html {
    let mut points: Vec<Point> = swept.iter().copied().chain(present).collect();
    points.order_by_key(|point| knob.value_ms(point));
    points.dedup_by_key(|point| knob.value_ms(point));
    let figures = Figure::of(&store.scenario().stages[0], knob, &points);
    let column = |point: &Point| {
        let value_ms = knob.value_ms(point);
        let named: Vec<_> =
            figures.iter().map(|figure| format!("{} {}", store.say(&figure.name()), figure.text(point))).collect();
        let label = format!(
            "{} {}: {}",
            store.say(&names::setting(knob.setting())),
            format_duration(value_ms),
            named.join(", ")
        );
        let is_applied = store.scenario().get(knob.setting()) == Some(value_ms);
        html! {
            <button key={value_ms} aria-label={label} aria-current={is_applied.then_some("true")} onclick={applies(store, knob, value_ms)}>
                <span>{ format_duration(value_ms) }</span>
            </button>
        }
    };
    let longest =
        points.iter().flat_map(|point| figures.iter().map(|figure| figure.text(point).len())).max().unwrap_or(0);
    let least_width_px = points.len() * (longest.max(6) * CHARACTER_PX - 2);
    html! {
        <>
            <div class="trade-off">
                <div class="plot">
                    <div class="columns-to-apply" role="group" aria-label={store.say(&msg!("tune-trade-off"))}>{ for points.iter().map(column) }</div>
                    { for figures.iter().map(|&figure| line(store, figure, &points, least_width_px)) }
                </div>
            </div>
            <p class="hint">
                { store.say(&if knob == Knob::Delay { msg!("tune-delay-hint") } else { msg!("tune-lateness-hint") }) }
                if figures.contains(&Figure::Wait) { { " " }{ store.say(&msg!("tune-wait-hint")) } }
            </p>
        </>
    }
}

fn line(store: &Store, figure: Figure, points: &[Point], least_width_px: usize) -> Html {
    let largest = points.iter().filter_map(|point| figure.at(point)).max().unwrap_or(0).max(1);
    let x = |position: usize| format!("{:.2}%", 100.0 * (position as f64 + 0.5) / points.len() as f64);
    let y = |value: i64| ROW_PX - 7.0 - LINE_PX * value as f64 / largest as f64;
    let marks = points.iter().enumerate().map(|(position, point)| {
        let (value, next) = (figure.at(point), points.get(position + 1).and_then(|next| figure.at(next)));
        html! {
            <>
                if let Some((value, next)) = value.zip(next) {
                    <line x1={x(position)} y1={y(value).to_string()} x2={x(position + 1)} y2={y(next).to_string()} />
                }
                if let Some(value) = value {
                    <circle cx={x(position)} cy={y(value).to_string()} r="3.5" />
                }
                <text x={x(position)} y={(y(value.unwrap_or(0)) - 8.0).to_string()}>{ figure.text(point) }</text>
            </>
        }
    });
    let is_loss = matches!(figure, Figure::Lost | Figure::WrongWindows | Figure::WrongResults);
    html! {
        <svg class={if is_loss { "tone-loss" } else { "tide" }} width={least_width_px.to_string()} height={ROW_PX.to_string()} aria-hidden="true">
            <text class="name" x="6" y="14">{ store.say(&figure.name()) }</text>
            { for marks }
        </svg>
    }
}
