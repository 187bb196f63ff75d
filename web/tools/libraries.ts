// The crates and packages that go into the page and the site.

import { readdirSync } from "node:fs";
import { read, run } from "./bundle";

export interface Library {
  name: string;
  license: string;
  folder: string;
  /** It is in this repository. */
  isOurs: boolean;
}

interface Package {
  name: string;
  version: string;
  license: string | null;
  manifest_path: string;
  source: string | null;
}

/** In the order of their names. */
export function crates(...features: string[]): (Library & { version: string })[] {
  const target = "wasm32-unknown-unknown";
  const tree = run(
    "cargo",
    "tree",
    "--locked",
    "-p",
    "typein-web",
    "--target",
    target,
    "--edges",
    "normal,no-proc-macro",
    "--prefix",
    "none",
    ...features,
  );
  const used = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  const metadata = run(
    "cargo",
    "metadata",
    "--locked",
    "--format-version",
    "1",
    "--filter-platform",
    target,
  );
  return (JSON.parse(metadata) as { packages: Package[] }).packages
    .filter(({ name, version }) => used.has(`${name} v${version}`))
    .map(({ name, version, license, manifest_path, source }) => ({
      name,
      version,
      license: license ?? "",
      folder: manifest_path.replace(/[\\/]Cargo\.toml$/, ""),
      isOurs: source === null,
    }))
    .sort((one, other) =>
      `${one.name} ${one.version}` < `${other.name} ${other.version}` ? -1 : 1,
    );
}

/** Each library with its licence and copyright lines, and then the MIT licence's own text. */
export function credits(libraries: Library[]): string {
  const lines = libraries
    .filter(({ isOurs }) => !isOurs)
    .map(({ name, license, folder }) => {
      const files = readdirSync(folder)
        .filter((file) => /^licen[cs]e(?!.*apache)/i.test(file))
        .sort();
      const holders = files.flatMap(
        (file) => read(`${folder}/${file}`).match(/^Copyright .*/gm) ?? [],
      );
      return [`${name} (${license})`, ...new Set(holders)].join("\n  ");
    });
  return `Typein (MIT OR Apache-2.0), with Rust's standard library and:\n\n${[...new Set(lines)].join("\n")}\n\n${read("../LICENSE-MIT")}`;
}

/** The npm packages that ship. */
export function packages(): Library[] {
  const lock = JSON.parse(read("package-lock.json")) as {
    packages: Record<string, { dev?: true; license?: string }>;
  };
  return Object.entries(lock.packages)
    .filter(([folder, { dev }]) => folder && !dev)
    .map(([folder, { license = "" }]) => ({
      name: folder.replace("node_modules/", ""),
      license,
      folder,
      isOurs: false,
    }));
}
