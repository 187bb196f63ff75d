// Running and building, in a terminal.

import { dirname } from "node:path";
import * as vscode from "vscode";
import { savedListing } from "./listing";
import { type Program, findProgram } from "./programs";

export const run = (): Promise<void> => start("Run", "typein", (listing) => [listing, "--watch"]);
export const build = (): Promise<void> => start("Build", "bastape", (listing) => ["build", listing]);

async function start(name: string, program: Program, argumentsFor: (listing: string) => string[]): Promise<void> {
  const listing = await savedListing();
  const command = listing === undefined ? undefined : findProgram(program);
  if (listing === undefined || command === undefined) {
    return;
  }
  await Promise.all(vscode.tasks.taskExecutions.filter(({ task }) => task.source === "typein" && task.name === name).map(stop));
  // No shell, so that a file's name stays a name.
  const execution = new vscode.ProcessExecution(command, argumentsFor(listing), { cwd: dirname(listing) });
  const task = new vscode.Task({ type: "process" }, vscode.TaskScope.Workspace, name, "typein", execution, []);
  task.presentationOptions = { clear: true, showReuseMessage: false };
  await vscode.tasks.executeTask(task);
}

function stop(execution: vscode.TaskExecution): Promise<void> {
  return new Promise((resolve) => {
    const listener = vscode.tasks.onDidEndTask((ended) => {
      if (ended.execution === execution) {
        listener.dispose();
        resolve();
      }
    });
    execution.terminate();
  });
}
