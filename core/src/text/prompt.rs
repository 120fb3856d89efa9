//! Putting a whole puzzle into words, for a model to solve.
//!
//! People compare scores across releases, so the wording is a stored format: see `docs/promises.md`.

use std::sync::{Arc, LazyLock};

use memchr::memmem::Finder;

use super::notation::Notation;
use crate::grid::{Form, Puzzle, Shape};
use crate::variant::{CELL_NAMES, Rules, Statement, digits, listed};

// A prompt has these two phrases only if its grid is not the whole puzzle. No format escapes any of their characters.
const IN_OPENING: &str = " Sudoku under all the rules and clues below.";
const BEFORE_GRID: &str = "The rules and clues above apply to this grid. ";

const BEFORE_RULES: &str = " All of the following rules apply, and there are no others. A digit may repeat within a \
    clue unless a rule forbids it.";

const GRID: &str = "Here is the grid, row by row from the top. A period marks an empty cell, and the given digits \
    must stay as they are.\n";

const NO_GRID: &str = "No digits are given: every cell starts empty.";

const CANDIDATES: &str = "Candidates: Each of these cells holds one of the digits that are listed for it. An empty \
    cell that is not listed has every digit as a candidate.";

/// Whether a text holds the prompt of a variant or of pencil marks. A grid in such a text is not the whole puzzle.
pub fn has_clues_in_words(text: &[u8]) -> bool {
    static PHRASES: LazyLock<[Finder<'static>; 2]> =
        LazyLock::new(|| [IN_OPENING, BEFORE_GRID].map(|phrase| Finder::new(phrase.trim())));
    PHRASES.iter().any(|phrase| phrase.find(text).is_some())
}

/// Whether the prompt of a variant in a text states a kind of rule that a puzzle does not have. The text's line breaks
/// may be escaped, as in JSON.
pub fn states_further_rules(text: &[u8], puzzle: &Puzzle) -> bool {
    let statements = puzzle.rules().map(|rules| rules.statements()).unwrap_or_default();
    let mut own: Vec<&str> = statements.iter().map(|statement| title_of(&statement.text)).collect();
    if puzzle.marks().is_some() {
        own.push(title_of(CANDIDATES));
    }
    let text = String::from_utf8_lossy(text).replace("\\n", "\n").replace('\r', "");
    let Some((_, rest)) = text.split_once(BEFORE_RULES) else { return own.is_empty() };
    let is_rule = |paragraph: &&str| !paragraph.starts_with(BEFORE_GRID) && !paragraph.starts_with(NO_GRID);
    let mut rules = rest.trim_start().split("\n\n").take_while(is_rule);
    rules.any(|paragraph| !own.contains(&title_of(paragraph)))
}

fn title_of(statement: &str) -> &str {
    statement.split(':').next().unwrap_or_default()
}

/// Writes prompts. A prompt states a puzzle's rules, its clues and its grid, and says how to answer.
///
/// ```
/// use gridmill_core::text::{Notation, Prompter};
///
/// let mut prompt = String::new();
/// Prompter::new(Notation::of_any_size()).write(&".Shape~4x4.Cage~3~R1C1~R1C2".parse()?, &mut prompt);
/// assert!(prompt.contains("- total 3: r1c1, r1c2\n"));
/// # Ok::<(), gridmill_core::ParseGridError>(())
/// ```
pub struct Prompter<'a> {
    notation: &'a Notation,
    /// The words for the last puzzle's size. Most puzzles of a batch have the same.
    sized: Option<SizedWords>,
    /// The last puzzle's form and rules. `opening` serves any puzzle that has the same.
    opened: Option<(Form, Option<Arc<Rules>>)>,
    opening: String,
}

