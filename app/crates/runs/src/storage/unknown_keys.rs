//! Keys of `progress.json` that this release does not know: a newer one's, or a slip of the hand.

use serde_json::Value;

use super::file_error::excerpt;

const TOP: &[&str] = &[
    "format",
    "taught",
    "tables",
    "dailies",
    "taught_storm",
    "storm_stars",
    "odyssey_stars",
    "story_read",
    "sizes",
    "taught_puzzles",
];
const RECORD: &[&str] = &["points", "best_tier", "level", "ticks", "day", "seed"];
const SIZES: &[&str] = &["measured", "chosen", "method"];
/// The share of its letters that a key has in common with the one that it nearly is.
const NEAR: f64 = 0.7;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct UnknownKeys(Vec<(Place, String, Value)>);

/// An object in the file.
#[derive(Clone, Debug, PartialEq)]
enum Place {
    Top,
    /// Of a device.
    Sizes(String),
    /// A record moves in its table, so it is known by its run. The dailies' table has no name.
    Record {
        table: Option<String>,
        run: [Value; 3],
    },
}

impl UnknownKeys {
    pub fn of(mut file: Value) -> Self {
        let mut unknown = Vec::new();
        visit(&mut file, |place, object| {
            for (key, value) in object.as_object().into_iter().flatten() {
                if !place.known().contains(&key.as_str()) {
                    unknown.push((place.clone(), key.clone(), value.clone()));
                }
            }
        });
        Self(unknown)
    }

    /// Those of a record that has left its table go with it.
    pub fn put_back(&self, file: &mut Value) {
        visit(file, |place, object| {
            for (_, key, value) in self.0.iter().filter(|(its, ..)| *its == place) {
                object[key] = value.clone();
            }
        });
    }

    /// A sentence for each key that is nearly a known one.
    pub fn near_misses(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter_map(|(place, key, _)| {
            let typed = excerpt(key, 40);
            let likeness =
                |known| strsim::normalized_damerau_levenshtein(&typed.to_lowercase(), known);
            let known = place.known().iter().map(|&known| (likeness(known), known));
            let (_, meant) = known.filter(|it| it.0 >= NEAR).max_by(|a, b| a.0.total_cmp(&b.0))?;
            Some(format!("progress.json: `{typed}` is kept, but not used. Did you mean `{meant}`?"))
        })
    }
}

impl Place {
    fn known(&self) -> &'static [&'static str] {
        match self {
            Self::Top => TOP,
            Self::Sizes(_) => SIZES,
            Self::Record { .. } => RECORD,
        }
    }
}

/// Each object whose keys are fixed.
fn visit(file: &mut Value, mut look: impl FnMut(Place, &mut Value)) {
    let mut look_at_table = |name: Option<&String>, table: &mut Value| {
        for record in table.as_array_mut().into_iter().flatten() {
            let run = ["seed", "points", "ticks"].map(|key| record[key].clone());
            look(Place::Record { table: name.cloned(), run }, record);
        }
    };
    entries(file, "tables").for_each(|(name, table)| look_at_table(Some(name), table));
    file.get_mut("dailies").into_iter().for_each(|table| look_at_table(None, table));
    entries(file, "sizes").for_each(|(device, sizes)| look(Place::Sizes(device.clone()), sizes));
    look(Place::Top, file);
}

fn entries<'a>(
    file: &'a mut Value,
    key: &str,
) -> impl Iterator<Item = (&'a String, &'a mut Value)> {
    file.get_mut(key).and_then(Value::as_object_mut).into_iter().flatten()
}
