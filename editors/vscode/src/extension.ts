import * as vscode from "vscode";
import { adapters, configurations, debug } from "./debug";
import { renumber, startServer, stopServer } from "./language";
import { build, run } from "./tasks";

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const namedFiles = vscode.workspace.createFileSystemWatcher("**/*.{asm,z80s,inc,bin,png,scr,csv,txt}");
  context.subscriptions.push(
    namedFiles,
    ...Object.entries({ run, build, debug, renumber }).map(([name, action]) => vscode.commands.registerCommand(`typein.${name}`, action)),
    vscode.debug.registerDebugConfigurationProvider("typein", configurations),
    vscode.debug.registerDebugAdapterDescriptorFactory("typein", adapters),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("typein.folder")) {
        await startServer(namedFiles);
      }
    }),
  );
  await startServer(namedFiles);
}

export const deactivate = stopServer;
