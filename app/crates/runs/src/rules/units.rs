//! Ticks and points, to and from the forms that people read.

/// The nearest whole number of ticks.
pub const fn ticks(seconds: f64) -> u64 {
    (seconds * orbstorm_engine::TICKS_PER_SECOND as f64 + 0.5) as u64
}

pub fn seconds(ticks: u64) -> f64 {
    ticks as f64 / f64::from(orbstorm_engine::TICKS_PER_SECOND)
}

/// 4:07, or 1:04:07.
pub fn clock(ticks: u64) -> String {
    let seconds = seconds(ticks) as u64;
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// A number with its thousands marked: 12,340.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_runs_length_reads_as_on_a_clock() {
        assert_eq!([119, 120 * 247, 120 * 3847].map(clock), ["0:00", "4:07", "1:04:07"]);
    }

    #[test]
    fn thousands_are_marked() {
        assert_eq!([0, 999, 1000, 12_003_040].map(grouped), ["0", "999", "1,000", "12,003,040"]);
    }
}
