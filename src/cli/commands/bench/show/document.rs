//! Paragraphs and tables, written as text for a terminal or as Markdown.

use comfy_table::{CellAlignment, ContentArrangement, presets};
use gridmill::Printable;
use indicatif::HumanCount;

const WIDTH: u16 = 80;

/// A longer heading is shortened on the terminal, so that its table fits.
const LONGEST_HEADING: usize = 24;

#[derive(Default)]
pub struct Document {
    pub introduction: Vec<String>,
    pub tables: Vec<Table>,
    pub notes: Vec<String>,
}

pub struct Table {
    pub headings: Vec<String>,
    pub sections: Vec<Section>,
}

/// Some rows of a table under a title.
pub struct Section {
    pub title: String,
    pub rows: Vec<Vec<String>>,
}

impl Document {
    pub fn to_text(&self) -> String {
        self.join(wrapped, Table::to_text)
    }

    pub fn to_markdown(&self) -> String {
        self.join(|paragraph| format!("- {}\n", escaped(paragraph)), Table::to_markdown)
    }

    fn join(&self, paragraph: fn(&str) -> String, table: fn(&Table) -> String) -> String {
        let paragraphs = |texts: &[String]| texts.iter().map(|text| paragraph(text)).collect::<String>();
        let mut blocks = vec![paragraphs(&self.introduction)];
        blocks.extend(self.tables.iter().map(table));
        if !self.notes.is_empty() {
            blocks.push(paragraphs(&self.notes));
        }
        blocks.join("\n")
    }
}

impl Table {
    /// Each title gets a line of its own, so that long names cannot widen the columns.
    fn to_text(&self) -> String {
        let mut table = comfy_table::Table::new();
        let headings =
            self.headings.iter().map(|text| shortened(&Printable(text).to_string(), LONGEST_HEADING));
        table.load_style(presets::NOTHING).set_header(headings);
        table.add_rows(self.sections.iter().flat_map(|section| &section.rows));
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((if index == 0 { 0 } else { 2 }, 0));
            column.set_cell_alignment(CellAlignment::Right);
        }
        let mut lines = table.lines().map(|line| format!("{}\n", line.trim_end()));
        let mut text = lines.next().unwrap_or_default();
        for section in &self.sections {
            text += &wrapped(&section.title);
            text.extend(lines.by_ref().take(section.rows.len()));
        }
        text
    }

    fn to_markdown(&self) -> String {
        let line = |title: &str, cells: &[String]| {
            let cells: Vec<String> = cells.iter().map(|cell| escaped(cell)).collect();
            format!("| {} | {} |\n", escaped(title), cells.join(" | "))
        };
        let mut text = line("case", &self.headings);
        text += &format!("|:--|{}\n", "--:|".repeat(self.headings.len()));
        for section in &self.sections {
            for (index, row) in section.rows.iter().enumerate() {
                text += &line(if index == 0 { &section.title } else { "" }, row);
            }
        }
        text
    }
}

/// A paragraph in lines that fit the terminal. A table of one cell does the wrapping.
fn wrapped(paragraph: &str) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic).set_width(WIDTH);
    table.add_row([Printable(paragraph)]);
    for column in table.column_iter_mut() {
        column.set_padding((0, 0));
    }
    table.trim_fmt() + "\n"
}

/// Text that Markdown shows as it is.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for (place, letter) in Printable(text).to_string().chars().enumerate() {
        if "\\`*_[]<>|&~$#!@".contains(letter) || (place == 0 && "-+".contains(letter)) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}

/// A name of at most so many characters. Its middle is dropped, since names tend to differ at their ends.
pub fn shortened(name: &str, most: usize) -> String {
    let letters: Vec<char> = name.chars().collect();
    if letters.len() <= most {
        return name.into();
    }
    let kept = (most - 1) / 2;
    format!("{}…{}", String::from_iter(&letters[..kept]), String::from_iter(&letters[letters.len() - kept..]))
}

/// The decimal places that give a positive number three significant digits.
pub fn decimals(value: f64) -> usize {
    (2.0 - value.log10().floor()).clamp(0.0, 9.0) as usize
}

/// A positive number with at least three significant digits, such as `0.0123`, `12.3` or `12,345`.
pub fn figure(value: f64) -> String {
    match decimals(value) {
        0 => HumanCount(value.round() as u64).to_string(),
        places => format!("{value:.places$}"),
    }
}
