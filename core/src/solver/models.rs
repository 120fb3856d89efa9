//! Each thread's model. A puzzle with the same rules as the last gets it as it is, and any other gets its room.

use std::cell::RefCell;
use std::sync::Arc;

use crate::variant::{Model, Rules};

thread_local! {
    static LAST: RefCell<(Option<Arc<Rules>>, Arc<Model>)> = RefCell::default();
}

pub(super) fn model_of(rules: &Arc<Rules>) -> Arc<Model> {
    LAST.with_borrow_mut(|(last, model)| {
        if !last.as_ref().is_some_and(|last| Arc::ptr_eq(last, rules)) {
            rules.post_to(Arc::make_mut(model));
            *last = Some(Arc::clone(rules));
        }
        Arc::clone(model)
    })
}
