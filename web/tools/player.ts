// Builds the one-page player that crates/page embeds. With --check, tells whether that is fresh.
//
// Two compilers need not give the same bytes, so the player carries a hash of all that it was built
// from, and the check compares that.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { buildWasm, bundle, bundleWithPlayer, fill, icon, read, romNotice } from "./bundle";
import { crates, credits, packages } from "./libraries";

const PLAYER = "../crates/page/player.html.gz";
/** Leaves room under 1 MB for the ROMs of any model. */
const MAX_BYTES = 900_000;

/** Tests, the playground, and what editors leave behind. */
const NOT_IN_PLAYER = /\btest(s|ing)\b|^src\/playground\/|\/\.|~$/;

const used = crates();
const shell = fill(read("src/page/index.html"), {
  notice: romNotice,
  icon,
  style: `<style>${bundle("src/page/style.css")}</style>`,
  script: `<script>${bundleWithPlayer("src/page/main.ts", credits([...used, ...packages().filter(({ name }) => name === "xz-decompress")]))}</script>`,
});
const stamp = `<!-- sources ${hashOfSources()} -->\n`;

if (!process.argv.includes("--check")) {
  build();
} else if (!gunzipSync(readFileSync(PLAYER)).toString().endsWith(stamp)) {
  console.error(
    "crates/page/player.html.gz is older than its sources: run web/build-player, and commit it.",
  );
  process.exitCode = 1;
}

function build(): void {
  const wasm = buildWasm();
  // With gzip, which browsers can undo by themselves, the page would be over 1 MB.
  const packed = execFileSync("xz", ["--check=crc32", "--lzma2=preset=9e,dict=4MiB,pb=0,lc=2"], {
    input: wasm,
  });
  const data =
    `<script id="game" type="application/json">{{game}}</script>` +
    `<script id="wasm" type="text/plain">${packed.toString("base64")}</script>`;
  const html = fill(shell, { data }) + stamp;
  if (html.length > MAX_BYTES)
    throw new Error(`the player has ${html.length} bytes, which is too many`);
  writeFileSync(PLAYER, gzipSync(html, { level: 9 }));
  console.log(`The player has ${html.length} bytes, with a module of ${wasm.length}.`);
}

/** The line ends of a checkout do not count. */
function hashOfSources(): string {
  const hash = createHash("sha256");
  const add = (text: string): unknown => hash.update(`${text.replaceAll("\r\n", "\n")}\0`);
  add(shell);
  add(read("build-wasm"));
  add(
    read("../Cargo.toml")
      .match(/^\[profile\.(?:web|release)\b.*(?:\r?\n.+)*/gm)
      ?.join("\n") ?? "",
  );
  for (const { name, version, folder, isOurs } of used) {
    add(`${name} ${version}`);
    if (!isOurs) continue;
    const sources = readdirSync(`${folder}/src`, { recursive: true, encoding: "utf8" });
    const files = [
      "Cargo.toml",
      "build.rs",
      ...sources.map((file) => `src/${file.replaceAll("\\", "/")}`),
    ];
    for (const file of files.sort()) {
      const path = `${folder}/${file}`;
      if (!NOT_IN_PLAYER.test(file) && statSync(path, { throwIfNoEntry: false })?.isFile())
        add(`${file}\n${read(path)}`);
    }
  }
  return hash.digest("hex");
}
