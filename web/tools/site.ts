// Builds the playground into dist. With --serve, then serves it on this computer.

import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { gunzipSync } from "node:zlib";
import { context } from "esbuild";
import type { Example, Library } from "../src/playground/library";
import { buildWasm, bundle, bundleWithPlayer, debugBuild, fill, icon, read, run } from "./bundle";
import { crates, credits, packages } from "./libraries";

const GAMES = "../basic-src";
const FEATURES = ["--features", "playground"];

const site = {
  "index.html": fill(read("src/playground/index.html"), { icon }),
  "playground.css": bundle("src/playground/style.css"),
  "playground.js": bundleWithPlayer(
    "src/playground/main.ts",
    credits([...crates(...FEATURES), ...packages()]),
  ),
  "playground.wasm": buildWasm(...FEATURES),
  "library.json": JSON.stringify(library()),
  "player.html": gunzipSync(readFileSync("../crates/page/player.html.gz")),
  "SCOWL.txt": read(`${GAMES}/wqrdli/SCOWL.txt`),
};
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
for (const [name, content] of Object.entries(site)) writeFileSync(`dist/${name}`, content);

if (process.argv.includes("--serve")) {
  const { port } = await (await context({})).serve({ servedir: "dist", host: "127.0.0.1" });
  console.log(`The playground is at http://127.0.0.1:${port}/ until you press Ctrl+C.`);
}

function library(): Library {
  const examples = (folder: string, model: (name: string) => Example["model"]): Example[] =>
    readdirSync(folder)
      .filter((file) => file.endsWith(".bas"))
      .map((file) => {
        const [name, text] = [basename(file, ".bas"), read(`${folder}/${file}`)];
        return {
          name,
          text,
          summary: /^# *(.*)/.exec(text)?.[1] ?? "",
          model: model(name),
          isGame: folder === GAMES,
        };
      });
  const data = readdirSync(GAMES, { recursive: true, encoding: "utf8" })
    .filter((path) => !path.endsWith(".bas") && statSync(`${GAMES}/${path}`).isFile())
    .map((path) => [path.replaceAll("\\", "/"), `${GAMES}/${path}`] as const);
  run("cargo", "build", "--quiet", "--workspace", "--example", "copy-roms");
  run(debugBuild("examples/copy-roms"), "out/roms");
  const roms = readdirSync("out/roms")
    .filter((name) => name.endsWith(".rom"))
    .map((name) => [name, `out/roms/${name}`] as const);
  return {
    examples: [
      ...examples(GAMES, (name) =>
        readdirSync("../tapes").includes(`${name}.cdt`) ? "464" : "48k",
      ),
      ...examples("examples/spectrum", () => "48k"),
      ...examples("examples/cpc", () => "464"),
    ],
    files: Object.fromEntries(
      [...roms, ...data].map(([name, path]) => [name, readFileSync(path, "base64")]),
    ),
  };
}
