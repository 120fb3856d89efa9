//! The solver for other sizes and for pencil marks. It spreads one puzzle over the vectors, since large
//! puzzles come in few and differ too much in their effort to keep lanes full.

mod one;
mod rules;
mod search;
mod tiny;
