// Debugging, through `typein --dap`.

import * as vscode from "vscode";
import { savedListing } from "./listing";
import { findProgram } from "./programs";

const DEFAULT: vscode.DebugConfiguration = { type: "typein", request: "launch", name: "Debug this listing" };

export const configurations: vscode.DebugConfigurationProvider = {
  // With no launch file, F5 hands over an empty configuration.
  async resolveDebugConfiguration(_folder, given) {
    const program: unknown = given.program ?? (await savedListing());
    return program === undefined || findProgram("typein") === undefined ? undefined : { ...DEFAULT, ...given, program };
  },
};

export const adapters: vscode.DebugAdapterDescriptorFactory = {
  createDebugAdapterDescriptor() {
    const command = findProgram("typein");
    return command === undefined ? undefined : new vscode.DebugAdapterExecutable(command, ["--dap"]);
  },
};

export async function debug(): Promise<void> {
  await vscode.debug.startDebugging(undefined, DEFAULT);
}
