mod instructions;
mod limits;
mod pasmo;
mod syntax;

use typein_asm::{Assembly, Files, SourceFile, assemble};

/// Files by name; the first is the main source.
struct Folder<'a>(&'a [(&'a str, &'a str)]);

impl Files for Folder<'_> {
    fn text(&mut self, name: &str, _: &str) -> Result<SourceFile, String> {
        let file = self.0.iter().find(|file| file.0 == name);
        file.map(|file| SourceFile::new(name, file.1)).ok_or(format!("no {name}"))
    }

    fn bytes(&mut self, name: &str, from: &str) -> Result<Vec<u8>, String> {
        self.text(name, from).map(|file| file.text.into_bytes())
    }
}

fn build(source: &str) -> Assembly {
    let others = [("lib.asm", "two: db 2\n"), ("data.bin", "AB"), ("bad.asm", "\n ld q,1")];
    assemble("main.asm", source, &mut Folder(&[&[("main.asm", source)], &others[..]].concat()))
}

fn bytes(source: &str) -> Vec<u8> {
    let assembly = build(source);
    assert!(!assembly.has_errors(), "{source}\n{:#?}", assembly.problems());
    assembly.bytes().to_vec()
}

/// The first problem's message, and the text that it points at.
fn problem(source: &str) -> (String, String) {
    let assembly = build(source);
    let problem = assembly.problems().first().unwrap_or_else(|| panic!("{source} passed"));
    let text = &assembly.files()[problem.file].text[problem.diagnostic.span.unwrap().range()];
    (problem.diagnostic.message.clone(), text.to_owned())
}
