//! Deciding the size, boxes, alphabet and blank of some texts, by reading them in each way that might fit.

mod guess;
mod search;
mod spelling;
#[cfg(test)]
mod tests;

pub(crate) use guess::{Guess, Trial};
pub(crate) use search::guess_notation;
pub(crate) use spelling::likely_boxes;
