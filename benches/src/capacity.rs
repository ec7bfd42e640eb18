//! `capacity`: the most bodies that run in real time here, while they are drawn.

use std::time::Duration;

use anyhow::Result;
use orbstorm_engine::Capacity;
use orbstorm_engine::glam::UVec2;
use pollster::block_on;
use serde::Serialize;

use crate::measure::milliseconds;
use crate::results::{self, Formats, Results};
use crate::{Adapter, budget};

#[derive(clap::Args)]
pub struct Options {
    /// The size of the picture, in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = picture)]
    picture: UVec2,
    /// Search for about this long at most
    #[arg(long, value_name = "M", default_value = "1", value_parser = budget::minutes)]
    minutes: Duration,
    /// Make the rough estimate that a game would, in a second or two
    #[arg(long, conflicts_with = "minutes")]
    quick: bool,
    #[command(flatten)]
    formats: Formats,
}

fn picture(text: &str) -> Result<UVec2, &'static str> {
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| {
        Some(UVec2::new(width.trim().parse().ok()?, height.trim().parse().ok()?))
    });
    size.ok_or("expected a width and a height, such as 1920x1080")
}

#[derive(Serialize)]
struct Row {
    bodies: u32,
    /// Two ticks and a picture. Absent if the bodies did not fit in memory.
    frame_ms: Option<f64>,
    real_time: bool,
}

impl results::Row for Row {
    const NAME: &str = "capacity";
    const COLUMNS: &[(&str, &str)] =
        &[("bodies", "bodies"), ("frame_ms", "ms a frame"), ("real_time", "real time")];
}

pub fn run(options: &Options, adapter: &Adapter) -> Result<()> {
    let (gpu, picture) = (adapter.open()?, options.picture);
    let mut results = Results::start(&options.formats, &gpu, String::new())?;
    let Capacity { bodies, mut trials, .. } = match options.quick {
        true => block_on(Capacity::estimate(&gpu, picture))?,
        false => block_on(Capacity::measure(&gpu, picture, options.minutes))?,
    };
    let size = format!("{} × {}", picture.x, picture.y);
    results.caption = match bodies {
        0 => format!("No pile that was tried runs in real time while it is drawn at {size}."),
        _ => format!("About {bodies} bodies run in real time while they are drawn at {size}."),
    };
    results.caption += " A frame is two ticks and a picture, and has 16.7 ms.";
    results.facts.insert("capacity".to_owned(), bodies.into());
    results.facts.insert("picture".to_owned(), format!("{}x{}", picture.x, picture.y).into());
    trials.sort_by_key(|trial| trial.bodies);
    results.rows.extend(trials.iter().map(|trial| Row {
        bodies: trial.bodies,
        frame_ms: trial.frame_time.map(milliseconds),
        real_time: trial.kept_up(),
    }));
    results.finish()
}
