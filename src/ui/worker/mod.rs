//! Work away from the main thread. Each job has a worker of its own, which ends with it and gives its memory back;
//! a [`Runner`] keeps its worker, and the events in it, for the next run.

mod handle;
mod inside;
mod parcel;
mod runner;
mod runners;

pub use handle::{Input, Task, Worker};
pub use inside::serve;
pub use runner::Runner;
pub use runners::Runners;