impl<'a> Prompter<'a> {
    /// Makes a writer whose prompts have the digits of a notation.
    pub fn new(notation: &'a Notation) -> Prompter<'a> {
        Prompter { notation, sized: None, opened: None, opening: String::new() }
    }

    /// Adds a puzzle's prompt to `out`. Any rules that [cannot be read](Rules::unread) are left out.
    pub fn write(&mut self, puzzle: &Puzzle, out: &mut String) {
        let shape = puzzle.shape();
        self.sized.take_if(|sized| sized.shape != shape);
        let sized = self.sized.get_or_insert_with(|| SizedWords::new(shape, self.notation));

        let rules = puzzle.rules().filter(|rules| rules.iter().next().is_some());
        let is_more_than_grid = rules.is_some() || puzzle.marks().is_some();
        let is_opened = self.opened.as_ref().is_some_and(|(form, last)| {
            *form == puzzle.form() && last.as_ref().map(Arc::as_ptr) == rules.map(Arc::as_ptr)
        });
        if !is_opened {
            self.opening = sized.opening(rules.map(Arc::as_ref), is_more_than_grid);
            self.opened = Some((puzzle.form(), rules.cloned()));
        }

        out.push_str(&self.opening);
        if let Some(marks) = puzzle.marks() {
            sized.write_candidates(marks, out);
        }
        if !is_more_than_grid {
            sized.write_grid(puzzle.cells(), out);
        } else if puzzle.clues() > 0 {
            out.push_str(BEFORE_GRID);
            sized.write_grid(puzzle.cells(), out);
        } else {
            out.push_str(NO_GRID);
        }
        out.push_str(&sized.closing);
    }
}

/// The parts of a prompt that depend only on the grid's shape and the notation.
struct SizedWords {
    shape: Shape,
    /// How a blank and each digit are written.
    symbols: Vec<String>,
    /// Each of those symbols after a space, as it stands in a row.
    spaced_symbols: Vec<String>,
    row_labels: Vec<String>,
    /// The digits in words, such as `1 to 9`.
    all_digits: String,
    /// Each digit is written as its own value.
    are_values: bool,
    closing: String,
}

impl SizedWords {
    fn new(shape: Shape, notation: &Notation) -> SizedWords {
        let side = shape.side();
        let symbol = |digit: u8| {
            if digit != 0 && notation.writes_numbers(shape) {
                notation.number_of(digit).to_string()
            } else {
                char::from(notation.symbol(digit)).to_string()
            }
        };
        let symbols: Vec<String> = (0..=side as u8).map(symbol).collect();
        let count_from =
            |first: usize| symbols[1..].iter().zip(first..).all(|(own, n)| *own == n.to_string());
        let are_values = count_from(1);
        let all_digits = if are_values || count_from(0) {
            format!("{} to {}", symbols[1], symbols[side])
        } else {
            listed(&symbols[1..], "and")
        };
        let closing = format!(
            "\n\nEnd your reply with the completed grid inside <answer></answer> tags. Write {side} lines there, one \
             for each row from top to bottom. Each line has the row's {side} digits from left to right, separated \
             by spaces, and nothing else."
        );
        let row_labels = (1..=side).map(|row| format!("\nRow {row}:")).collect();
        let spaced_symbols = symbols.iter().map(|symbol| format!(" {symbol}")).collect();
        SizedWords { shape, symbols, spaced_symbols, row_labels, all_digits, are_values, closing }
    }

    /// The paragraphs that state the task and the rules.
    fn opening(&self, rules: Option<&Rules>, is_more_than_grid: bool) -> String {
        let side = self.shape.side();
        let task = if is_more_than_grid { IN_OPENING } else { " Sudoku." };
        let mut text = format!("Solve this {side}x{side}{task}\n\n");
        text += &self.usual_rules(rules.is_none_or(Rules::has_boxes));
        if rules.is_some() && !self.are_values {
            text += &format!(
                " In their order, the digits have the values 1 to {side}. The rules and clues below always speak of \
                 these values."
            );
        }
        text += "\n\n";
        if is_more_than_grid {
            text += CELL_NAMES;
            text += BEFORE_RULES;
            text += "\n\n";
        }
        for statement in rules.map(Rules::statements).unwrap_or_default() {
            write_statement(&statement, &mut text);
        }
        text
    }

    fn usual_rules(&self, has_boxes: bool) -> String {
        let SizedWords { shape, all_digits, .. } = self;
        let houses =
            if has_boxes { "every row, every column and every box" } else { "every row and every column" };
        let mut text = format!(
            "Fill the grid with the digits {all_digits}, so that {houses} contains each digit exactly once."
        );
        if has_boxes {
            text += &format!(
                " The grid is divided into {} boxes, each {} rows tall and {} columns wide.",
                shape.side(),
                shape.box_rows(),
                shape.box_columns()
            );
        } else if shape.box_rows() == 1 {
            text += " A grid of this size has no boxes.";
        }
        if self.symbols[shape.side()].len() > 1 {
            text += " A number such as 10 counts as one digit.";
        }
        text
    }

    /// Lists the cells whose candidates say more than the grid does.
    fn write_candidates(&self, marks: &[u16], out: &mut String) {
        let side = self.shape.side();
        out.push_str(CANDIDATES);
        for (cell, &set) in marks.iter().enumerate() {
            if ![1, side].contains(&(set.count_ones() as usize)) {
                let candidates = listed(digits(set).map(|digit| &self.symbols[digit as usize]), "or");
                *out += &format!("\n- r{}c{}: {candidates}", cell / side + 1, cell % side + 1);
            }
        }
        out.push_str("\n\n");
    }

    fn write_grid(&self, cells: &[u8], out: &mut String) {
        out.push_str(GRID);
        for (label, row) in self.row_labels.iter().zip(cells.chunks(self.shape.side())) {
            out.push_str(label);
            for &digit in row {
                out.push_str(&self.spaced_symbols[usize::from(digit)]);
            }
        }
    }
}

fn write_statement(statement: &Statement<'_>, out: &mut String) {
    out.push_str(&statement.text_before_clues());
    for clue in statement.clues() {
        out.push_str("\n- ");
        out.push_str(clue);
    }
    out.push_str("\n\n");
}
