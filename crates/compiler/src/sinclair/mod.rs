//! Sinclair BASIC, for the 48K's ROM.

mod emitter;
mod image;
mod memory;
mod number;
mod print;
mod refusal;
mod statement;
mod string;
mod survey;
mod variable;

use crate::middle::heat::heat;
use crate::middle::loops::{Loop, loops};
use crate::{Compiled, Options, Outcome, Problem, Sizes};
use emitter::Functions;
use image::Image;
use memory::Memory;
use survey::Survey;
use typein_basic::tree::sinclair::{IN, INKEY, PEEK};
use typein_basic::tree::{Expr, ExprKind, parse_program};
use typein_basic::{Diagnostic, Program, Version};

/// The same program always gives the same bytes. No ROM is needed.
pub fn compile(program: &Program, options: &Options) -> Outcome {
    let tree = parse_program(Version::Sinclair48, &program.lines);
    let mut problems = refusal::of_program(program, &tree);
    if !problems.is_empty() {
        return Outcome { compiled: None, problems };
    }
    let survey = Survey::new(program, &tree);
    let mut memory = Memory::new(&survey, options, &mut problems);
    if !problems.is_empty() {
        return Outcome { compiled: None, problems };
    }
    let loops = loops(&tree);
    let is_wanted = wanted_lines(&survey, &loops, options, &mut problems);
    let mut functions = Functions::default();
    let line = |index| is_wanted[index] && survey.is_plain[index];
    let lines: Vec<_> = (0..tree.lines.len())
        .map(|index| line(index).then(|| statement::line(&survey, &mut functions, index)))
        .collect();

    // The lines that save the most time for their size come first.
    let heat = heat(&tree, &loops);
    let worth = |index: usize| match &lines[index] {
        _ if survey.has_load(index) => f64::INFINITY,
        Some(code) if code.bytes.is_empty() => f64::INFINITY,
        Some(code) => heat[index] * survey.body(index).len() as f64 / code.bytes.len() as f64,
        None => 0.0,
    };
    let mut order: Vec<_> = (0..lines.len()).filter(|&it| lines[it].is_some()).collect();
    order.sort_by(|&a, &b| worth(b).total_cmp(&worth(a)));
    let mut chosen = Image::new(&survey, &memory, &lines, &functions, &order, true);
    let least = Image::new(&survey, &memory, &lines, &functions, &[], false).size();
    memory.weigh_guesses(least, chosen.size());
    let image =
        |count: usize| Image::new(&survey, &memory, &lines, &functions, &order[..count], false);
    let fits = |image: &Image| image.has_slots_enough && image.size() <= memory.room();
    let mut count = order.len();
    if !fits(&chosen) {
        count = Vec::from_iter(1..=count).partition_point(|&count| fits(&image(count)));
        chosen = image(count);
    }
    if !fits(&chosen) {
        problems.push(memory.too_small(chosen.size()));
        return Outcome { compiled: None, problems };
    }
    let padding = memory.padding(chosen.code_start(), chosen.size());
    let sizes = Sizes {
        text: program.lines.len(),
        code: chosen.size() - program.lines.len() - chosen.library_size(),
        library: chosen.library_size(),
        padding: padding.into(),
        lines: tree.lines.len(),
        lines_left_out: order.len() - count,
    };
    Outcome { compiled: Some(Compiled { program: chosen.program(padding), sizes }), problems }
}

/// For each line, whether the author lets it be compiled. Warns of loops that would lose their pace.
fn wanted_lines(
    survey: &Survey,
    loops: &[Loop],
    options: &Options,
    problems: &mut Vec<Problem>,
) -> Vec<bool> {
    let tree = survey.tree;
    let is_named = |number| options.interpreted.iter().any(|range| range.contains(&number));
    let mut is_wanted: Vec<_> = tree.lines.iter().map(|line| !is_named(line.number)).collect();
    let reads_input = |expr: &Expr| matches!(&expr.kind, ExprKind::Function(it, _) if [INKEY, IN, PEEK].contains(&it.token));
    for idle in loops.iter().filter(|it| it.is_idle(tree, reads_input)) {
        if options.keeps_pace {
            is_wanted[idle.first.line..=idle.last.line].fill(false);
        } else if is_wanted[idle.last.line] {
            let (line, statement) = idle.first.place(tree);
            let message = format!(
                "the loop at line {line} only passes time, and compiled it will pass far less"
            );
            let help =
                "`#! compile keep-pace` leaves such loops to the interpreter; or use `PAUSE`";
            let diagnostic = Diagnostic::warning("delay-loop", None, message).help(help);
            problems.push(Problem { place: Some((line, statement)), diagnostic });
        }
    }
    is_wanted
}
