//! Something that is worked out once for each run.

use std::rc::Rc;

use yew::prelude::*;

use crate::engine::Run;

/// Holding the run keeps its address from being given to another.
struct SameRun(Rc<Run>);

impl PartialEq for SameRun {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[hook]
pub fn use_of_run<T: 'static>(run: &Rc<Run>, make: fn(&Run) -> T) -> Rc<T> {
    use_memo(SameRun(run.clone()), move |run| make(&run.0))
}
