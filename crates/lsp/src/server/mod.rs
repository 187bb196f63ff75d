//! The Language Server Protocol, on standard input and output.

mod convert;
mod requests;
mod uri;

use crate::Document;
use anyhow::{Result, bail};
use lsp_server::{Connection, Message, Notification};
use lsp_types::notification::{self as notes, Notification as _};
use lsp_types::{PublishDiagnosticsParams, Uri};
use serde_json::json;
use std::collections::BTreeMap;
use typein_basic::Dialect;
use typein_builder::{Folder, InMemory, WithBundled};

struct Server {
    connection: Connection,
    open: BTreeMap<String, OpenFile>,
    requests_sent: i32,
}

struct OpenFile {
    uri: Uri,
    version: i32,
    text: String,
    /// What the editor's name for the language says, such as `sinclair-basic`.
    dialect: Option<Dialect>,
    /// Read when it is first needed, so that fast typing is read only once.
    document: Option<Document>,
    is_published: bool,
}

/// Answers an editor until it asks for the end.
pub fn serve() -> Result<()> {
    let (connection, threads) = Connection::stdio();
    let mut server = Server { connection, open: BTreeMap::new(), requests_sent: 0 };
    let outcome = server.run();
    // The reader's error says why the messages stopped. While it still reads, it cannot be joined.
    if server.connection.receiver.try_recv().is_err_and(|error| error.is_disconnected()) {
        drop(server);
        threads.join()?;
    }
    outcome
}

impl Server {
    fn run(&mut self) -> Result<()> {
        let (id, _) = self.connection.initialize_start()?;
        let info = json!({"name": "bastape", "version": env!("CARGO_PKG_VERSION")});
        let result = json!({"capabilities": requests::capabilities(), "serverInfo": info});
        self.connection.initialize_finish(id, result)?;
        while let Ok(message) = self.connection.receiver.recv() {
            match message {
                Message::Request(request) if self.connection.handle_shutdown(&request)? => {
                    return Ok(());
                }
                Message::Request(request) => {
                    let response = self.answer(request);
                    self.send(response);
                }
                Message::Notification(note) if note.method == notes::Exit::METHOD => break,
                Message::Notification(note) => {
                    let method = note.method.clone();
                    if let Err(error) = self.take_note(note) {
                        eprintln!("bastape lsp: {method}: {error}");
                    }
                }
                Message::Response(_) => {}
            }
            if self.connection.receiver.is_empty() {
                self.publish_diagnostics();
            }
        }
        bail!("the editor went away without a `shutdown`")
    }

    fn take_note(&mut self, Notification { method, params }: Notification) -> Result<()> {
        match method.as_str() {
            notes::DidOpenTextDocument::METHOD => {
                let lsp_types::DidOpenTextDocumentParams { text_document: item } =
                    serde_json::from_value(params)?;
                let dialect = item.language_id.split(['-', '_']).find_map(|word| word.parse().ok());
                let (uri, version, text) = (item.uri, item.version, item.text);
                let file =
                    OpenFile { uri, version, text, dialect, document: None, is_published: false };
                self.open.insert(file.uri.to_string(), file);
            }
            notes::DidChangeTextDocument::METHOD => {
                let mut change: lsp_types::DidChangeTextDocumentParams =
                    serde_json::from_value(params)?;
                let file = self.file(&change.text_document.uri)?;
                file.version = change.text_document.version;
                if let Some(whole) = change.content_changes.pop() {
                    file.text = whole.text;
                }
                file.forget();
            }
            notes::DidCloseTextDocument::METHOD => {
                let lsp_types::DidCloseTextDocumentParams { text_document } =
                    serde_json::from_value(params)?;
                self.open.remove(text_document.uri.as_str());
                let none = PublishDiagnosticsParams::new(text_document.uri, Vec::new(), None);
                self.notify::<notes::PublishDiagnostics>(none);
            }
            // A file that a listing names may have changed.
            notes::DidSaveTextDocument::METHOD | notes::DidChangeWatchedFiles::METHOD => {
                let names_files = |file: &&mut OpenFile| {
                    file.document.as_ref().is_some_and(|it| !it.files.is_empty())
                };
                self.open.values_mut().filter(names_files).for_each(OpenFile::forget);
            }
            _ => {}
        }
        Ok(())
    }

    fn publish_diagnostics(&mut self) {
        let stale = self.open.values_mut().filter(|file| !file.is_published);
        let all: Vec<_> = stale.map(OpenFile::diagnostics).collect();
        all.into_iter().for_each(|params| self.notify::<notes::PublishDiagnostics>(params));
    }

    fn file(&mut self, uri: &Uri) -> Result<&mut OpenFile> {
        self.open
            .get_mut(uri.as_str())
            .ok_or_else(|| anyhow::anyhow!("{} is not open", uri.as_str()))
    }

    fn notify<N: notes::Notification>(&self, params: N::Params) {
        self.send(Notification::new(N::METHOD.to_owned(), params));
    }

    /// If the editor has gone, so has the input, and that ends the loop.
    fn send(&self, message: impl Into<Message>) {
        let _ = self.connection.sender.send(message.into());
    }
}

impl OpenFile {
    fn document(&mut self) -> &Document {
        self.document.get_or_insert_with(|| match uri::path_of(&self.uri) {
            Some(path) => {
                Document::new(&path, &self.text, &WithBundled(Folder::of(&path)), self.dialect)
            }
            None => Document::new(
                "untitled".as_ref(),
                &self.text,
                &WithBundled(InMemory::default()),
                self.dialect,
            ),
        })
    }

    fn forget(&mut self) {
        (self.document, self.is_published) = (None, false);
    }

    fn diagnostics(&mut self) -> PublishDiagnosticsParams {
        self.is_published = true;
        let (uri, version) = (self.uri.clone(), self.version);
        let document = self.document();
        let findings = document.findings();
        let all =
            findings.iter().map(|finding| convert::diagnostic(document, &uri, finding)).collect();
        PublishDiagnosticsParams::new(uri, all, Some(version))
    }
}
