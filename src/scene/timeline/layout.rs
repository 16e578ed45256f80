//! Where each part of the timeline stands. It depends on the run and the size, not on the step, so nothing jumps.

use crate::{
    engine::{StageRun, effective_trigger},
    explain::names,
    scenario::{KeyId, Windows},
    scene::{Frame, Ink, Label, Point, Rect, Ruler, axis::AXIS_HEIGHT},
};

pub const MARGIN: f64 = 12.0;
pub const RAILS_TOP: f64 = 28.0;
/// Further rails would push the windows off the screen.
const MOST_RAILS: usize = 6;
/// More staggered rows than this are drawn as a fan of thin lines.
pub const MOST_ROWS: i64 = 6;
const PANEL_HEADING: f64 = 46.0;
const FOLDED_LINE: f64 = 22.0;

pub struct Layout<'a> {
    pub plot_left: f64,
    pub rails: usize,
    pub rail_pitch: f64,
    pub panels: Vec<Panel<'a>>,
    pub height: f64,
}

/// One stage.
pub struct Panel<'a> {
    pub stage: StageRun<'a>,
    pub top: f64,
    /// All the lanes. The axis runs along its bottom.
    pub plot: Rect,
    pub ruler: Ruler,
    pub lanes: Vec<Lane>,
    /// Staggered rows of windows above the records. Zero: windows do not overlap, and enclose their records.
    pub rows: i64,
    pub folded_y: Option<f64>,
    /// Only event time has late records.
    pub late: Option<Rect>,
}

pub struct Lane {
    pub key: KeyId,
    pub ink: Ink,
    pub area: Rect,
    pub windows: Rect,
    pub records: Rect,
}

impl Lane {
    fn new(key: KeyId, ink: Ink, area: Rect, rows: i64) -> Self {
        let pad = (0.06 * area.height()).clamp(2.0, 6.0);
        let inner = Rect { top: area.top + pad, bottom: area.bottom - pad, ..area };
        if rows == 0 {
            // The stripe of allowed lateness goes under the window.
            let windows = Rect { bottom: inner.bottom - (0.09 * area.height()).clamp(4.0, 9.0), ..inner };
            let label_height = (0.4 * windows.height()).min(25.0);
            let records = Rect { top: windows.top + label_height, bottom: windows.bottom - 2.0, ..windows };
            return Self { key, ink, area, windows, records };
        }
        let split = inner.bottom - (inner.height() / (1.0 + 0.6 * rows.min(MOST_ROWS) as f64)).clamp(22.0, 72.0);
        Self { key, ink, area, windows: Rect { bottom: split, ..inner }, records: Rect { top: split, ..inner } }
    }

    /// The strip of one staggered row.
    pub fn row(&self, row: i64, rows: i64) -> Rect {
        let pitch = self.windows.height() / rows as f64;
        let top = self.windows.top + pitch * row as f64;
        Rect { top, bottom: top + (pitch - 3.0).max(1.5), ..self.windows }
    }
}

/// What a stage asks for, before the height is shared out.
struct Wish<'a> {
    stage: StageRun<'a>,
    keys: Vec<KeyId>,
    rows: i64,
    folded_height: f64,
}

impl<'a> Wish<'a> {
    fn new(frame: &Frame<'a>, stage: StageRun<'a>) -> Self {
        let is_keyed = frame.run.stages().take(stage.position + 1).all(|earlier| earlier.settings.keyed);
        let keys =
            if is_keyed && !frame.run.stage(0_u8).keys().is_empty() { frame.keys.shown.clone() } else { vec![0] };
        let rows = match stage.settings.windows {
            Windows::Sliding { .. } => {
                Some(stage.settings.windows.overlap()).filter(|&overlap| overlap > 1).unwrap_or(0)
            }
            Windows::Tumbling { .. } | Windows::Session { .. } | Windows::Running { .. } => 0,
            _ if effective_trigger(stage.settings).purge || stage.firings().is_empty() => 0,
            Windows::Count { size, slide: Some(slide) } => ((size + slide - 1) / slide + 1).min(MOST_ROWS),
            _ => 4,
        };
        Self { stage, keys, rows, folded_height: if is_keyed && frame.keys.folded > 0 { FOLDED_LINE } else { 0.0 } }
    }

