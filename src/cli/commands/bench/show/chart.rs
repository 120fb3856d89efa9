//! The chart. Each set has a row of two panels: its puzzles per second, and its speed-up.

use std::collections::BTreeSet;

use anyhow::Result;
use gridmill::Printable;
use plotters::prelude::*;

use super::document::shortened;
use super::legend::{Area, Dashes, FONT, GREY, Legend, RING};
use crate::cli::commands::bench::results::{Named, Sweep};
use crate::cli::commands::bench::row::Row;

const WIDTH: u32 = 1080;
const TITLE_HEIGHT: u32 = 48;
const SET_HEIGHT: u32 = 280;

/// The characters that fit in a title.
const LONGEST_TITLE: usize = 90;

/// The room above a panel's highest point, and that on each side of its thread counts.
const HEADROOM: f64 = 1.08;
const SIDE_ROOM: f64 = 0.04;

/// The units of a rate, from the largest.
const UNITS: [(f64, &str); 3] = [(1e6, "million puzzles/s"), (1e3, "thousand puzzles/s"), (1.0, "puzzles/s")];

/// One sweep, and the file that it came from.
struct Line<'a> {
    file: &'a Named,
    sweep: Sweep<'a>,
    colour: RGBColor,
}

#[derive(Clone, Copy)]
enum Panel {
    Rate { unit: f64, name: &'static str },
    Speedup,
}

struct Point {
    threads: f64,
    value: f64,
    /// The length of each arm of the error bar.
    error: f64,
    is_noisy: bool,
}

impl Panel {
    fn for_rates(lines: &[Line<'_>]) -> Panel {
        let highest = rows(lines).map(|row| row.puzzles_per_second).fold(0.0, f64::max);
        let (unit, name) = UNITS.into_iter().find(|&(unit, _)| highest >= unit).unwrap_or(UNITS[2]);
        Panel::Rate { unit, name }
    }

    fn points(self, sweep: Sweep<'_>) -> Vec<Point> {
        let point = |row: &Row| {
            let (value, spread) = match self {
                Panel::Rate { unit, .. } => (row.puzzles_per_second / unit, row.spread),
                Panel::Speedup if row.threads == 1 => (1.0, 0.0),
                Panel::Speedup => (row.speedup, row.spread.hypot(sweep[0].spread)),
            };
            Point { threads: row.threads as f64, value, error: value * spread, is_noisy: row.is_noisy() }
        };
        sweep.iter().map(point).collect()
    }
}

pub fn draw(all: &[Named]) -> Result<String> {
    let legend = Legend::of(all);
    let sets = lines_by_set(all, &legend);
    let height = TITLE_HEIGHT + legend.height() + SET_HEIGHT * sets.len() as u32;
    let mut svg = String::new();
    {
        let canvas = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        canvas.fill(&WHITE)?;
        let (top, rest) = canvas.split_vertically(TITLE_HEIGHT);
        top.margin(10, 0, 0, 0).titled(&fitted(&title(all)), (FONT, 24))?;
        let (key, plots) = rest.split_vertically(legend.height());
        legend.draw(&key)?;
        for (area, lines) in plots.split_evenly((sets.len(), 1)).iter().zip(&sets) {
            let (left, right) = area.titled(&set_title(lines), (FONT, 21))?.split_horizontally(WIDTH / 2);
            draw_panel(&left, lines, Panel::for_rates(lines))?;
            draw_panel(&right, lines, Panel::Speedup)?;
        }
        canvas.present()?;
    }
    Ok(svg)
}

fn lines_by_set<'a>(all: &'a [Named], legend: &Legend) -> Vec<Vec<Line<'a>>> {
    let mut sets: Vec<Vec<Line<'a>>> = Vec::new();
    for file in all {
        for sweep in file.results.sweeps() {
            let label = &sweep[0].label;
            let line = Line { file, sweep, colour: legend.colour_of(file, label) };
            // Within one file, two sets of the same name are told apart by their work.
            let belongs = |first: &Line<'_>| {
                let other = &first.sweep[0].label;
                let is_same_work = other.work == label.work;
                if std::ptr::eq(first.file, file) {
                    other.set == label.set && is_same_work
                } else {
                    other.set == label.set || (is_same_work && label.work.is_some())
                }
            };
            match sets.iter_mut().find(|lines| belongs(&lines[0])) {
                Some(lines) => lines.push(line),
                None => sets.push(vec![line]),
            }
        }
    }
    sets
}

