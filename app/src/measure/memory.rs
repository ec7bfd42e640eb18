//! A soak: memory over a long spell of play.

use std::time::Duration;

use anyhow::Result;
use orbstorm_engine::Gpu;
use orbstorm_engine::glam::UVec2;
use orbstorm_modes::kit::offscreen::Offscreen;
use orbstorm_runs::rules::ticks;

use super::ENDLESS;
use super::player::Player;
use super::report::{Report, figure};

/// Small enough that an hour of play is not spent filling pixels.
const THUMBNAIL: UVec2 = UVec2::new(90, 160);
const SIX_TICKS: Duration = Duration::from_millis(50);
const SAMPLES: u64 = 12;
const SECONDS_BETWEEN_UPSETS: u64 = 40;

pub fn measure(gpu: &Gpu, minutes: u64) -> Result<Report> {
    let mut window = Offscreen::new(gpu, THUMBNAIL);
    let mut player = Player::new(gpu, ENDLESS)?;
    let (a_minute, mut upsets, mut rows) = (ticks(60.0), 0, Vec::new());
    for sample in 1..=SAMPLES {
        while player.ticks < minutes * a_minute * sample / SAMPLES {
            player.frame(&mut window, SIX_TICKS)?;
            if player.ticks > (upsets + 1) * ticks(SECONDS_BETWEEN_UPSETS as f64) {
                upsets += 1;
                window.resize(THUMBNAIL + UVec2::new(upsets as u32 % 31, upsets as u32 % 17));
                player.save_and_resume()?;
            }
        }
        let allocated = gpu.device().generate_allocator_report().map(|it| it.total_allocated_bytes);
        rows.push(vec![
            ("minute", figure(player.ticks as f64 / a_minute as f64)),
            ("runs", (player.play.run().setup().seed + 1).into()),
            ("resumes", upsets.into()),
            ("resident_mb", figure(resident_bytes().map(|bytes| bytes as f64 / 1e6))),
            ("gpu_bytes", allocated.into()),
            ("world_gpu_bytes", player.play.run().world().stats().gpu_bytes.into()),
        ]);
    }
    let method = format!(
        "The greedy bot plays Endless and retries, with a frame of about {} × {} every 6 ticks. \
         Every {SECONDS_BETWEEN_UPSETS} s the frame changes size, and the run is saved and resumed. \
         gpu_bytes is all that the device's allocator has handed out.",
        THUMBNAIL.x, THUMBNAIL.y
    );
    Ok(Report { method, rows })
}

/// Without mapped files, whose pages the kernel drops at will, which could hide a leak. Only Linux
/// and Android say.
fn resident_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?;
    Some(1024 * line.split_whitespace().next()?.parse::<u64>().ok()?)
}
