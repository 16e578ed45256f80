//! The page: Yew components around one store, and a canvas on which scenes are painted.

mod app;
mod browser;
mod caption;
mod code;
mod compare;
mod controls;
mod data;
mod dataflow;
mod drafts;
mod event_table;
mod exports;
mod files;
mod handout;
mod header;
mod hooks;
mod lessons;
mod notice;
mod pages;
mod picture;
mod playground;
mod records;
mod results;
mod scenario_blob;
mod screen;
mod state_meter;
mod state_table;
mod store;
mod timeline;
mod transport;
mod tune;
mod two_clocks;
mod views;
mod why;
mod widgets;
mod worker;

pub use worker::serve;

pub fn start() {
    let root = gloo::utils::document().get_element_by_id("app").expect("index.html has the root");
    root.set_inner_html("");
    yew::Renderer::<app::App>::with_root(root).render();
}