    /// Between its least (0) and its most (1).
    fn lane_height(&self, comfort: f64) -> f64 {
        let rows = self.rows.min(MOST_ROWS) as f64;
        let (least, most) = match self.rows {
            0 if self.keys.len() > 4 => (40.0, 130.0),
            // The results of one upstream window share a time, so they stand on top of each other.
            0 if self.keys.len() == 1 && self.stage.position > 0 => (108.0, 250.0),
            0 if self.keys.len() == 1 => (58.0, 250.0),
            0 => (58.0, 175.0),
            1..=MOST_ROWS => (30.0 + 17.0 * rows, 84.0 + (36.0 + 12.0 * f64::from(self.keys.len() == 1)) * rows),
            _ => (80.0, 320.0),
        };
        least + (most - least) * comfort
    }

    fn late_height(&self, comfort: f64) -> f64 {
        if self.has_late_lane() { 38.0 + 52.0 * comfort } else { 0.0 }
    }

    /// Results are seldom late, so a later stage has the lane only if it needs it.
    fn has_late_lane(&self) -> bool {
        self.stage.settings.is_event_time() && (self.stage.position == 0 || !self.stage.late().is_empty())
    }

    fn height(&self, comfort: f64) -> f64 {
        let lanes = self.keys.len() as f64 * self.lane_height(comfort);
        PANEL_HEADING + lanes + self.folded_height + self.late_height(comfort) + AXIS_HEIGHT
    }
}

impl<'a> Layout<'a> {
    pub fn new(frame: &Frame<'a>) -> Self {
        let wishes: Vec<Wish<'a>> = frame.run.stages().map(|stage| Wish::new(frame, stage)).collect();
        let sources = frame.run.scenario().sources;
        let (rails, rail_pitch) = (
            sources.min(MOST_RAILS),
            if sources == 1 {
                62.0
            } else if sources == 2 {
                52.0
            } else {
                44.0
            },
        );
        let mut top = RAILS_TOP + rails as f64 * rail_pitch + if sources > rails { FOLDED_LINE } else { 4.0 };
        let height = |comfort| top + wishes.iter().map(|wish| wish.height(comfort)).sum::<f64>();
        let comfort = ((frame.size.height - height(0.0)) / (height(1.0) - height(0.0))).clamp(0.0, 1.0);
        // What is still left over lets an event be seen on its way down.
        top += (frame.size.height - height(comfort)).clamp(0.0, 56.0);

        let plot_left = gutter_width(frame, &wishes);
        let place = |wish: Wish<'a>| {
            let across = Rect::new(plot_left, top + PANEL_HEADING, frame.size.width - MARGIN, top + PANEL_HEADING);
            let mut bottom = across.top;
            let mut strip = |height: f64| {
                bottom += height;
                Rect { top: bottom - height, bottom, ..across }
            };
            let ink = |key| if wish.keys == [0] { Ink::Key(0) } else { frame.keys.ink(key) };
            let lanes = wish
                .keys
                .iter()
                .map(|&key| Lane::new(key, ink(key), strip(wish.lane_height(comfort)), wish.rows))
                .collect();
            let folded_y = (wish.folded_height > 0.0).then(|| strip(wish.folded_height).center().y);
            let late = wish.has_late_lane().then(|| strip(wish.late_height(comfort)));
            let ruler =
                Ruler { range: frame.range(wish.stage.settings.axis()), from_px: across.left, to_px: across.right };
            let panel = Panel {
                stage: wish.stage,
                top,
                plot: Rect { bottom, ..across },
                ruler,
                lanes,
                rows: wish.rows,
                folded_y,
                late,
            };
            top = bottom + AXIS_HEIGHT;
            panel
        };
        let panels = wishes.into_iter().map(place).collect();
        Self { plot_left, rails, rail_pitch, panels, height: frame.size.height.max(top.floor()) }
    }
}

/// Wide enough for the names of the lanes and the rails, within reason.
fn gutter_width(frame: &Frame<'_>, wishes: &[Wish<'_>]) -> f64 {
    let scenario = frame.run.scenario();
    let keys =
        wishes.iter().flat_map(|wish| wish.keys.iter().map(|&key| frame.wording.value(&names::key(wish.stage, key))));
    let texts = keys.chain([frame.say(&names::source(scenario, scenario.sources - 1))]);
    let widest =
        texts.map(|text| Label::new(text, Point::default(), 14.0, Ink::Text).bold().width()).fold(40.0, f64::max);
    MARGIN + widest.min((0.17 * frame.size.width).max(40.0)) + 8.0
}
