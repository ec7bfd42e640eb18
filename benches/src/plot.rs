//! Small SVG plots for the reports and the docs.

use std::fmt::{self, Display};

use crate::escape;

const WIDTH: f64 = 720.0;
/// Without the key, which lies below in two columns, clear of any data.
const HEIGHT: f64 = 440.0;
const KEY_LINE: f64 = 20.0;
/// The edges of the area that holds the data.
const LEFT: f64 = 72.0;
const RIGHT: f64 = WIDTH - 28.0;
const TOP: f64 = 72.0;
const BOTTOM: f64 = HEIGHT - 56.0;
/// From Okabe and Ito's palette, which colour-blind readers can tell apart. Further series have
/// them again, on hollow dots.
const COLORS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

/// Displays as an SVG document.
pub struct Plot {
    pub title: String,
    /// One line or two.
    pub subtitle: String,
    pub scale: Scale,
    pub x_label: &'static str,
    pub y_label: &'static str,
    pub series: Vec<Series>,
}

impl Plot {
    /// Adds a point, if there is one, to the series with this label.
    pub fn add(&mut self, label: String, mark: Mark, point: Option<[f64; 2]>) {
        let point = point.filter(|point| point.iter().all(|&value| value > 0.0));
        match self.series.iter_mut().find(|series| series.label == label) {
            Some(series) => series.points.extend(point),
            None => self.series.push(Series { label, mark, points: Vec::from_iter(point) }),
        }
    }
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
    JoinedDots,
    DashedDots,
}

/// Of both axes.
#[derive(Clone, Copy)]
pub enum Scale {
    /// From zero to a round number, in round steps.
    Linear,
    /// In whole decades.
    Log,
}

struct Axis {
    scale: Scale,
    /// Where the grid lines are, from one end to the other.
    marks: Vec<f64>,
    pixels: [f64; 2],
}

impl Axis {
    fn covering(values: impl Iterator<Item = f64>, scale: Scale, pixels: [f64; 2]) -> Self {
        let values: Vec<f64> = values.filter(|&value| value > 0.0).collect();
        let [least, most] =
            [f64::min, f64::max].map(|pick| values.iter().copied().reduce(pick).unwrap_or(1.0));
        let marks = match scale {
            Scale::Linear => {
                let rough = most / 8.0;
                let decade = 10_f64.powf(rough.log10().floor());
                let round = [1.0, 2.0, 5.0].into_iter().find(|round| round * decade >= rough);
                let step = round.unwrap_or(10.0) * decade;
                (0..=(most / step).ceil() as u32).map(|index| step * f64::from(index)).collect()
            }
            Scale::Log => {
                let first = least.log10().floor() as i32;
                let last = (most.log10().ceil() as i32).max(first + 1);
                (first..=last).map(|power| 10_f64.powi(power)).collect()
            }
        };
        Self { scale, marks, pixels }
    }

    fn pixel(&self, value: f64) -> f64 {
        let values = [self.marks[0], value, self.marks[self.marks.len() - 1]];
        let [first, value, last] = match self.scale {
            Scale::Linear => values,
            Scale::Log => values.map(f64::log10),
        };
        let [start, end] = self.pixels;
        start + (end - start) * (value - first) / (last - first)
    }

    /// The place and the label of each mark.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        self.marks.iter().map(|&value| {
            let finest = if let Scale::Log = self.scale { value } else { self.marks[1] };
            let places = (-finest.log10().floor()).max(0.0) as usize;
            (self.pixel(value), format!("{value:.places$}"))
        })
    }
}

