//! `bastape lsp`, through the protocol and through Neovim.

use crate::*;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

const MANUAL: &str = include_str!("../../docs/editors.md");

struct Editor {
    server: Child,
    output: BufReader<ChildStdout>,
    uri: String,
    capabilities: Value,
}

impl Editor {
    fn open(sandbox: &Sandbox, text: &str) -> Self {
        let mut command = sandbox.command(BASTAPE);
        command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = command.spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let uri = format!("file://{}/my%20games/%C3%A4.bas", sandbox.path(".").display());
        let mut editor = Self { server, output, uri, capabilities: Value::Null };
        let answer = editor.request("initialize", json!({"capabilities": {}}));
        editor.capabilities = answer["result"]["capabilities"].clone();
        editor.notify("initialized", json!({}));
        let item =
            json!({"uri": editor.uri, "languageId": "sinclair-basic", "version": 1, "text": text});
        editor.notify("textDocument/didOpen", json!({"textDocument": item}));
        editor
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        let text = message.to_string();
        let input = self.server.stdin.as_mut().unwrap();
        write!(input, "Content-Length: {}\r\n\r\n{text}", text.len()).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"method": method, "params": params}));
    }

    /// The next message with that method, or the next answer.
    fn receive(&mut self, method: Option<&str>) -> Value {
        loop {
            let mut header = String::new();
            while !header.ends_with("\r\n\r\n") {
                assert_ne!(self.output.read_line(&mut header).unwrap(), 0, "the server has ended");
            }
            let mut body = vec![0; header.split_whitespace().nth(1).unwrap().parse().unwrap()];
            self.output.read_exact(&mut body).unwrap();
            let message: Value = serde_json::from_slice(&body).unwrap();
            if message["method"].as_str() == method {
                return message;
            }
        }
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({"id": 1, "method": method, "params": params}));
        self.receive(None)
    }

    fn ask(&mut self, what: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": self.uri});
        self.request(&format!("textDocument/{what}"), params)
    }

    fn diagnostics(&mut self) -> Value {
        self.receive(Some("textDocument/publishDiagnostics"))["params"]["diagnostics"].take()
    }
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

#[test]
fn places_are_in_utf_16_whatever_the_line_ends() {
    let sandbox = Sandbox::default();
    let mut editor = Editor::open(&sandbox, "# 😀\r\n10 PRINT \"😀£\": PRNT 1\r\n");
    let diagnostics = editor.diagnostics();
    let ranges: Vec<_> =
        diagnostics.as_array().unwrap().iter().map(|it| it["range"].clone()).collect();
    assert_eq!(ranges[0], range(1, 10, 12));

    let text = "# 😀\r\n10 PRINT \"▙£\": PRNT 1\r\n";
    let document = json!({"uri": editor.uri, "version": 2});
    editor.notify(
        "textDocument/didChange",
        json!({"textDocument": document, "contentChanges": [{"text": text}]}),
    );
    assert_eq!(editor.diagnostics()[0]["range"], range(1, 15, 19));
    let actions = editor
        .ask("codeAction", json!({"range": range(1, 16, 16), "context": {"diagnostics": []}}));
    let edits = &actions["result"][0]["edit"]["changes"][&editor.uri];
    assert_eq!(*edits, json!([{"range": range(1, 15, 19), "newText": "PRINT"}]));

    let legend = editor.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"].clone();
    let kind = |name: &str| legend.as_array().unwrap().iter().position(|it| it == name).unwrap();
    let tokens = editor.ask("semanticTokens/full", json!({}))["result"]["data"].take();
    let expected = [
        [0, 0, 4, kind("comment"), 0],
        [1, 0, 2, kind("label"), 0],
        [0, 3, 5, kind("keyword"), 0],
        [0, 6, 4, kind("string"), 0],
    ];
    assert_eq!(json!(tokens.as_array().unwrap()[..20]), json!(expected.concat()));
}

