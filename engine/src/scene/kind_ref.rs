//! Kinds given by name or by number.
//!
//! Every field that refers to a kind is a `String`, so a number is held as text that no name may be.

use std::collections::BTreeMap;

use super::error::unknown;
use super::{Emitter, Kind, Scene, SceneError};

/// Comes before a number. Digits alone would not do, since a kind may be named "3".
const NUMBER_PREFIX: &str = "\0#";

/// A kind's name, as anything that is `Into<String>`, or its number, as a `u8`.
///
/// Kinds are numbered in the order of their names, as in events and bodies. A number is looked up
/// when the scene is checked or the command is given, and one that is no kind is refused then.
///
/// `By` is always inferred. It keeps the two implementations from overlapping.
#[diagnostic::on_unimplemented(message = "a kind is a name or a `u8`, not `{Self}`")]
pub trait IntoKind<By> {
    /// What to put in a field such as [`Body::kind`](super::Body::kind). For a name it is the
    /// name, and for a number it is a text that only the engine should read.
    fn into_kind(self) -> String;
}

/// An iterator over pairs of a [kind](IntoKind) and its share.
// A bound on the iterator can leave `By` unnamed, and so `Fill::new::<&str>` has one parameter.
pub trait KindShares<By> {
    /// What to put in a field such as [`Fill::kinds`](super::Fill::kinds).
    fn into_shares(self) -> BTreeMap<String, f64>;
}

pub enum ByName {}
pub enum ByNumber {}

impl<T: Into<String>> IntoKind<ByName> for T {
    fn into_kind(self) -> String {
        self.into()
    }
}

impl IntoKind<ByNumber> for u8 {
    fn into_kind(self) -> String {
        format!("{NUMBER_PREFIX}{self}")
    }
}

impl<By, K: IntoKind<By>, I: Iterator<Item = (K, f64)>> KindShares<By> for I {
    fn into_shares(self) -> BTreeMap<String, f64> {
        self.map(|(kind, share)| (kind.into_kind(), share)).collect()
    }
}

/// The number that [`IntoKind`] made `kind` from, if it was not a name.
pub(super) fn as_number(kind: &str) -> Option<u8> {
    kind.strip_prefix(NUMBER_PREFIX)?.parse().ok()
}

impl Scene {
    /// The number of a kind, from what [`IntoKind`] made of its name or number.
    pub(crate) fn kind_index(&self, kind: &str) -> Result<u8, SceneError> {
        let (name, _) = self.find_kind(kind).map_err(|error| error.under("kind"))?;
        Ok(self.kinds.keys().take_while(|each| *each != name).count() as u8)
    }

    /// The entry of [`Scene::kinds`] that a name or a number refers to.
    pub(super) fn find_kind(&self, kind: &str) -> Result<(&String, &Kind), SceneError> {
        let Some(number) = as_number(kind) else {
            let names = self.kinds.keys().map(String::as_str);
            let found = self.kinds.get_key_value(kind);
            return found.ok_or_else(|| unknown("a kind in this scene", kind, names));
        };
        self.kinds.iter().nth(number.into()).ok_or_else(|| {
            let hint = match self.kinds.len() {
                0 => "there are none".to_owned(),
                count => format!("the last is number {}", count - 1),
            };
            SceneError::new(format!(
                "names number {number}, which is not a kind in this scene; {hint}"
            ))
        })
    }

    /// The name of a kind. What is no kind stays as it is, for the check to refuse.
    pub(super) fn name_of<'a>(&'a self, kind: &'a str) -> &'a str {
        as_number(kind).and_then(|_| self.find_kind(kind).ok()).map_or(kind, |(name, _)| name)
    }

    pub(super) fn names_of(&self, kinds: &[String]) -> Vec<String> {
        kinds.iter().map(|kind| self.name_of(kind).into()).collect()
    }

    /// A kind that is given by both its name and its number has the sum of the two shares.
    pub(super) fn shares_by_name(&self, shares: &BTreeMap<String, f64>) -> BTreeMap<String, f64> {
        let mut named = BTreeMap::new();
        for (kind, &share) in shares {
            named.entry(self.name_of(kind).into()).and_modify(|sum| *sum += share).or_insert(share);
        }
        named
    }

    /// The form that a world keeps, so that its hash is the same however the kinds were given.
    pub(crate) fn emitter_by_name(&self, emitter: &Emitter) -> Emitter {
        Emitter { kinds: self.shares_by_name(&emitter.kinds), ..*emitter }
    }
}
