// The requests that only the playground's module has: crates/web/src/playground.

import { Core, isCrash } from "../core";
import type { Bytes, Family, Reply, Requests } from "../core";

/** In UTF-16 units. */
export type Span = [from: number, to: number];

export interface Model {
  name: string;
  title: string;
  family: Family;
}

export interface Finding {
  span: Span;
  isError: boolean;
  message: string;
  fixes: { title: string; span: Span; text: string }[];
}

export interface Analysis {
  family: Family;
  tokens: [...Span, kind: string][];
  findings: Finding[];
}

export interface Completion {
  text: string;
  class: string;
  detail: string;
  markdown: string;
}

export type Format = "tap" | "cdt" | "dsk" | "wav" | "html";

declare module "../core" {
  interface Requests {
    models: [object, Model[]];
    /** The bytes are the text. `hover` and `complete` are about the last one. */
    analyze: [{ name: string; hint: string }, Analysis];
    hover: [{ at: number }, { span: Span; markdown: string } | null];
    complete: [{ at: number }, { span: Span; items: Completion[] }];
    inspect: [{ name: string }, { isListing: boolean; text: string | null; beside: string[] }];
    unzip: [{ name: string; path: string }, null];
    export: [{ name: string; title: string; hint: string; format: Format }, null];
  }
}

/** A core apart from the machine's, so that a crash in one leaves the other running. */
export class Tools {
  private readonly files = new Map<string, Bytes>();

  private constructor(
    private readonly module: WebAssembly.Module,
    private core: Core | undefined,
  ) {}

  static async create(module: WebAssembly.Module): Promise<Tools> {
    return new Tools(module, await Core.create(module));
  }

  /** With no bytes, removes it. */
  setFile(name: string, bytes?: Bytes): void {
    if (bytes) this.files.set(name, bytes);
    else this.files.delete(name);
    this.core?.call(bytes ? "addFile" : "removeFile", { name }, bytes);
  }

  call<Name extends keyof Requests>(
    name: Name,
    fields?: Requests[Name][0],
    bytes?: Bytes,
  ): Reply<Requests[Name][1]> {
    if (!this.core) throw new Error("Typein is starting again; try once more");
    try {
      return this.core.call(name, fields, bytes);
    } catch (error) {
      if (!isCrash(error)) throw error;
      this.core = undefined;
      void Core.create(this.module).then((core) => {
        this.files.forEach((bytes, name) => core.call("addFile", { name }, bytes));
        this.core = core;
      });
      throw new Error("Typein crashed on this, or ran out of memory. Your text is kept.");
    }
  }
}
