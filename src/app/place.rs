//! Where a reader is: the page, the view, the step and the selection. None of it is undone, and links hold most of it.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::{
    export::Dialect,
    records::DeclaredAs,
    run::{Run, StepIndex},
    scenario::{Anchor, Error, Events, Named, RowMoves, Selection, link::Link},
    scene::Cameras,
    tune::Knob,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Page {
    #[default]
    Playground,
    Lessons,
    Data,
    Studio,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Tool {
    #[default]
    Builder,
    Practice,
    Homework,
    Marks,
    Slides,
    Job,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum View {
    #[default]
    Timeline,
    #[strum(serialize = "clocks")]
    TwoClocks,
    Dataflow,
    Compare,
    Tune,
    Code,
    Records,
}

/// A parameter of Your job. It says that the document in the address was made from the job, and from which reading.
pub const SHOWN: &str = "shown";

impl Page {
    pub fn of_link(link: &Link) -> Self {
        let named = || link.get("page").and_then(Self::from_name).unwrap_or_default();
        if link.get("lesson").or(link.get("course")).is_some() { Self::Lessons } else { named() }
    }
}

impl View {
    /// Whether it follows the playhead, and so has the caption and the transport under it.
    pub fn is_animated(self) -> bool {
        matches!(self, Self::Timeline | Self::TwoClocks | Self::Dataflow | Self::Compare)
    }
}

/// Its row ids are those of the present scenario.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    /// Where the playhead was last put. It may have moved since.
    pub(super) position: Position,
    pub(super) selection: Option<Selection>,
    pub view: View,
    pub cameras: Cameras,
    pub key_search: String,
    pub hides_future: bool,
    /// `None`: the one that suits the scenario.
    pub dialect: Option<Dialect>,
    pub knob: Knob,
    pub declared_as: DeclaredAs,
}

/// A step, named so that it can be found again after an edit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Position {
    pub exact: Anchor,
    /// A name for the moment, and its processing time. It is used if an edit moves the step away, or removes it.
    near: Option<(Anchor, i64)>,
}

impl From<Anchor> for Position {
    fn from(exact: Anchor) -> Self {
        Self { exact, near: None }
    }
}

impl Position {
    pub fn of_step(run: &Run, step: StepIndex) -> Self {
        Self { exact: run.anchor_of_step(step), near: Some((run.anchor_near_step(step), run.clock_ms(step))) }
    }

    /// One from a link has only its name, and `watermark:1:4s` is another moment once the delay has changed.
    pub fn tied_to_moment(&self, run: &Run, step: StepIndex) -> Self {
        let is_of_stream = matches!(self.exact, Anchor::Start | Anchor::Event(_) | Anchor::Arrival(_) | Anchor::End);
        let is_loose = self.near.is_none() && !is_of_stream && self.find(run) == Some(step);
        if is_loose { Self::of_step(run, step) } else { self.clone() }
    }

    pub fn in_any_run(&self) -> Anchor {
        self.near.as_ref().map_or(&self.exact, |(near, _)| near).clone()
    }

    pub fn find(&self, run: &Run) -> Option<StepIndex> {
        let exact = run.find_step(&self.exact);
        let Some((near, clock_ms)) = &self.near else { return exact };
        exact.filter(|&step| run.clock_ms(step) == *clock_ms).or_else(|| run.find_step(near))
    }

    /// When rows trade places the playhead keeps its moment, rather than go along with one of them.
    pub fn after(&self, moves: &RowMoves, events: &Events) -> Self {
        if *moves == RowMoves::default() {
            return self.clone();
        }
        let clock_ms = self.near.as_ref().map(|&(_, clock_ms)| clock_ms);
        let moved = |anchor: &Anchor| match (anchor, clock_ms) {
            (&Anchor::Event(id), Some(clock_ms)) => {
                let mut candidates = moves.new_id(id).into_iter().chain(events.ids());
                candidates
                    .find(|&id| events.arrival_ms(id) == clock_ms)
                    .map_or(Anchor::Arrival(clock_ms), Anchor::Event)
            }
            (&Anchor::Event(id), None) => Anchor::Event(moves.new_id(id).unwrap_or(id)),
            _ => anchor.clone(),
        };
        Self { exact: moved(&self.exact), near: self.near.as_ref().map(|(near, clock_ms)| (moved(near), *clock_ms)) }
    }
}

impl Place {
    /// For another scenario: the same view, at this step, with nothing selected.
    pub(super) fn afresh(&self, anchor: Anchor) -> Self {
        let (position, cameras) = (anchor.into(), Cameras::default());
        Self { position, selection: None, cameras, key_search: String::new(), ..self.clone() }
    }

    /// Takes all that the link says, and the defaults for the rest. A fault in one parameter leaves the others taken.
    pub(super) fn read(&mut self, link: &Link) -> Result<(), Error> {
        let is_named = |name: &str, code: &str| link.get(name) == Some(code);
        self.view = link.get("view").and_then(View::from_name).unwrap_or_default();
        self.hides_future = is_named("future", "hidden");
        self.dialect = Dialect::ALL.into_iter().find(|it| is_named("code", it.code()));
        self.knob = link.get("knob").and_then(Knob::from_name).unwrap_or_default();
        self.declared_as = DeclaredAs::ALL.into_iter().find(|it| is_named("shape", it.code())).unwrap_or_default();
        self.read_step_and_selection(link)
    }

    /// What the link leaves out stays as it is.
    pub(super) fn read_step_and_selection(&mut self, link: &Link) -> Result<(), Error> {
        let anchor = link.anchor().map(|anchor| anchor.into_iter().for_each(|anchor| self.position = anchor.into()));
        self.selection = link.selection()?.or(self.selection.take());
        anchor
    }

    /// Writes what differs from `usual`.
    pub(super) fn write(&self, usual: &Self, link: &mut Link) {
        let parameters = |place: &Self| {
            [
                ("at", place.position.exact.to_string()),
                ("select", place.selection.as_ref().map(Selection::to_string).unwrap_or_default()),
                ("view", place.view.name().to_owned()),
                ("future", if place.hides_future { "hidden" } else { "" }.to_owned()),
                ("code", place.dialect.map_or("", Dialect::code).to_owned()),
                ("knob", place.knob.name().to_owned()),
                ("shape", place.declared_as.code().to_owned()),
            ]
        };
        for ((name, value), (_, usual)) in parameters(self).into_iter().zip(parameters(usual)) {
            if value != usual && !value.is_empty() {
                link.set(name, value);
            }
        }
    }
}
