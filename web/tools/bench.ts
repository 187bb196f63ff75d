// bench.js ROM SNAPSHOT FRAMES kept|fetched: a round of the benchmark's `web` part.
//
// Prints the CPU seconds that the frames took, and then the memory. Each frame paints its picture
// in the module; with `fetched`, one that has changed is also copied out, as for a canvas.

import { readFileSync } from "node:fs";
import { Core } from "../src/core";

/** Enough for Node to have optimised the module. */
const WARM_UP_FRAMES = 3000;

const [rom = "", snapshot = "", frames = "", pictures = ""] = process.argv.slice(2);
const core = await Core.create(await WebAssembly.compile(readFileSync("out/module.wasm")));
core.call("addFile", { name: "48.rom" }, readFileSync(rom));
core.call("addFile", { name: "work.szx" }, readFileSync(snapshot));

run(WARM_UP_FRAMES);
console.log(run(Number(frames)));
console.log(core.call("script", { text: "peek 0 65536" }).value);

function run(count: number): number {
  core.call("start", { name: "work.szx", model: "48k", seed: 0 });
  const start = process.cpuUsage();
  for (let frame = 0; frame < count; frame++) {
    const { hasChanged } = core.call("tick").value;
    if (hasChanged && pictures === "fetched") core.call("picture");
  }
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}