fn rows<'a>(lines: &[Line<'a>]) -> impl Iterator<Item = &'a Row> {
    lines.iter().flat_map(|line| line.sweep)
}

fn fitted(title: &str) -> String {
    shortened(&Printable(title).to_string(), LONGEST_TITLE)
}

fn title(all: &[Named]) -> String {
    let first = &all[0].results;
    if all.len() == 1 {
        format!("gridmill {} on {}", first.job, first.machine.describe())
    } else if all.iter().all(|file| file.results.job == first.job) {
        format!("gridmill {}", first.job)
    } else {
        "gridmill, on different jobs".into()
    }
}

fn set_title(lines: &[Line<'_>]) -> String {
    let first = &lines[0].sweep[0].label;
    let has_several_files = lines.iter().any(|line| !std::ptr::eq(line.file, lines[0].file));
    let is_same_work = first.work.is_some() && rows(lines).all(|row| row.label.work == first.work);
    let caution = if has_several_files && !is_same_work { " (not known to be the same work)" } else { "" };
    fitted(&format!("{}{caution}", first.set))
}

fn draw_panel(area: &Area<'_>, lines: &[Line<'_>], panel: Panel) -> Result<()> {
    let most_threads = rows(lines).map(|row| row.threads as f64).fold(2.0, f64::max);
    let margin = (most_threads - 1.0) * SIDE_ROOM;
    let points = lines.iter().flat_map(|line| panel.points(line.sweep));
    let highest = points.map(|point| point.value + point.error).fold(0.0, f64::max);
    let (top, name) = match panel {
        Panel::Rate { name, .. } => (highest * HEADROOM, name),
        Panel::Speedup => (highest.max(most_threads) * HEADROOM, "speed-up"),
    };
    let mut chart = ChartBuilder::on(area)
        .margin(6)
        .margin_right(24)
        .x_label_area_size(44)
        .y_label_area_size(64)
        .build_cartesian_2d(1.0 - margin..most_threads + margin, 0.0..top)?;
    chart
        .configure_mesh()
        .x_desc("threads")
        .x_labels((most_threads as usize).min(10))
        .x_label_formatter(&|threads| format!("{:.0}", threads.abs()))
        .y_desc(name)
        .y_labels(7)
        // Rounding hides the error of adding up the steps, as in 0.30000000000000004.
        .y_label_formatter(&|value| ((value * 1e9).round() / 1e9).to_string())
        .label_style((FONT, 16))
        .light_line_style(TRANSPARENT)
        .bold_line_style(GREY.mix(0.2))
        .draw()?;

    if let Panel::Speedup = panel {
        chart.draw_series(LineSeries::new([(1.0, 1.0), (most_threads, most_threads)], GREY))?;
    }
    let cores: BTreeSet<usize> =
        lines.iter().filter_map(|line| line.file.results.machine.physical_cores).collect();
    for cores in cores.into_iter().map(|cores| cores as f64).filter(|&cores| cores <= most_threads) {
        let Dashes { dash, gap } = Dashes::CORES;
        chart.draw_series(DashedLineSeries::new([(cores, 0.0), (cores, top)], dash, gap, GREY.into()))?;
    }
    for Line { sweep, colour, .. } in lines {
        let points = panel.points(sweep);
        let path: Vec<(f64, f64)> = points.iter().map(|point| (point.threads, point.value)).collect();
        let style = colour.stroke_width(2);
        match Dashes::of(sweep[0].label.stage) {
            Some(Dashes { dash, gap }) => chart.draw_series(DashedLineSeries::new(path, dash, gap, style))?,
            None => chart.draw_series(LineSeries::new(path, style))?,
        };
        for Point { threads, value, error, is_noisy } in points {
            let lowest = (value - error).max(0.0);
            chart.draw_series([ErrorBar::new_vertical(
                threads,
                lowest,
                value,
                value + error,
                colour.filled(),
                7,
            )])?;
            if is_noisy {
                chart.draw_series([Circle::new((threads, value), RING, colour)])?;
            }
        }
    }
    Ok(())
}
