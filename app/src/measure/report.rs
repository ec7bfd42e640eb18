//! A benchmark's figures, as a table or as JSON.

use std::fmt::Write;

use serde_json::{Map, Value, json};

/// Each column's name and value. A null is a figure that is unavailable.
pub type Row = Vec<(&'static str, Value)>;

pub struct Report {
    /// What was run, and how it was measured.
    pub method: String,
    pub rows: Vec<Row>,
}

/// To three decimal places.
pub fn figure(value: impl Into<Option<f64>>) -> Value {
    value.into().map(|value| (value * 1e3).round() / 1e3).into()
}

impl Report {
    pub fn json(&self, adapter: &str) -> String {
        let object =
            |row: &Row| row.iter().map(|(name, it)| ((*name).into(), it.clone())).collect();
        let rows: Vec<Map<_, _>> = self.rows.iter().map(object).collect();
        json!({ "format": 1, "adapter": adapter, "method": self.method, "rows": rows }).to_string()
    }

    pub fn table(&self, adapter: &str) -> String {
        let cell = |(_, value): &(&str, Value)| match value {
            Value::Null => "unavailable".into(),
            Value::String(text) => text.clone(),
            number => number.to_string(),
        };
        let names = self.rows.first().map(|row| row.iter().map(|it| it.0.into()).collect());
        let cells = self.rows.iter().map(|row| row.iter().map(cell).collect());
        let lines: Vec<Vec<String>> = names.into_iter().chain(cells).collect();

        let mut table = format!("{adapter}\n{}\n", self.method);
        for line in &lines {
            table.push('\n');
            for (column, cell) in line.iter().enumerate() {
                let width = lines.iter().map(|line| line[column].len()).max().unwrap_or(0);
                _ = write!(table, "  {cell:>width$}");
            }
        }
        table
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_figure_is_unavailable_in_a_table_and_null_in_json() {
        let rows = vec![vec![("ms", figure(0.12345)), ("mb", figure(None))]];
        let report = Report { method: "How.".into(), rows };
        assert_eq!(report.table("GPU"), "GPU\nHow.\n\n     ms           mb\n  0.123  unavailable");
        let json: Value = serde_json::from_str(&report.json("GPU")).unwrap();
        assert_eq!(json["rows"], json!([{ "ms": 0.123, "mb": null }]));
    }
}
