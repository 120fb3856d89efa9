//! The results as a plot of speed-up against threads.

use anyhow::Result;
use plotters::prelude::*;

use super::results::{Results, Stage};

/// Okabe and Ito's colours, which stay distinct for colour-blind readers.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];
const GREY: RGBColor = RGBColor(130, 130, 130);
const FONT: &str = "sans-serif";

/// One panel for the solver and one for the pipeline.
pub fn draw(results: &Results) -> Result<String> {
    let mut svg = String::new();
    let canvas = SVGBackend::with_string(&mut svg, (960, 460)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let title = format!("gridmill {} on {}", results.plan.job.name(), results.plan.cpu.describe());
    let panels = canvas.titled(&title, (FONT, 22))?;
    for (panel, stage) in panels.split_evenly((1, 2)).iter().zip(Stage::ALL) {
        draw_panel(panel, results, stage)?;
    }
    canvas.present()?;
    drop((canvas, panels));
    Ok(svg)
}

fn draw_panel(
    panel: &DrawingArea<SVGBackend<'_>, plotters::coord::Shift>,
    results: &Results,
    stage: Stage,
) -> Result<()> {
    let most = results.plan.threads.last().map_or(2, |&threads| threads.max(2));
    let top = results.speedups().map(|(_, speedup)| speedup).fold(most as f64, f64::max) * 1.05;
    let mut chart = ChartBuilder::on(panel)
        .caption(stage.name(), (FONT, 18))
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(52)
        .build_cartesian_2d(1..most, 0.0..top)?;
    let mut mesh = chart.configure_mesh();
    mesh.x_desc("threads")
        .y_desc("speed-up")
        .label_style((FONT, 15))
        .light_line_style(TRANSPARENT)
        .bold_line_style(GREY.mix(0.2))
        .draw()?;

    let key =
        |colour: RGBColor| move |(x, y)| PathElement::new([(x, y), (x + 18, y)], colour.stroke_width(2));
    let ideal = DashedLineSeries::new([(1, 1.0), (most, most as f64)], 6, 4, GREY.stroke_width(2));
    chart.draw_series(ideal)?.label("ideal").legend(key(GREY));
    if let Some(cores) = results.plan.cpu.physical_cores.filter(|&cores| cores <= most) {
        let mark = DashedLineSeries::new([(cores, 0.0), (cores, top)], 2, 3, BLACK.stroke_width(1));
        chart.draw_series(mark)?.label(format!("physical cores: {cores}")).legend(key(BLACK));
    }
    for (sweep, &colour) in
        results.sweeps().filter(|sweep| sweep[0].stage == stage).zip(COLOURS.iter().cycle())
    {
        let first = &sweep[0];
        let points = sweep.iter().map(|row| (row.threads, row.rate() / first.rate()));
        let label = format!("{}, {} ({:.2} M/s on one thread)", first.set, first.kernel, first.rate() / 1e6);
        chart
            .draw_series(LineSeries::new(points, colour.filled().stroke_width(2)).point_size(3))?
            .label(label)
            .legend(key(colour));
    }
    let mut legend = chart.configure_series_labels();
    legend
        .position(SeriesLabelPosition::LowerRight)
        .label_font((FONT, 14))
        .background_style(WHITE.mix(0.85))
        .draw()?;
    Ok(())
}