#[test]
fn named_files_are_found_beside_the_listing_and_read_again() {
    let sandbox = Sandbox::default();
    let mut editor = Editor::open(&sandbox, "#! data rows.csv\n10 LOAD \"\" DATA a()\n");
    assert!(editor.diagnostics()[0]["message"].as_str().unwrap().contains("no such file"));
    sandbox.write("my games/rows.csv", "1,2\n");
    editor.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
    assert_eq!(editor.diagnostics(), json!([]));
    let found = editor.ask("definition", json!({"position": {"line": 0, "character": 10}}));
    assert!(found["result"][0]["uri"].as_str().unwrap().ends_with("/my%20games/rows.csv"));
}

#[test]
fn a_bad_request_gets_an_error_and_the_server_goes_on() {
    let sandbox = Sandbox::default();
    let mut editor = Editor::open(&sandbox, "1 GO TO 1\n");
    assert_eq!(editor.ask("nothing", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.ask("hover", json!({"position": "top"}))["error"]["code"], -32602);
    editor.notify("textDocument/didChange", json!(7));
    let far = json!({"position": {"line": 99, "character": 99}});
    assert_eq!(editor.ask("hover", far), json!({"jsonrpc": "2.0", "id": 1, "result": null}));
    let renumber = json!({"command": "bastape.renumber", "arguments": [editor.uri, 10000, 1]});
    let refusal = editor.request("workspace/executeCommand", renumber);
    assert!(refusal["error"]["message"].as_str().unwrap().contains("9999"));
    editor.request("shutdown", Value::Null);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));

    let mut left = Editor::open(&sandbox, "");
    left.notify("exit", Value::Null);
    assert_eq!(left.server.wait().unwrap().code(), Some(1));
}

#[test]
fn the_grammar_has_every_keyword() {
    let grammar = include_str!("../../editors/vscode/syntaxes/basic.tmLanguage.json");
    let grammar: Value = serde_json::from_str(grammar).unwrap();
    for (model, rule) in [("128k", "sinclair"), ("6128", "locomotive")] {
        let rule = grammar["repository"][rule].to_string();
        let known: Vec<_> = rule.split(|it: char| !it.is_ascii_alphanumeric()).collect();
        let keywords = typein_basic::Version::of_model(model).unwrap().keywords().join(" ");
        let words = keywords.split([' ', '$']).filter(|it| it.starts_with(char::is_alphabetic));
        assert_eq!(
            words.filter(|it| *it != "REM" && !known.contains(it)).collect::<Vec<_>>(),
            [""; 0]
        );
    }
}

#[test]
#[ignore = "needs Neovim 0.11, on the PATH or named by TYPEIN_NVIM"]
fn neovim_mends_renames_and_renumbers_with_the_manuals_set_up() {
    let sandbox = Sandbox::default();
    let set_up = MANUAL.split("```lua\n").nth(1).unwrap().split("```").next().unwrap();
    sandbox.write("init.lua", set_up.replace("{ \"bastape\",", &format!("{{ {BASTAPE:?},")));
    sandbox.write(
        "game.bas",
        "1 LET n=1: PRINT \"▙£\";n\r\n2 BORDR n: GO TO 1\r\n#! dialect sinclair\r\n",
    );
    let steps = r#"
        local function await(holds) assert(vim.wait(60000, holds)) end
        local function has(text) return function() return vim.fn.search(text, "nw") > 0 end end
        vim.cmd.edit("game.bas")
        await(function() return #vim.diagnostic.get() > 0 end)
        vim.fn.cursor(2, 4)
        vim.lsp.buf.code_action({ context = { only = { "quickfix" } }, apply = true })
        await(has("BORDER"))
        vim.fn.cursor(1, 7)
        vim.lsp.buf.rename("lives")
        await(has("lives"))
        vim.lsp.buf.code_action({ context = { only = { "source" } }, apply = true })
        await(has("^20"))
        await(function() return #vim.diagnostic.get() == 0 end)
        vim.cmd.write()
    "#;
    sandbox.write("steps.lua", steps);
    let neovim = std::env::var("TYPEIN_NVIM").unwrap_or_else(|_| "nvim".into());
    sandbox.run(neovim, &["--headless", "-u", "init.lua", "-l", "steps.lua"]).success();
    let expected = "10 LET lives=1: PRINT \"▙£\";lives\r\n20 BORDER lives: GO TO 10\r\n#! dialect sinclair\r\n";
    assert_eq!(String::from_utf8(sandbox.read("game.bas")).unwrap(), expected);
}
