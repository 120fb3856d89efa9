//! How the chart's lines and points look, and the legend that explains them.

use anyhow::Result;
use gridmill::Printable;
use plotters::coord::Shift;
use plotters::prelude::*;

use super::document::shortened;
use super::table::runner;
use crate::cli::commands::bench::results::Named;
use crate::cli::commands::bench::row::{Label, Stage, TRUSTED_SPREAD};
use crate::cli::wording::plural;

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// Okabe and Ito's colours, which stay distinct for colour-blind readers.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];
pub const GREY: RGBColor = RGBColor(150, 150, 150);
pub const FONT: &str = "sans-serif";

/// The radius of the ring around a noisy point.
pub const RING: i32 = 7;

const LINE_HEIGHT: i32 = 22;
const LEFT: i32 = 24;
const KEY_WIDTH: i32 = 30;

/// The width of each entry in the last line, which explains the styles.
const STYLE_WIDTH: i32 = 150;

/// The characters that fit in a line of the legend.
const LONGEST_NAME: usize = 130;

/// The length of a line's dashes and of the gaps between them.
#[derive(Clone, Copy)]
pub struct Dashes {
    pub dash: i32,
    pub gap: i32,
}

impl Dashes {
    pub const PIPELINE: Dashes = Dashes { dash: 7, gap: 4 };
    pub const CORES: Dashes = Dashes { dash: 2, gap: 3 };

    pub fn of(stage: Stage) -> Option<Dashes> {
        (stage == Stage::Pipeline).then_some(Dashes::PIPELINE)
    }
}

/// Each file's kernels and solvers. Each has one colour in every panel.
pub struct Legend {
    names: Vec<String>,
    stages: Vec<Stage>,
}

impl Legend {
    pub fn of(all: &[Named]) -> Legend {
        let mut legend = Legend { names: Vec::new(), stages: Vec::new() };
        for file in all {
            for row in &file.results.rows {
                let name = name(file, &row.label);
                if !legend.names.contains(&name) {
                    legend.names.push(name);
                }
                if !legend.stages.contains(&row.label.stage) {
                    legend.stages.push(row.label.stage);
                }
            }
        }
        legend
    }

    pub fn colour_of(&self, file: &Named, label: &Label) -> RGBColor {
        let name = name(file, label);
        colour(self.names.iter().position(|own| *own == name).unwrap_or_default())
    }

    pub fn height(&self) -> u32 {
        (self.names.len() as u32 + 2) * LINE_HEIGHT as u32
    }

    pub fn draw(&self, area: &Area<'_>) -> Result<()> {
        let mut y = LINE_HEIGHT / 2;
        for (index, name) in self.names.iter().enumerate() {
            draw_key(area, (LEFT, y), colour(index).stroke_width(4), None)?;
            draw_name(area, (LEFT, y), &shortened(&Printable(name).to_string(), LONGEST_NAME))?;
            y += LINE_HEIGHT;
        }
        let mut x = LEFT;
        let mut add_style = |name, style, dashes| {
            draw_key(area, (x, y), style, dashes)?;
            draw_name(area, (x, y), name)?;
            x += STYLE_WIDTH;
            anyhow::Ok(())
        };
        for &stage in &self.stages {
            add_style(stage.name(), BLACK.stroke_width(2), Dashes::of(stage))?;
        }
        add_style("ideal speed-up", GREY.stroke_width(1), None)?;
        add_style("physical cores", GREY.stroke_width(2), Some(Dashes::CORES))?;
        area.draw(&Circle::new((x + KEY_WIDTH - RING, y), RING, BLACK))?;
        draw_name(area, (x, y), &format!("noisy: spread over {}%", TRUSTED_SPREAD * 100.0))
    }
}

fn name(file: &Named, label: &Label) -> String {
    let Some(name) = &file.name else { return runner(label) };
    let machine = &file.results.machine;
    format!("{}: {name} ({}, {})", runner(label), machine.cpu, plural(machine.cores as u64, "thread"))
}

fn colour(index: usize) -> RGBColor {
    let (red, green, blue) = COLOURS.get(index).map_or_else(|| Palette99::pick(index).rgb(), RGBColor::rgb);
    RGBColor(red, green, blue)
}

fn draw_key(area: &Area<'_>, (x, y): (i32, i32), style: ShapeStyle, dashes: Option<Dashes>) -> Result<()> {
    let Dashes { dash, gap } = dashes.unwrap_or(Dashes { dash: KEY_WIDTH, gap: 0 });
    for start in (x..x + KEY_WIDTH).step_by((dash + gap) as usize) {
        area.draw(&PathElement::new([(start, y), (start + dash, y)], style))?;
    }
    Ok(())
}

fn draw_name(area: &Area<'_>, (x, y): (i32, i32), name: &str) -> Result<()> {
    Ok(area.draw(&Text::new(name, (x + KEY_WIDTH + 8, y - 6), (FONT, 16)))?)
}