impl Display for Plot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let across = Axis::covering(points().map(|point| point[0]), self.scale, [LEFT, RIGHT]);
        let up = Axis::covering(points().map(|point| point[1]), self.scale, [BOTTOM, TOP]);

        let height = HEIGHT + KEY_LINE * self.series.len().div_ceil(2) as f64 + 12.0;
        let size = format!(r#"width="{WIDTH}" height="{height}""#);
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} "#)?;
        writeln!(f, r#"viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="13">"#)?;
        writeln!(f, r#"<rect {size} fill="white"/>"#)?;
        let letters = (1.6 * (RIGHT - LEFT) / self.title.chars().count() as f64).min(17.0);
        text(
            f,
            [LEFT, 30.0],
            &format!(r#"font-size="{letters:.0}" font-weight="bold""#),
            &self.title,
        )?;
        for (y, words) in [48.0, 63.0].into_iter().zip(self.subtitle.lines()) {
            text(f, [LEFT, y], r##"font-size="12" fill="#555""##, words)?;
        }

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
            let fill = if index < COLORS.len() { color } else { "white" };
            let paint = &format!(r#"fill="{fill}" stroke="{color}" stroke-width="1.5""#);
            let pixels = series.points.iter().map(|&[x, y]| [across.pixel(x), up.pixel(y)]);
            let pixels: Vec<_> = pixels.collect();
            series.mark.stroke(f, &pixels, color)?;
            series.mark.dot(f, &pixels, paint)?;
            let x = LEFT + (RIGHT - LEFT) / 2.0 * (index % 2) as f64;
            let y = HEIGHT + 10.0 + KEY_LINE * (index / 2) as f64;
            series.mark.stroke(f, &[[x, y], [x + 28.0, y]], color)?;
            series.mark.dot(f, &[[x + 14.0, y]], paint)?;
            text(f, [x + 34.0, y + 4.0], r#"text-anchor="start""#, &series.label)?;
        }
        writeln!(f, "</svg>")
    }
}

impl Mark {
    fn stroke(self, f: &mut fmt::Formatter<'_>, points: &[[f64; 2]], color: &str) -> fmt::Result {
        let style = match self {
            Mark::Dots => return Ok(()),
            Mark::Line | Mark::JoinedDots => r#"stroke-width="2""#,
            Mark::DashedDots => r#"stroke-width="1.5" stroke-dasharray="4 3""#,
        };
        line(f, points, &format!(r#"stroke="{color}" {style}"#))
    }

    fn dot(self, f: &mut fmt::Formatter<'_>, points: &[[f64; 2]], paint: &str) -> fmt::Result {
        let radius = match self {
            Mark::Line => return Ok(()),
            Mark::Dots | Mark::JoinedDots => 4.0,
            Mark::DashedDots => 2.0,
        };
        points.iter().try_for_each(|[x, y]| {
            writeln!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" {paint}/>"#)
        })
    }
}

fn line(f: &mut fmt::Formatter<'_>, points: &[[f64; 2]], style: &str) -> fmt::Result {
    let points: Vec<_> = points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
    writeln!(f, r#"<polyline points="{}" fill="none" {style}/>"#, points.join(" "))
}

fn text(f: &mut fmt::Formatter<'_>, [x, y]: [f64; 2], style: &str, words: &str) -> fmt::Result {
    let words = escape::html(words);
    writeln!(f, r#"<text x="{x:.1}" y="{y:.1}" {style}>{words}</text>"#)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn svg(scale: Scale, points: &[[f64; 2]]) -> String {
        let points = points.to_vec();
        let series = vec![Series { label: "<b> & co".into(), mark: Mark::Dots, points }];
        let (title, subtitle) = Default::default();
        Plot { title, subtitle, scale, x_label: "x", y_label: "y", series }.to_string()
    }

    fn dot(x: f64, y: f64) -> String {
        format!(r#"<circle cx="{x:.1}" cy="{y:.1}""#)
    }

    #[test]
    fn points_land_on_round_axes_and_text_stays_text() {
        let svg = svg(Scale::Linear, &[[0.0, 0.0], [25.0, 0.7]]);
        assert!(svg.contains(&dot(LEFT, BOTTOM)) && svg.contains(&dot(RIGHT, TOP)));
        assert!([">15<", ">0.3<", ">&lt;b&gt; &amp; co<"].iter().all(|part| svg.contains(part)));
    }

    #[test]
    fn log_axes_span_whole_decades() {
        let wide = svg(Scale::Log, &[[1e3, 0.02], [1e4, 1.0], [1e5, 70.0]]);
        assert!(wide.contains(&dot((LEFT + RIGHT) / 2.0, (TOP + BOTTOM) / 2.0)));
        assert!([">100000<", ">0.01<", ">0.1<", ">100<"].iter().all(|part| wide.contains(part)));
        assert!(svg(Scale::Log, &[[1e3, 1.0]]).contains(&dot(LEFT, BOTTOM)));
        assert!(!svg(Scale::Log, &[]).contains("NaN"));
    }
}
