// Finds Typein's commands.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import * as vscode from "vscode";

export type Program = "bastape" | "typein";

/** The program's path. If it is not there, the user is told how to get it. */
export function findProgram(program: Program): string | undefined {
  const chosen = vscode.workspace.getConfiguration("typein").get("folder", "").replace(/^~/, homedir());
  const usual = [...(process.env.PATH ?? "").split(delimiter), join(homedir(), ".cargo", "bin")];
  const file = process.platform === "win32" ? `${program}.exe` : program;
  const folders = chosen === "" ? usual.filter(isAbsolute) : [chosen];
  const found = folders.map((folder) => join(folder, file)).find(existsSync);
  if (found === undefined) {
    void offerSetting(`${program} is not in ${chosen === "" ? "the PATH" : chosen}. Install Typein, or name its folder.`);
  }
  return found;
}

async function offerSetting(message: string): Promise<void> {
  if ((await vscode.window.showErrorMessage(message, "Open the Setting")) !== undefined) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "typein.folder");
  }
}
