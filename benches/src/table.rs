//! Tables that read well both in a terminal and as Markdown.

use std::fmt;

use serde_json::Value;

use crate::escape;
use crate::measure::Figure;

/// Text goes to the left and numbers to the right. A null is a figure that is unavailable.
pub struct Table {
    pub headings: Vec<&'static str>,
    pub rows: Vec<Vec<Value>>,
}

pub fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Bool(truth) => if *truth { "yes" } else { "no" }.to_owned(),
        Value::Number(number) if !number.is_f64() => number.to_string(),
        figure => Figure(figure.as_f64()).to_string(),
    }
}

impl Table {
    pub fn is_text(&self, column: usize) -> bool {
        self.rows.iter().all(|row| row[column].is_string())
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![String::from("|"); self.rows.len() + 2];
        for (column, heading) in self.headings.iter().enumerate() {
            let is_text = self.is_text(column);
            let mut cells = vec![(*heading).to_owned(), String::new()];
            cells.extend(self.rows.iter().map(|row| escape::markdown(&cell(&row[column]))));
            let width = cells.iter().map(|cell| cell.chars().count()).fold(3, usize::max);
            cells[1] = format!("{:->width$}", if is_text { "" } else { ":" });
            for (line, cell) in lines.iter_mut().zip(cells) {
                *line += &match is_text {
                    true => format!(" {cell:<width$} |"),
                    false => format!(" {cell:>width$} |"),
                };
            }
        }
        f.write_str(&lines.join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn columns_line_up() {
        let rows = vec![vec![json!("a|b"), json!(1.5)], vec![json!("c"), Value::Null]];
        let expected = r"
| name |          ms |
| ---- | ----------: |
| a\|b |        1.50 |
| c    | unavailable |";
        assert_eq!(Table { headings: vec!["name", "ms"], rows }.to_string(), expected.trim());
    }
}
