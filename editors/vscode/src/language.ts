// The client of `bastape lsp`.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { LANGUAGE, currentListing } from "./listing";
import { findProgram } from "./programs";

let client: LanguageClient | undefined;

export async function startServer(files: vscode.FileSystemWatcher): Promise<void> {
  await stopServer();
  const command = findProgram("bastape");
  if (command !== undefined) {
    const options = { documentSelector: [{ language: LANGUAGE }], synchronize: { fileEvents: files } };
    client = new LanguageClient("typein", "Typein", { command, args: ["lsp"] }, options);
    await client.start();
  }
}

export async function stopServer(): Promise<void> {
  if (client?.isRunning() === true) {
    await client.stop();
  }
  client = undefined;
}

export async function renumber(): Promise<void> {
  const listing = currentListing();
  const pattern = /^\s*(\d+)[\s,]+(\d+)\s*$/;
  const answer =
    listing &&
    (await vscode.window.showInputBox({
      prompt: "The first line's number, and the step",
      value: "10, 10",
      validateInput: (text) => (pattern.test(text) ? undefined : "Give two numbers, such as 100, 5"),
    }));
  const numbers = pattern.exec(answer ?? "")?.slice(1).map(Number);
  if (listing !== undefined && numbers !== undefined) {
    await vscode.commands.executeCommand("bastape.renumber", listing.uri.toString(), ...numbers);
  }
}
