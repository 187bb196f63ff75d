// The playground.

import { messageOf } from "../core";
import { element } from "../dom";
import { Player } from "../player/player";
import { Store } from "../store";
import { App } from "./app";
import { fetchFromSite } from "./library";
import type { Library } from "./library";
import { Projects } from "./projects";
import { Tools } from "./tools";
import { Workspace } from "./workspace";

async function main(): Promise<void> {
  const [module, library, states, files] = await Promise.all([
    fetchFromSite("playground.wasm").then(async (response) =>
      WebAssembly.compile(await response.arrayBuffer()),
    ),
    fetchFromSite("library.json").then((response) => response.json() as Promise<Library>),
    Store.open("typein/playground/states"),
    Store.open("typein/playground/files"),
  ]);
  const workspace = new Workspace(
    await Tools.create(module),
    new Player(module, states),
    new Projects(files),
    library,
  );
  const app = new App(workspace, library.examples);
  document.body.replaceChildren(app.element);
  app.attempt(() => app.begin());
}

main().catch((error: unknown) => {
  const text = `The playground cannot start: ${messageOf(error)}. Your listings are kept.`;
  document.body.replaceChildren(element("p", { className: "fatal", role: "alert" }, text));
});
