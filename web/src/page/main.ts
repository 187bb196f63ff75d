// The one-page game.

import { XzReadableStream } from "xz-decompress";
import { fromBase64, transform } from "../bytes";
import { messageOf } from "../core";
import { element } from "../dom";
import { Player } from "../player/player";
import { Store } from "../store";

type File = [name: string, base64: string];

/** As crates/page writes it. */
interface Game {
  model: string;
  /** Gzipped. */
  file: File;
  roms: File[];
}

const textOf = (id: string): string => document.getElementById(id)?.textContent ?? "";

async function compile(base64: string): Promise<WebAssembly.Module> {
  const packed = new ReadableStream<Uint8Array>({
    start(controller) {
      controller.enqueue(fromBase64(base64));
      controller.close();
    },
  });
  return WebAssembly.compile(await new Response(new XzReadableStream(packed)).arrayBuffer());
}

async function main(): Promise<void> {
  const game = JSON.parse(textOf("game")) as Game;
  const { title } = document;
  const [module, store] = await Promise.all([
    compile(textOf("wasm")),
    // A host such as itch.io serves many games from one origin.
    Store.open(`typein/game/${title}`),
  ]);
  const player = new Player(module, store);
  const { machine } = player;
  // A game may have the name of a ROM, or of the file of POKEs that is looked for beside it.
  const name = `game/${game.file[0]}`.replace(/(\.pok|\/\.\.)$/i, "$&.tzx");
  machine.setFile(name, await transform(fromBase64(game.file[1]), new DecompressionStream("gzip")));
  for (const [rom, bytes] of game.roms) machine.setFile(rom, fromBase64(bytes));
  document.body.replaceChildren(player.element);
  player.focus();
  await player.start(title, { name, model: game.model });
  machine.resumes = true;
  if (machine.send("resume")?.value) {
    machine.send("news");
    player.toasts.show("You are back where you left off.", {
      action: [
        "Start again",
        () => {
          machine.send("restart");
          player.focus();
        },
      ],
    });
  }
  // A frame gets the keys only when it is clicked, and the click may miss the screen.
  player.element.addEventListener("pointerdown", () => player.focus());
}

main().catch((error: unknown) => {
  const text = `This game cannot start: ${messageOf(error)}. It needs a browser of 2023 or later.`;
  document.body.replaceChildren(element("p", { className: "fatal", role: "alert" }, text));
});
