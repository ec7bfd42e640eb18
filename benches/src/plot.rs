//! Small SVG plots for the docs.

use std::fmt::{self, Display};

const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 440.0;
/// The edges of the area that holds the data.
const LEFT: f64 = 72.0;
const RIGHT: f64 = WIDTH - 28.0;
const TOP: f64 = 72.0;
const BOTTOM: f64 = HEIGHT - 56.0;
/// From Okabe and Ito's palette, which colour-blind readers can tell apart.
const COLORS: [&str; 5] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"];

/// Displays as an SVG document.
pub struct Plot {
    pub title: String,
    pub subtitle: String,
    pub x_label: &'static str,
    pub y_label: &'static str,
    pub series: Vec<Series>,
}

pub struct Series {
    pub label: String,
    pub mark: Mark,
    pub points: Vec<[f64; 2]>,
}

#[derive(Clone, Copy)]
pub enum Mark {
    Dots,
    Line,
}

/// From zero to a round number, in round steps.
struct Axis {
    step: f64,
    steps: u32,
    pixels: [f64; 2],
}

impl Axis {
    fn covering(values: impl Iterator<Item = f64>, pixels: [f64; 2]) -> Self {
        let most = values.reduce(f64::max).filter(|&most| most > 0.0).unwrap_or(1.0);
        let rough = most / 8.0;
        let decade = 10_f64.powf(rough.log10().floor());
        let round = [1.0, 2.0, 5.0].into_iter().find(|round| round * decade >= rough);
        let step = round.unwrap_or(10.0) * decade;
        Self { step, steps: (most / step).ceil() as u32, pixels }
    }

    fn pixel(&self, value: f64) -> f64 {
        let [start, end] = self.pixels;
        start + (end - start) * value / (self.step * f64::from(self.steps))
    }

    /// The place and the label of each step.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let places = (-self.step.log10().floor()).max(0.0) as usize;
        let values = (0..=self.steps).map(|index| self.step * f64::from(index));
        values.map(move |value| (self.pixel(value), format!("{value:.places$}")))
    }
}

impl Display for Plot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let across = Axis::covering(points().map(|point| point[0]), [LEFT, RIGHT]);
        let up = Axis::covering(points().map(|point| point[1]), [BOTTOM, TOP]);

        let size = format!(r#"width="{WIDTH}" height="{HEIGHT}""#);
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} "#)?;
        writeln!(f, r#"viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13">"#)?;
        writeln!(f, r#"<rect {size} fill="white"/>"#)?;
        text(f, [LEFT, 30.0], r#"font-size="17" font-weight="bold""#, &self.title)?;
        text(f, [LEFT, 51.0], r##"font-size="12" fill="#555""##, &self.subtitle)?;

        let (centred, grid) = (r#"text-anchor="middle""#, r##"stroke="#ddd""##);
        for (x, label) in across.ticks() {
            line(f, &[[x, TOP], [x, BOTTOM]], grid)?;
            text(f, [x, BOTTOM + 19.0], centred, &label)?;
        }
        for (y, label) in up.ticks() {
            line(f, &[[LEFT, y], [RIGHT, y]], grid)?;
            text(f, [LEFT - 8.0, y + 4.0], r#"text-anchor="end""#, &label)?;
        }
        text(f, [(LEFT + RIGHT) / 2.0, HEIGHT - 14.0], centred, self.x_label)?;
        let upright = format!(r#"{centred} transform="rotate(-90)""#);
        text(f, [-(TOP + BOTTOM) / 2.0, 24.0], &upright, self.y_label)?;

        for (index, series) in self.series.iter().enumerate() {
            let color = COLORS[index % COLORS.len()];
            let pixels = series.points.iter().map(|&[x, y]| [across.pixel(x), up.pixel(y)]);
            series.mark.draw(f, &pixels.collect::<Vec<_>>(), color)?;
            let y = TOP + 20.0 * (index + 1) as f64;
            let key = match series.mark {
                Mark::Dots => vec![[LEFT + 24.0, y]],
                Mark::Line => vec![[LEFT + 14.0, y], [LEFT + 34.0, y]],
            };
            series.mark.draw(f, &key, color)?;
            text(f, [LEFT + 42.0, y + 4.0], r#"text-anchor="start""#, &series.label)?;
        }
        writeln!(f, "</svg>")
    }
}

impl Mark {
    fn draw(self, f: &mut fmt::Formatter<'_>, points: &[[f64; 2]], color: &str) -> fmt::Result {
        match self {
            Mark::Line => line(f, points, &format!(r#"stroke="{color}" stroke-width="2""#)),
            Mark::Dots => points.iter().try_for_each(|[x, y]| {
                writeln!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="4.5" fill="{color}"/>"#)
            }),
        }
    }
}

fn line(f: &mut fmt::Formatter<'_>, points: &[[f64; 2]], style: &str) -> fmt::Result {
    let points: Vec<_> = points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
    writeln!(f, r#"<polyline points="{}" fill="none" {style}/>"#, points.join(" "))
}

fn text(f: &mut fmt::Formatter<'_>, [x, y]: [f64; 2], style: &str, words: &str) -> fmt::Result {
    let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    writeln!(f, r#"<text x="{x:.1}" y="{y:.1}" {style}>{words}</text>"#)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_land_on_round_axes_and_text_stays_text() {
        let points = vec![[0.0, 0.0], [25.0, 0.7]];
        let series = vec![Series { label: "<b> & co".into(), mark: Mark::Dots, points }];
        let (title, subtitle) = Default::default();
        let svg = Plot { title, subtitle, x_label: "x", y_label: "y", series }.to_string();
        assert!(svg.contains(&format!(r#"<circle cx="{LEFT:.1}" cy="{BOTTOM:.1}""#)));
        assert!(svg.contains(&format!(r#"<circle cx="{RIGHT:.1}" cy="{TOP:.1}""#)));
        assert!([">15<", ">0.3<", ">&lt;b&gt; &amp; co<"].iter().all(|part| svg.contains(part)));
    }
}
