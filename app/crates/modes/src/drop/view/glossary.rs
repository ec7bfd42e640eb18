//! The words of a tank with chains, each explained once, as the thing that it names first happens.

use orbstorm_shell::ui::theme::{ACCENT, GOLD, WARNING};

use crate::drop::rules::Hand;
use crate::kit::pen::Card;
use crate::kit::tank::rules::Status;

pub struct Glossary {
    /// Those that are still to be explained.
    terms: Vec<Term>,
}

#[derive(Clone, Copy)]
enum Term {
    Charges,
    Fever,
    Chain,
}

impl Glossary {
    /// Only a player who `is_new` is told of chains and Fever.
    pub fn new(is_new: bool) -> Self {
        let news = [Term::Fever, Term::Chain].into_iter().filter(|_| is_new);
        Self { terms: [Term::Charges].into_iter().chain(news).collect() }
    }

    /// The card for a term that matters now. While `is_reading`, a chain waits for its next turn.
    pub fn explain(&mut self, hand: Hand, status: &Status, is_reading: bool) -> Option<Card> {
        let place = self.terms.iter().position(|term| match term {
            Term::Charges => hand.is_spent(),
            Term::Fever => status.fever_left.is_some_and(|left| !is_reading || left < 0.4),
            Term::Chain => status.chain >= 2 && !is_reading,
        })?;
        Some(match self.terms.remove(place) {
            Term::Charges => {
                let detail = "The hand holds three drops. Save them to stretch a chain";
                Card::new("Recharging", detail, WARNING)
            }
            Term::Fever => {
                Card::new("Fever", "A chain of five doubles all your points for 6 seconds", GOLD)
            }
            Term::Chain => {
                let detail = "Merges in quick succession make a chain: the second pays double, \
                              and the third triple";
                Card::new("Chain", detail, ACCENT)
            }
        })
    }
}
