// The listing that a command is about.

import * as vscode from "vscode";

export const LANGUAGE = "typein-basic";

/** The listing in front, or else the only one in view, as when its assembly is in front. */
export function currentListing(): vscode.TextDocument | undefined {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  const listing = editors.find((editor) => editor?.document.languageId === LANGUAGE)?.document;
  if (listing === undefined) {
    void vscode.window.showErrorMessage("Open a BASIC listing first.");
  }
  return listing;
}

/** Its path, once it has been saved. */
export async function savedListing(): Promise<string | undefined> {
  const listing = currentListing();
  return listing && (await vscode.workspace.save(listing.uri))?.fsPath;
}
