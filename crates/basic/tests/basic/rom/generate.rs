//! Random lines from a grammar, and random damage to them.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

/// Rules such as `list -> <item> | <item> , <list>`. The first choice must not recurse.
pub struct Generator {
    rules: Vec<(&'static str, Vec<Vec<&'static str>>)>,
    terminals: Vec<&'static str>,
    pub chance: StdRng,
}

const MAX_DEPTH: usize = 5;

fn rule_name(word: &str) -> Option<&str> {
    word.strip_prefix('<')?.strip_suffix('>').filter(|name| name.starts_with(char::is_alphabetic))
}

impl Generator {
    /// Of two rules with one name, the first counts.
    pub fn new(grammars: &[&'static str], seed: u64) -> Self {
        let rules =
            grammars.iter().flat_map(|it| it.split(";;")).filter_map(|rule| rule.split_once("->"));
        let choices =
            |body: &'static str| body.split(" | ").map(|it| it.split_whitespace().collect());
        let rules: Vec<(_, Vec<Vec<_>>)> =
            rules.map(|(name, body)| (name.trim(), choices(body).collect())).collect();
        let words = rules.iter().flat_map(|(_, choices)| choices.iter().flatten().copied());
        let terminals = words.filter(|word| rule_name(word).is_none()).collect();
        Self { rules, terminals, chance: StdRng::seed_from_u64(seed) }
    }

    /// The words of a line, with a slip in it half of the time. `_` stands for a space.
    pub fn line(&mut self) -> Vec<String> {
        let mut words = Vec::new();
        self.expand("line", 0, &mut words);
        if self.chance.random() {
            let at = self.chance.random_range(0..words.len());
            let other = self.terminals.choose(&mut self.chance).unwrap().replace('_', " ");
            match self.chance.random_range(0..4) {
                0 if words.len() > 1 => drop(words.remove(at)),
                1 if at > 0 => words.swap(at - 1, at),
                2 => words[at] = other,
                _ => words.insert(at + 1, other),
            }
        }
        words
    }

    fn expand(&mut self, name: &str, depth: usize, words: &mut Vec<String>) {
        if name == "number" {
            return words.push(self.number());
        }
        let (_, choices) = self.rules.iter().find(|rule| rule.0 == name).expect(name);
        let choice =
            if depth < MAX_DEPTH { choices.choose(&mut self.chance) } else { choices.first() };
        for word in choice.unwrap().clone() {
            match rule_name(word) {
                Some(name) => self.expand(name, depth + 1, words),
                None => words.push(word.replace('_', " ")),
            }
        }
    }

    fn digits(&mut self, max: usize) -> String {
        // Runs of nines and of zeros find the carries and the exact cases.
        let pool =
            *["0123456789", "0123456789", "99999998", "0005"].choose(&mut self.chance).unwrap();
        let count = self.chance.random_range(1..=max);
        (0..count).map(|_| char::from(*pool.as_bytes().choose(&mut self.chance).unwrap())).collect()
    }

    pub fn number(&mut self) -> String {
        let mantissa = match self.chance.random_range(0..6) {
            0 => self.digits(5),
            1 => self.digits(15),
            2 => format!(".{}", self.digits(14)),
            3 => format!("{}.", self.digits(6)),
            _ => format!("{}.{}", self.digits(6), self.digits(9)),
        };
        let exponent = match self.chance.random_range(0..12) {
            0 | 1 => format!("e{}", self.chance.random_range(0..25)),
            2 | 3 => format!("E-{}", self.chance.random_range(0..48)),
            4 => format!("e+{:02}", self.chance.random_range(0..34)),
            _ => String::new(),
        };
        mantissa + &exponent
    }

    /// One at the very edge of what either machine can hold.
    pub fn extreme_number(&mut self) -> String {
        let digits = self.digits(10);
        match self.chance.random_range(0..6) {
            0 => format!("1.7014118{digits}e38"),
            1 => format!("{}.{digits}e-39", self.chance.random_range(0..7)),
            2 => format!("2.93873587{digits}e-39"),
            3 => format!("{digits}e-{}", self.chance.random_range(36..130)),
            4 => format!(
                "0.{}{digits}e{}",
                "0".repeat(self.chance.random_range(30..45)),
                self.chance.random_range(0..40)
            ),
            _ => format!("{digits}{}", "9".repeat(self.chance.random_range(27..34))),
        }
    }
}
