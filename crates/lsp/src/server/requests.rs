//! What the server can do, and its answer to each request.

use super::{Server, convert, uri};
use crate::Document;
use anyhow::{Context, Result, anyhow, ensure};
use lsp_server::{ErrorCode, Request, Response};
use lsp_types::request::{self as requests, Request as _};
use lsp_types::{self as lsp, Location, TextDocumentPositionParams, Uri, notification};
use serde_json::{Value, json};

/// Takes the file's URI, then optionally the first number and the step.
const RENUMBER: &str = "bastape.renumber";

pub fn capabilities() -> Value {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": {"openClose": true, "change": lsp::TextDocumentSyncKind::FULL, "save": true},
        "hoverProvider": true,
        "completionProvider": {"triggerCharacters": ["@"]},
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "renameProvider": {"prepareProvider": true},
        "codeActionProvider": {"codeActionKinds": ["quickfix", "source"]},
        "executeCommandProvider": {"commands": [RENUMBER]},
        "semanticTokensProvider": {
            "legend": {"tokenTypes": convert::TOKEN_TYPES.map(|it| it.0), "tokenModifiers": []},
            "full": true,
        },
    })
}

type Answer<R> = Result<<R as requests::Request>::Result>;

impl Server {
    pub(super) fn answer(&mut self, request: Request) -> Response {
        macro_rules! dispatch {
            ($($kind:ident => $handler:ident),*) => {
                match request.method.as_str() {
                    $(requests::$kind::METHOD => self.call::<requests::$kind>(request, Self::$handler),)*
                    other => {
                        let message = format!("there is no request `{other}`");
                        Response::new_err(request.id, ErrorCode::MethodNotFound as i32, message)
                    }
                }
            };
        }
        dispatch! {
            HoverRequest => hover,
            Completion => complete,
            GotoDefinition => definition,
            References => references,
            DocumentHighlightRequest => highlights,
            DocumentSymbolRequest => outline,
            PrepareRenameRequest => prepare_rename,
            Rename => rename,
            CodeActionRequest => actions,
            ExecuteCommand => renumber,
            SemanticTokensFullRequest => colours
        }
    }

    fn call<R: requests::Request>(
        &mut self,
        request: Request,
        handler: fn(&mut Self, R::Params) -> Answer<R>,
    ) -> Response {
        let (code, message) =
            match serde_json::from_value(request.params).map(|params| handler(self, params)) {
                Ok(Ok(result)) => return Response::new_ok(request.id, result),
                Ok(Err(refusal)) => (ErrorCode::RequestFailed, refusal.to_string()),
                Err(cause) => (ErrorCode::InvalidParams, cause.to_string()),
            };
        Response::new_err(request.id, code as i32, message)
    }

    fn place(&mut self, place: &TextDocumentPositionParams) -> Result<(&Document, usize)> {
        let document = self.file(&place.text_document.uri)?.document();
        Ok((document, convert::offset(document, place.position)))
    }

    fn hover(&mut self, params: lsp::HoverParams) -> Answer<requests::HoverRequest> {
        let (document, offset) = self.place(&params.text_document_position_params)?;
        Ok(document.hover(offset).map(|(span, text)| lsp::Hover {
            contents: lsp::HoverContents::Markup(convert::markdown(text)),
            range: Some(convert::range(document, span)),
        }))
    }

    fn complete(&mut self, params: lsp::CompletionParams) -> Answer<requests::Completion> {
        let (document, offset) = self.place(&params.text_document_position)?;
        Ok(Some(convert::completions(document, document.complete(offset)).into()))
    }

    fn definition(
        &mut self,
        params: lsp::GotoDefinitionParams,
    ) -> Answer<requests::GotoDefinition> {
        let place = params.text_document_position_params;
        let (document, offset) = self.place(&place)?;
        let file = document.file_at(offset).filter(|file| file.is_file()).and_then(uri::of_path);
        let locate =
            |span| Location::new(place.text_document.uri.clone(), convert::range(document, span));
        let own = document.definitions(offset).into_iter().map(locate);
        let file = file.map(|uri| Location::new(uri, lsp::Range::default()));
        Ok(Some(own.chain(file).collect::<Vec<_>>().into()))
    }

    fn references(&mut self, params: lsp::ReferenceParams) -> Answer<requests::References> {
        let place = params.text_document_position;
        let (document, offset) = self.place(&place)?;
        let mut found = document.references(offset);
        found.retain(|it| params.context.include_declaration || !it.is_definition);
        let locate =
            |span| Location::new(place.text_document.uri.clone(), convert::range(document, span));
        Ok(Some(found.iter().map(|it| locate(it.span)).collect()))
    }

    fn highlights(
        &mut self,
        params: lsp::DocumentHighlightParams,
    ) -> Answer<requests::DocumentHighlightRequest> {
        use lsp::DocumentHighlightKind as Kind;
        let (document, offset) = self.place(&params.text_document_position_params)?;
        let highlights = document.references(offset).into_iter().map(|it| lsp::DocumentHighlight {
            range: convert::range(document, it.span),
            kind: Some(if it.is_definition { Kind::WRITE } else { Kind::READ }),
        });
        Ok(Some(highlights.collect()))
    }

