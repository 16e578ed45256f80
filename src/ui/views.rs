//! The views of a run, which share one playhead and one selection.

use yew::prelude::*;

use super::{
    code::CodePanel, compare::Compare, dataflow::Dataflow, records::Inspector, timeline::Timeline, tune::Tune,
    two_clocks::TwoClocks,
};
use crate::{
    scenario::named_enum,
    text::{Message, msg},
};

named_enum!(View { Timeline = "timeline", TwoClocks = "clocks", Dataflow = "dataflow", Compare = "compare", Tune = "tune", Code = "code", Records = "records" });

impl View {
    pub fn title(self) -> Message {
        match self {
            Self::Timeline => msg!("view-timeline"),
            Self::Tune => msg!("view-tune"),
            Self::TwoClocks => msg!("view-clocks"),
            Self::Dataflow => msg!("view-dataflow"),
            Self::Compare => msg!("view-compare"),
            Self::Code => msg!("view-code"),
            Self::Records => msg!("view-records"),
        }
    }

    /// Whether it follows the playhead, and so has the caption and the transport under it.
    pub fn is_animated(self) -> bool {
        matches!(self, Self::Timeline | Self::TwoClocks | Self::Dataflow | Self::Compare)
    }

    pub fn html(self) -> Html {
        match self {
            Self::Timeline => html! { <Timeline /> },
            Self::Tune => html! { <Tune /> },
            Self::TwoClocks => html! { <TwoClocks /> },
            Self::Dataflow => html! { <Dataflow /> },
            Self::Compare => html! { <Compare /> },
            Self::Code => html! { <CodePanel /> },
            Self::Records => html! { <Inspector /> },
        }
    }
}
