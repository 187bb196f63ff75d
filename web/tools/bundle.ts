// What the builds of the page and the site share. They run in the web folder.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { buildSync } from "esbuild";

/** The oldest that have DecompressionStream. */
const BROWSERS = ["chrome111", "firefox115", "safari16.4"];

export function run(command: string, ...args: string[]): string {
  return execFileSync(command, args, {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: 1 << 26,
  });
}

/** Where `cargo build` puts that program. */
export function debugBuild(name: string): string {
  return resolve("..", process.env.CARGO_TARGET_DIR ?? "target", "debug", name);
}

export function read(path: string): string {
  return readFileSync(path, "utf8");
}

/** The module of crates/web, with no folder of this machine in its panic messages. */
export function buildWasm(...features: string[]): Buffer {
  run("./build-wasm", "out/module.wasm", ...features);
  // Where Rust's own source is installed, its messages name that. The lengths must not change.
  const text = readFileSync("out/module.wasm", "latin1").replace(
    /\/[\w./-]+\/lib\/rustlib\/src\/rust\//g,
    (folder) => "rust".padEnd(folder.length, "/"),
  );
  const folder = [`${homedir()}/`, resolve("..") + "/crates", "/registry/src/"].find((path) =>
    text.includes(path),
  );
  if (folder) throw new Error(`the module names ${folder}`);
  return Buffer.from(text, "latin1");
}

export const romNotice = read("../roms/README.md")
  .replace(/^[^]*## Notice/, "")
  .replace(/\s+/g, " ")
  .trim();

export const icon = `data:image/svg+xml,${encodeURIComponent(read("src/icon.svg").trim())}`;

/** A script or a style sheet with all that it imports. */
export function bundle(entry: string, constants: Record<string, string> = {}): string {
  const define = Object.fromEntries(
    Object.entries(constants).map(([name, text]) => [name, JSON.stringify(text)]),
  );
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: BROWSERS,
    define,
  });
  return outputFiles.map((file) => file.text).join("");
}

/** A script that has a `Player` in it. */
export function bundleWithPlayer(entry: string, credits: string): string {
  return bundle(entry, {
    WORKLET_SOURCE: bundle("src/player/worklet.ts"),
    ROM_NOTICE: romNotice,
    CREDITS: credits,
  });
}

/** Fills each `{{name}}` that is given, and leaves the others. */
export function fill(template: string, parts: Record<string, string>): string {
  return template.replace(/\{\{(\w+)\}\}/g, (gap, name: string) => parts[name] ?? gap);
}
