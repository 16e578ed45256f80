//! A Top-N. Each window's results stand in a column at its end, move into order, and those under the line fall off.

use super::{
    layout::Panel,
    ranking_size::{HEAD, place_count},
};
use crate::{
    explain::names,
    run::{NEVER, RecordId, StageRun},
    scenario::Windows,
    scene::{
        frame::{Frame, LANDED},
        geometry::{Point, Rect, lerp},
        label::Label,
        marks::{LEAST_LABELLED_RADIUS, Mark},
        palette::Ink,
        shape::{Scene, Stroke, Style},
        tokens::{CORNER, TEXT_SMALL},
    },
};

/// At the left of a column, for the numbers of the places.
const NUMBERS: f64 = 18.0;
const LEAST_WIDTH: f64 = 34.0;

struct Column {
    area: Rect,
    /// The best few, by rank.
    shown: Vec<RecordId>,
    all: usize,
    /// From 0, in order of arrival, to 1, in order of rank.
    ranked: f64,
}

fn columns(frame: &Frame<'_>, panel: &Panel<'_>) -> Vec<Column> {
    let (stage, (from_ms, to_ms)) = (panel.stage, panel.ruler.whole_range_ms());
    let Some((upstream, (period_ms, _))) = stage.upstream().and_then(|it| Some((it, it.settings.windows.grid_ms()?)))
    else {
        return Vec::new();
    };
    let width = (panel.ruler.length_px(period_ms) - 6.0).min(170.0);
    let first = upstream.firings().partition_point(|it| it.bounds.end_ms < from_ms) as RecordId;
    let exists = |&id: &RecordId| {
        (id as usize) < upstream.firings().len()
            && stage.position_ms(id) < to_ms.saturating_add(period_ms)
            && width >= LEAST_WIDTH
    };
    let firsts = std::iter::successors(Some(first).filter(exists), |&id| Some(stage.rivals(id).end).filter(exists));
    let column = |id| {
        let (right, mut shown) = (panel.ruler.px(stage.position_ms(id) + 1) - 3.0, stage.ranking(id));
        shown.truncate(place_count(stage));
        let ranked = frame.done(stage.step_reaching(stage.position_ms(id)).unwrap_or(NEVER));
        Column {
            area: Rect { left: right - width, right, ..panel.lanes[0].windows },
            shown,
            all: stage.rivals(id).len(),
            ranked,
        }
    };
    firsts.take_while(|&id| stage.arrival_step(id) <= frame.step()).map(column).collect()
}

impl Column {
    fn y(&self, stage: StageRun<'_>, place: f64) -> f64 {
        self.area.top + HEAD + (place + 0.5) * (self.area.height() - HEAD - 2.0) / place_count(stage) as f64
    }
}

/// Each record that is shown, with its middle and its mark.
pub fn places(frame: &Frame<'_>, panel: &Panel<'_>) -> Vec<(RecordId, Point, Mark)> {
    let (stage, mut places) = (panel.stage, Vec::new());
    for column in columns(frame, panel) {
        for (rank, &id) in column.shown.iter().enumerate() {
            let arrival = column.shown.iter().filter(|&&other| other < id).count();
            let name = frame.wording.value(&names::key(stage, stage.record(id).key));
            let mark = Mark::of_record(frame, stage, id, LEAST_LABELLED_RADIUS)
                .named(&name, column.area.width() - NUMBERS - 6.0);
            let y = column.y(stage, lerp(arrival as f64, rank as f64, column.ranked));
            places.push((id, Point::new(column.area.left + NUMBERS + mark.half_width(), y), mark));
        }
    }
    places
}

pub fn draw(scene: &mut Scene, frame: &Frame<'_>, panel: &Panel<'_>) {
    let (stage, Windows::Top { count }) = (panel.stage, panel.stage.settings.windows) else { return };
    for column in columns(frame, panel) {
        let (area, first) = (column.area, stage.rivals(column.shown[0]).start);
        let Some(window) = stage.window_of_row(first).filter(|_| stage.arrival_step(first) <= frame.step_from(LANDED))
        else {
            continue;
        };
        scene.rect(area, CORNER, Style::filled(Ink::Paper.at(0.7)).outlined(Stroke::new(Ink::Line, 1.2)));
        let name = frame.window_name(stage.window(window).bounds);
        let more = (column.all > column.shown.len()).then(|| format!("{name} +{}", column.all - column.shown.len()));
        let head = Label::new("", Point::new(area.left + 6.0, area.top + 11.0), TEXT_SMALL, Ink::Muted).bold();
        scene.place(head.first_fitting(more.into_iter().chain([name]), area.width() - 8.0));
        for place in (0..column.shown.len()).filter(|_| column.ranked == 1.0) {
            let ink = if (place as i64) < count { Ink::Text } else { Ink::Muted };
            scene.place([Label::new(
                (place + 1).to_string(),
                Point::new(area.left + 6.0, column.y(stage, place as f64)),
                TEXT_SMALL,
                ink,
            )
            .bold()]);
        }
        if count < column.shown.len() as i64 {
            let stroke = Stroke::new(Ink::Warning.at(column.ranked), 1.5).dashed(4.0);
            scene.horizontal(column.y(stage, count as f64 - 0.5), area.left, area.right, stroke);
        }
    }
}
