// Each bundled game, played to an ending by touch alone.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  addressOf,
  command,
  inRepository,
  newPage,
  PHONE,
  PHONE_SIDEWAYS,
  replay,
  script,
  visit,
} from "./rig";

const MAX_TOUCHES = 600;
const MIN_KEY_PIXELS = 27;
const PUSHES: Record<string, [number, number] | undefined> = {
  north: [0, -1],
  south: [0, 1],
  west: [-1, 0],
  east: [1, 0],
};

interface Game {
  tape: string;
  title: string;
  /** What to touch first, and then what to touch on seeing a screen. */
  opening: string;
  choose: (screen: string, turn: number) => string;
  ending: RegExp;
}

const GAMES: Game[] = [
  {
    tape: "warlock.tap",
    title: "a reconstruction",
    opening: "1",
    choose: (screen, turn) => (screen.includes("Explore") && turn % 3 > 0 ? "2" : "1"),
    ending: /You have escaped|turned you into|Your strength is gone/,
  },
  {
    tape: "speculator.tap",
    title: "Instructions?",
    opening: "n 2 1 f",
    choose: (screen) => (screen.includes("press T") ? "t" : "n"),
    ending: /Another game\?/,
  },
  {
    tape: "adventure.tap",
    title: "AN ADVENTURE",
    opening: "fire fire",
    choose: (_, turn) => (turn % 2 ? "east" : "south"),
    ending: /you drown|bandits have killed|You die for want/,
  },
  {
    tape: "dealer.cdt",
    title: "Press any key",
    opening: "space",
    choose: () => "enter",
    ending: /BANKRUPT/,
  },
  {
    tape: "wqrdli.cdt",
    title: "reconstruction",
    opening: "space 4",
    choose: (_, turn) => ["q", "x", "backspace", "q", "q", "q", "enter"][turn % 7] ?? "",
    ending: /You lose/,
  },
];

/** The middle of each key, the stick and the fire button, which must all be in view and apart. */
async function controlsOf(page: Page): Promise<Map<string, [number, number]>> {
  const found = await page.locator(".key:visible, .stick, .fire").evaluateAll((all) =>
    all.map((control) => {
      const { x, y, width, height } = control.getBoundingClientRect();
      const middle: [number, number] = [x + width / 2, y + height / 2];
      const isOnTop = control.contains(document.elementFromPoint(...middle));
      return {
        name: control.ariaLabel ?? control.classList.value,
        middle,
        isOnTop,
        size: Math.min(width, height),
      };
    }),
  );
  assert.deepEqual(
    found.filter(({ isOnTop, size }) => !isOnTop || size < MIN_KEY_PIXELS),
    [],
  );
  return new Map(found.map(({ name, middle }) => [name, middle]));
}

async function toucher(page: Page): Promise<(name: string) => Promise<void>> {
  const controls = await controlsOf(page);
  return async (name) => {
    const [x, y] = controls.get(PUSHES[name] ? "Joystick" : name) ?? assert.fail(`no ${name}`);
    const [right, down] = PUSHES[name] ?? [0, 0];
    await page.touchscreen.tap(x + 35 * right, y + 35 * down);
  };
}

for (const [index, game] of GAMES.entries()) {
  test(`${game.tape} is played to its end, with the phone turned on the way`, async (t) => {
    command("bastape", "convert", inRepository(`tapes/${game.tape}`), "game.html");
    const [first, second] = index % 2 ? [PHONE, PHONE_SIDEWAYS] : [PHONE_SIDEWAYS, PHONE];
    const page = await newPage(t, first);
    await visit(page, addressOf("game.html"));
    await replay(page, 1, `expect ${game.title}`, "wait 200");
    let touch = await toucher(page);
    const answer = async (name: string): Promise<string> => {
      await touch(name);
      return script(page, "wait 300", "screen");
    };
    let screen = "";
    for (const name of game.opening.split(" ")) screen = await answer(name);
    await page.setViewportSize(second.viewport);
    touch = await toucher(page);
    let turn = 0;
    for (; !game.ending.test(screen); turn++) {
      assert.ok(turn < MAX_TOUCHES, screen);
      screen = await answer(game.choose(screen, turn));
    }
    assert.ok(turn > 3, screen);
    t.diagnostic(`${turn} touches`);
  });
}

test("a shift stays down for one key", async (t) => {
  command("bastape", "convert", inRepository("tapes/warlock.tap"), "game.html");
  const page = await newPage(t, PHONE);
  await visit(page, addressOf("game.html"));
  await replay(page, 1, "reset");
  const touch = await toucher(page);
  for (const name of "p symbol-shift p caps-shift a a symbol-shift p".split(" ")) await touch(name);
  await script(page, "timeout 300", 'expect PRINT "Aa"');
});
