//! Days, counted in UTC from 1970, so that everyone's daily run changes at the same moment.

use time::{Date, OffsetDateTime};
use web_time::{SystemTime, UNIX_EPOCH};

const SECONDS_A_DAY: u32 = 24 * 60 * 60;

pub fn today() -> u32 {
    let since_1970 = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    (since_1970.as_secs() / u64::from(SECONDS_A_DAY)) as u32
}

/// As in `2026-12-25`.
pub fn date(day: u32) -> String {
    let midnight = OffsetDateTime::from_unix_timestamp(i64::from(day) * i64::from(SECONDS_A_DAY));
    midnight.map_or(Date::MAX, OffsetDateTime::date).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_day_has_a_date() {
        assert_eq!([0, 19_782, u32::MAX].map(date), ["1970-01-01", "2024-02-29", "9999-12-31"]);
    }
}
