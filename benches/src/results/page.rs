//! A benchmark's results as one HTML page, which needs no other file and runs no script.

use std::fmt::{self, Display};

use serde_json::Value;

use super::{Results, Row};
use crate::escape::html;
use crate::profile::Summary;
use crate::table::{Table, cell};

/// In percent. A narrower bar has no room for its stage's name.
const NARROWEST_NAMED: f64 = 12.0;

pub struct Page<'a, 'b, R>(pub &'a Results<'b, R>);

impl<R: Row> Display for Page<'_, '_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let results = self.0;
        let title = format!("Orbstorm: {}", R::NAME);
        writeln!(f, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
        writeln!(f, r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#)?;
        writeln!(f, "<title>{title}</title>\n<style>\n{}</style>", include_str!("page.css"))?;
        if let Some(alarm) = &results.wrong_hash {
            writeln!(f, "<p class=\"alarm\">{}</p>", html(alarm))?;
        }
        writeln!(f, "<h1>{title}</h1>\n<p>On {}.</p>", html(&results.setup.to_string()))?;
        writeln!(f, "<p>{}</p>", prose(&results.caption))?;

        writeln!(f, "<div class=\"plots\">")?;
        R::plots(results).iter().try_for_each(|plot| write!(f, "{plot}"))?;
        writeln!(f, "</div>\n<h2>Results</h2>")?;
        table(f, &results.table())?;
        list(f, results.notes())?;

        if !results.profiles.is_empty() {
            writeln!(f, "<h2>Stages</h2>")?;
        }
        for profile in &results.profiles {
            writeln!(f, "<h3>{} at {} bodies</h3>", html(&profile.scene), profile.bodies)?;
            stages(f, &profile.summary)?;
        }

        writeln!(f, "<h2>Machine and settings</h2>\n<dl>")?;
        for (name, value) in results.setup.particulars() {
            writeln!(f, "<dt>{name}</dt><dd>{}</dd>", html(&value))?;
        }
        writeln!(f, "</dl>\n</html>")
    }
}

/// Text in which backticks mark code.
fn prose(text: &str) -> String {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => html(part),
        _ => format!("<code>{}</code>", html(part)),
    };
    text.split('`').enumerate().map(part).collect()
}

fn list(f: &mut fmt::Formatter<'_>, items: impl IntoIterator<Item = impl Display>) -> fmt::Result {
    let items = items.into_iter().map(|item| format!("<li>{}</li>\n", prose(&item.to_string())));
    match items.collect::<String>() {
        items if items.is_empty() => Ok(()),
        items => writeln!(f, "<ul>\n{items}</ul>"),
    }
}

fn table(f: &mut fmt::Formatter<'_>, table: &Table) -> fmt::Result {
    let row = |tag: &str, cells: &mut dyn Iterator<Item = String>| -> String {
        let class = |column| if table.is_text(column) { "" } else { " class=\"number\"" };
        let tagged =
            |(at, text): (_, String)| format!("<{tag}{}>{}</{tag}>", class(at), html(&text));
        format!("<tr>{}</tr>", cells.enumerate().map(tagged).collect::<String>())
    };
    writeln!(f, "<div class=\"scrolls\"><table>")?;
    writeln!(f, "{}", row("th", &mut table.headings.iter().map(|&it| it.to_owned())))?;
    let cells = |values: &Vec<Value>| row("td", &mut values.iter().map(cell));
    table.rows.iter().try_for_each(|values| writeln!(f, "{}", cells(values)))?;
    writeln!(f, "</table></div>")
}

fn stages(f: &mut fmt::Formatter<'_>, summary: &Summary) -> fmt::Result {
    writeln!(f, "<p>{}</p>\n<div class=\"shares\">", summary.floor())?;
    for stage in &summary.breakdown.stages {
        let (name, percent) = (stage.name, stage.percent.unwrap_or(0.0));
        let shown = if percent < NARROWEST_NAMED { "" } else { name };
        writeln!(f, r#"<span style="flex: {percent:.1}" title="{name}">{shown}</span>"#)?;
    }
    writeln!(f, "</div>")?;
    table(f, &summary.stages())?;
    list(f, &summary.breakdown.hints)
}