    fn outline(
        &mut self,
        params: lsp::DocumentSymbolParams,
    ) -> Answer<requests::DocumentSymbolRequest> {
        let document = self.file(&params.text_document.uri)?.document();
        let symbols = document.outline().into_iter().map(|it| convert::symbol(document, it));
        Ok(Some(symbols.collect::<Vec<_>>().into()))
    }

    fn prepare_rename(
        &mut self,
        place: TextDocumentPositionParams,
    ) -> Answer<requests::PrepareRenameRequest> {
        let (document, offset) = self.place(&place)?;
        let range = document.renamed_span(offset).map(|span| convert::range(document, span));
        Ok(range.map(lsp::PrepareRenameResponse::Range))
    }

    fn rename(&mut self, params: lsp::RenameParams) -> Answer<requests::Rename> {
        let place = params.text_document_position;
        let (document, offset) = self.place(&place)?;
        let edits = document.rename(offset, &params.new_name).map_err(|why| anyhow!(why))?;
        Ok(Some(convert::workspace_edit(document, &place.text_document.uri, edits)))
    }

    fn actions(&mut self, params: lsp::CodeActionParams) -> Answer<requests::CodeActionRequest> {
        let uri = params.text_document.uri;
        let document = self.file(&uri)?.document();
        let mut actions = Vec::new();
        for finding in document.findings() {
            let diagnostic = convert::diagnostic(document, &uri, &finding);
            if (params.range.start.line..=params.range.end.line)
                .contains(&diagnostic.range.start.line)
            {
                let is_preferred = Some(finding.fixes.len() == 1);
                actions.extend(finding.fixes.into_iter().map(|(title, fix)| lsp::CodeAction {
                    title,
                    kind: Some(lsp::CodeActionKind::QUICKFIX),
                    diagnostics: Some(vec![diagnostic.clone()]),
                    edit: Some(convert::workspace_edit(document, &uri, vec![fix])),
                    is_preferred,
                    ..lsp::CodeAction::default()
                }));
            }
        }
        let title = "Renumber in tens".to_owned();
        let renumber = lsp::CodeAction {
            command: Some(lsp::Command::new(
                title.clone(),
                RENUMBER.into(),
                Some(vec![json!(uri)]),
            )),
            title,
            kind: Some(lsp::CodeActionKind::SOURCE),
            ..lsp::CodeAction::default()
        };
        let only = params.context.only;
        let is_wanted = |action: &lsp::CodeAction| {
            only.as_ref()
                .is_none_or(|kinds| kinds.iter().any(|kind| Some(kind) == action.kind.as_ref()))
        };
        Ok(Some(actions.into_iter().chain([renumber]).filter(is_wanted).map(Into::into).collect()))
    }

    fn renumber(&mut self, params: lsp::ExecuteCommandParams) -> Answer<requests::ExecuteCommand> {
        ensure!(params.command == RENUMBER, "there is no command `{}`", params.command);
        let argument = |index: usize| params.arguments.get(index).cloned();
        let uri: Uri =
            serde_json::from_value(argument(0).context("renumbering needs a file's URI")?)?;
        let [start, step] = [1, 2].map(|index| {
            let number = argument(index).map_or(Ok(10), serde_json::from_value::<u16>).ok();
            number
                .filter(|&number| number > 0)
                .context("the start and the step must be from 1 to 65535")
        });
        let document = self.file(&uri)?.document();
        let (edits, diagnostics) = document.renumber(start?, step?);
        let said = diagnostics.iter().map(|it| match it.span {
            Some(span) => {
                format!("row {}: {}", convert::range(document, span).start.line + 1, it.message)
            }
            None => it.message.clone(),
        });
        let said: Vec<_> = said.collect();
        let edits = edits
            .with_context(|| format!("not renumbered: {}", said.first().map_or("", |it| it)))?;
        let edit = convert::workspace_edit(document, &uri, edits);
        let apply = lsp::ApplyWorkspaceEditParams { label: Some("Renumber".to_owned()), edit };
        self.requests_sent += 1;
        let method = requests::ApplyWorkspaceEdit::METHOD.to_owned();
        self.send(Request::new(self.requests_sent.into(), method, apply));
        if !said.is_empty() {
            let warning =
                lsp::ShowMessageParams { typ: lsp::MessageType::WARNING, message: said.join("\n") };
            self.notify::<notification::ShowMessage>(warning);
        }
        Ok(None)
    }

    fn colours(
        &mut self,
        params: lsp::SemanticTokensParams,
    ) -> Answer<requests::SemanticTokensFullRequest> {
        let document = self.file(&params.text_document.uri)?.document();
        Ok(Some(convert::semantic_tokens(document).into()))
    }
}
