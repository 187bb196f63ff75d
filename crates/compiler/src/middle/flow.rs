//! Which statements can come just before which, as far as the text shows.

use super::{At, line_index, statements};
use typein_basic::tree::{LineRef, StatementKind, Tree};

pub struct Flow {
    places: Vec<At>,
    /// By index in `places`. Three more stand for the end, any `RETURN` and any computed jump.
    before: Vec<Vec<usize>>,
}

impl Flow {
    pub fn new(tree: &Tree) -> Self {
        let places: Vec<_> = statements(tree).map(|(at, _)| at).collect();
        let [returned, computed] = [places.len() + 1, places.len() + 2];
        let start = |line: usize| places.partition_point(|at| at.line < line);
        let target = |to: &LineRef| match to.expr.constant() {
            Some(number) => start(line_index(tree, number.round() as u16)),
            None => computed,
        };
        let mut before = vec![Vec::new(); computed + 1];
        let mut link = |from: usize, to: usize| before[to].push(from);
        (0..tree.lines.len()).for_each(|line| link(computed, start(line)));
        for (here, (at, statement)) in statements(tree).enumerate() {
            match &statement.kind {
                StatementKind::GoTo(to) => link(here, target(to)),
                StatementKind::GoSub(to) => {
                    link(here, target(to));
                    link(returned, here + 1);
                }
                StatementKind::Return => link(here, returned),
                StatementKind::Exit(_) => {}
                StatementKind::If(_) => {
                    link(here, here + 1);
                    link(here, start(at.line + 1));
                }
                StatementKind::For { variable, .. } => {
                    link(here, here + 1);
                    let later = statements(tree).enumerate().skip(here + 1);
                    let mut is_first = true;
                    for (next, (_, it)) in later {
                        match &it.kind {
                            StatementKind::For { variable: it, .. } if it.text == variable.text => {
                                break;
                            }
                            StatementKind::Next(names)
                                if names.iter().any(|it| it.text == variable.text) =>
                            {
                                link(next, here + 1);
                                if std::mem::take(&mut is_first) {
                                    link(here, next + 1);
                                }
                            }
                            _ => {}
                        }
                    }
                }
                _ => link(here, here + 1),
            }
        }
        Self { places, before }
    }

    /// On each way to `at`, the last statement that `is_wanted`.
    pub fn last_before(&self, at: At, is_wanted: impl Fn(At) -> bool) -> Vec<At> {
        let mut is_seen = vec![false; self.before.len()];
        let mut open = self.before[self.places.partition_point(|&it| it < at)].clone();
        let mut found = Vec::new();
        while let Some(index) = open.pop() {
            match self.places.get(index) {
                _ if std::mem::replace(&mut is_seen[index], true) => {}
                Some(&place) if is_wanted(place) => found.push(place),
                _ => open.extend(&self.before[index]),
            }
        }
        found
    }
}
