//! The part of the page that is a click away from the first screen.

use yew::prelude::*;

use super::{
    code::CodePanel,
    compare::Compare,
    controls::Controls,
    data::YourData,
    dataflow::Dataflow,
    details::Details,
    exports::ShareItems,
    files::ExampleItems,
    finders::Finders,
    job_link::JobLink,
    lessons::LessonsPage,
    menu::MenuItems,
    parts::{Code, Part, Piece},
    records::Inspector,
    tune::Tune,
    two_clocks::TwoClocks,
    why::{Diagnoses, WhyCard},
};
use crate::{
    app::{Lessons, View},
    course::{examples, read_lessons},
    text::{allow_named_zones, msg},
};

/// The page keeps their place among its own styles, since the order decides between rules of equal weight.
const STYLES: &str = concat!(
    include_str!("../../www/styles/data.css"),
    include_str!("../../www/styles/tune.css"),
    include_str!("../../www/styles/why.css"),
    include_str!("../../www/styles/lessons.css"),
    include_str!("../../www/styles/code.css"),
    include_str!("../../www/styles/views.css"),
);

pub fn add_rest() {
    let styles = gloo::utils::document().get_element_by_id("styles-of-rest").expect("the page has it");
    styles.set_text_content(Some(STYLES));
    allow_named_zones();
    let read_course =
        |json: &str| read_lessons(json).map(Lessons::new).map_err(|cause| msg!("site-file-failed", cause = cause));
    Part::Rest.hand_over(Code { render, read_course, examples });
}

fn render(piece: Piece) -> Html {
    match piece {
        Piece::View(View::Tune) => html! { <Tune /> },
        Piece::View(View::TwoClocks) => html! { <TwoClocks /> },
        Piece::View(View::Dataflow) => html! { <Dataflow /> },
        Piece::View(View::Compare) => html! { <Compare /> },
        Piece::View(View::Code) => html! { <CodePanel /> },
        Piece::View(View::Records) => html! { <Inspector /> },
        Piece::Settings => html! { <Controls /> },
        Piece::Details => html! { <Details /> },
        Piece::Findings => html! { <><JobLink /><Finders /><Diagnoses /></> },
        Piece::Why => html! { <WhyCard /> },
        Piece::Examples => html! { <ExampleItems /> },
        Piece::Menu => html! { <MenuItems /> },
        Piece::Share => html! { <ShareItems /> },
        Piece::DataPage => html! { <YourData /> },
        Piece::LessonsPage => html! { <LessonsPage /> },
        Piece::View(View::Timeline) | Piece::StudioPage => unreachable!("other parts have these"),
    }
}
