//! The page: Yew components that show the state of `app/`, and a canvas on which scenes are painted.

mod browser;
mod caption;
mod code;
mod compare;
mod controls;
mod data;
mod dataflow;
mod details;
mod drafts;
mod effects;
mod event_table;
mod exports;
mod files;
mod finders;
mod handout;
mod header;
mod hooks;
mod job_link;
mod kept_jobs;
mod later;
mod lessons;
mod menu;
mod notice;
mod pages;
mod parts;
mod picture;
mod playground;
mod prompt;
mod records;
mod report;
mod rest;
mod results;
mod root;
mod run_notice;
mod scenario_blob;
mod screen;
mod site_files;
mod state_meter;
mod state_table;
mod storage;
mod store;
mod studio;
mod timeline;
mod transport;
mod tune;
mod turns;
mod two_clocks;
mod views;
mod why;
mod widgets;
mod worker;

pub use rest::add_rest;
pub use studio::add_studio;
pub use worker::serve;

pub fn start() {
    yew::platform::spawn_local(async move {
        let runtime = effects::Runtime::start().await;
        let element = gloo::utils::document().get_element_by_id("app").expect("index.html has the root");
        element.set_inner_html("");
        yew::Renderer::<root::Root>::with_root_and_props(element, root::Props { runtime }).render();
    });
}
