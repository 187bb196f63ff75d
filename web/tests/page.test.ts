// The one-page game, as bastape writes it.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { TestContext } from "node:test";
import type { Page } from "playwright-core";
import {
  addressOf,
  breakStorage,
  bytesOf,
  click,
  command,
  desktop,
  downloadBy,
  folder,
  inRepository,
  newPage,
  replay,
  script,
  shows,
  visit,
} from "./rig";

const COUNTER = '10 LET n=0\n20 PRINT AT 0,0;"COUNT ";n\n30 PAUSE 0: LET n=n+1: GO TO 20\n';

function build(name: string, text: string, ...options: string[]): string {
  writeFileSync(join(folder, `${name}.bas`), text);
  command("bastape", "build", `${name}.bas`, "-o", `${name}.html`, ...options);
  return addressOf(`${name}.html`);
}

async function play(test: TestContext, text: string): Promise<Page> {
  const page = await newPage(test);
  await visit(page, build("game", text));
  return page;
}

/** How many pixels of the canvas differ from those of a PNG, and how many colours that has. */
function compare(page: Page, png: Buffer): Promise<{ wrong: number; colours: number }> {
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const [wanted, shown] = [image, document.querySelector("canvas") ?? new Image()].map(
        (source) => {
          const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
          if (!context) throw new Error("no canvas");
          context.imageSmoothingEnabled = false;
          context.drawImage(source, 0, 0, image.width, image.height);
          return new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
        },
      );
      const wrong = wanted?.filter((pixel, index) => pixel !== shown?.[index]).length ?? -1;
      return { wrong, colours: new Set(wanted).size };
    },
    [...png],
  );
}

test("a seed and a script give the desktop's picture and memory", async (t) => {
  const random =
    '10 RANDOMIZE: FOR i=1 TO 40: PRINT INK RND*6;RND: POKE 23692,9: NEXT i: PRINT "END"';
  build("random", random);
  command("bastape", "build", "random.bas", "--model", "128k", "-o", "big.szx");
  command("bastape", "build", "random.bas", "--compile", "-o", "compiled.tap");
  writeFileSync(
    join(folder, "disc.bas"),
    '10 RANDOMIZE TIME:FOR i=1 TO 9:PEN i MOD 3+1:PRINT RND:NEXT:PRINT "END"',
  );
  command("bastape", "build", "disc.bas", "-o", "disc.dsk");
  const cases = [
    [
      "zxemu",
      inRepository("tapes/warlock.tap"),
      "expect a reconstruction",
      "type 1 22",
      "wait 200",
    ],
    [
      "cpcemu",
      inRepository("tapes/dealer.cdt"),
      "expect Press any key",
      "type  \\n\\n",
      "wait 200",
    ],
    ["cpcemu", "disc.dsk", "expect END"],
    ["zxemu", "big.szx", "expect END"],
    ["zxemu", "compiled.tap", "expect END"],
  ] as const;
  const page = await newPage(t);
  for (const [emulator, file, ...steps] of cases) {
    command("bastape", "convert", file, "same.html");
    assert.ok(bytesOf("same.html").length - bytesOf(file).length * (4 / 3) < 1_000_000);
    await visit(page, addressOf("same.html"));
    const lines = [...steps, "screenshot same.png", "peek 0x4000 0xC000"];
    const memory = desktop(emulator, [file, "--seed", "7"], lines);
    assert.ok(memory.length >= 2 * 0xc000);
    assert.ok((await replay(page, 7, ...lines)) === memory, `the memory differs for ${file}`);
    const { wrong, colours } = await compare(page, bytesOf("same.png"));
    assert.equal(wrong, 0, file);
    assert.ok(colours > 1);
    if (file !== "big.szx")
      assert.ok((await replay(page, 8, ...lines)) !== memory, "the seed is not used");
  }
});

test("it starts with no click and no request, and sound joins at the first key", async (t) => {
  const page = await newPage(t);
  const address = build("beep", '10 PRINT "READY"\n20 BEEP 1,0: GO TO 20');
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.addInitScript(() => {
    window.AudioWorkletNode = class extends AudioWorkletNode {
      constructor(context: BaseAudioContext, name: string, options?: AudioWorkletNodeOptions) {
        super(context, name, options);
        const [analyser, wave] = [context.createAnalyser(), new Float32Array(2048)];
        this.connect(analyser);
        setInterval(() => {
          analyser.getFloatTimeDomainData(wave);
          if (Math.max(...wave) - Math.min(...wave) > 0.1) document.body.dataset.heard = "";
        }, 20);
      }
    };
  });
  await visit(page, address);
  await shows(page, "READY");
  await page.keyboard.press("a");
  await page.waitForSelector("[data-heard]");
  assert.deepEqual(requests, [address]);
  assert.match(bytesOf("beep.html").toString(), /Amstrad have kindly given their permission/);
});

test("it plays in a frame that is allowed only scripts", async (t) => {
  build("framed", COUNTER);
  writeFileSync(
    join(folder, "host.html"),
    '<iframe sandbox="allow-scripts" src="framed.html" width="640" height="520"></iframe>',
  );
  const page = await newPage(t);
  await page.goto(addressOf("host.html"));
  const screen = page.frameLocator("iframe").getByRole("application");
  await screen.evaluate(() => window.typein?.script("expect COUNT 0"));
  await screen.click();
  await page.keyboard.press("a");
  await screen.evaluate(() => window.typein?.script("expect COUNT 1"));
});

test("a disc with no clear program to start offers its programs", async (t) => {
  const tapes = ["left", "right"].map((name) => {
    writeFileSync(join(folder, `${name}.bas`), `10 PRINT "THE ${name} ONE"`);
    command("bastape", "build", `${name}.bas`, "-o", `${name}.cdt`);
    return bytesOf(`${name}.cdt`);
  });
  writeFileSync(join(folder, "both.cdt"), Buffer.concat(tapes));
  command("bastape", "convert", "both.cdt", "both.dsk");
  command("bastape", "convert", "both.dsk", "both.html");
  const page = await newPage(t);
  await visit(page, addressOf("both.html"));
  await click(page, /^RIGHT/i);
  await shows(page, "THE right ONE");
});

test("a title stays text", async (t) => {
  const title = `</title></script><!--<img src=x onerror="document.title=1">&amp; {{game}} $& é`;
  const page = await newPage(t);
  await visit(page, build("title", COUNTER, "--title", title));
  await shows(page, "COUNT 0");
  assert.equal(await page.title(), title);
  assert.equal(await page.locator(".title").textContent(), title);
  assert.equal(await page.locator("img").count(), 0);
});

test("keys type what is on their caps, on any layout", async (t) => {
  const page = await play(t, '10 PRINT "ASK": INPUT LINE a$: PRINT "[";a$;"]"');
  await shows(page, "ASK");
  const presses = [
    { key: "a", code: "KeyQ" },
    { key: "1", code: "Digit1", shiftKey: true },
    { key: "@", code: "KeyQ", ctrlKey: true, altKey: true },
    { key: "ы", code: "KeyS" },
    { key: "£", code: "Digit3", shiftKey: true },
    { key: "Enter", code: "Enter" },
  ];
  for (const press of presses) {
    for (const type of ["keydown", "keyup"])
      await page.getByRole("application").dispatchEvent(type, press);
  }
  await shows(page, "[a1@s£]");
});

test("a dead key and a space type the accent", async (t) => {
  const page = await play(t, '10 PRINT "ASK": INPUT LINE a$: PRINT "IS ";CODE a$;" OF ";LEN a$');
  await shows(page, "ASK");
  // Chromium's events on X11, for the layout us(intl).
  const events = [
    ["keydown", { key: "Dead", code: "Quote", shiftKey: true }],
    ["keydown", { key: " ", code: "Space" }],
    ["keypress", { key: '"', code: "Space" }],
    ["keyup", { key: " ", code: "Space" }],
  ] as const;
  for (const [type, event] of events)
    await page.getByRole("application").dispatchEvent(type, event);
  await page.keyboard.press("x");
  await page.keyboard.press("Enter");
  await shows(page, "IS 34 OF 2");
});

test("a gamepad is the joystick", async (t) => {
  const page = await play(t, '10 PRINT AT 0,0;"STICK ";IN 31;".": GO TO 10');
  await shows(page, "STICK 0.");
  await page.evaluate(() => {
    navigator.getGamepads = () => [
      { axes: [1, 0], buttons: [{ pressed: true }] } as unknown as Gamepad,
    ];
  });
  await shows(page, "STICK 17.");
});

test("it rewinds, keeps slots, and resumes after a reload", async (t) => {
  const page = await play(t, COUNTER);
  const count = async (to: number): Promise<void> => {
    await page.keyboard.press("a");
    await shows(page, `COUNT ${to}`);
  };
  await shows(page, "COUNT 0");
  await script(page, "wait 100");
  await count(1);
  // A ROM that still remembers the key would take the next press, after the load, for that one.
  await script(page, "wait 20");
  await page.keyboard.press("F2");
  await script(page, "wait 1000");
  await count(2);
  await page.keyboard.down("F6");
  await shows(page, "COUNT 1");
  await page.keyboard.press("Pause");
  await page.keyboard.up("F6");
  await page.keyboard.press("F3");
  await page.keyboard.press("Pause");
  await count(2);
  await count(3);

  await page.reload();
  await page.getByText("back where you left off").waitFor();
  await shows(page, "COUNT 3");
  await page.keyboard.press("F1");
  await click(page, "Load slot 1");
  await shows(page, "COUNT 1");
  await page.keyboard.press("F1");
  await page.getByRole("dialog").getByRole("button", { name: "Start again" }).click();
  await shows(page, "COUNT 0");
});

test("it stands still while it is hidden", async (t) => {
  const page = await play(t, COUNTER);
  await shows(page, "COUNT 0");
  const clockMoves = (isHidden: boolean): Promise<boolean> =>
    page.evaluate(async (value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      const before = window.typein?.script("peek 23672 2");
      for (let count = 0; count < 10; count++) await new Promise(requestAnimationFrame);
      return window.typein?.script("peek 23672 2") !== before;
    }, isHidden);
  assert.deepEqual([await clockMoves(true), await clockMoves(false)], [false, true]);
});

test("what the machine saves is kept, and can be downloaded", async (t) => {
  const page = await play(t, '10 OPENOUT"!SCORE":PRINT#9,"forty-two":CLOSEOUT:PRINT"KEPT"');
  await page.getByText("The machine has saved a file").waitFor();
  await shows(page, "KEPT");
  await visit(page, build("game", '#! dialect locomotive\n10 PRINT"A LATER EDITION"'));
  await page.keyboard.press("F1");
  command("bastape", "extract", await downloadBy(page, "Download the saved tape"));
  assert.match(bytesOf("SCORE.txt").toString(), /^forty-two/);
});

test("two tabs of one game add to one saved tape", async (t) => {
  const one = await play(
    t,
    '#! dialect locomotive\n10 INPUT"NAME";n$:OPENOUT"!"+n$:PRINT#9,1:CLOSEOUT:PRINT"KEPT"',
  );
  const other = await one.context().newPage();
  await visit(other, one.url());
  for (const [name, page] of Object.entries({ FIRST: one, SECOND: other })) {
    await page.bringToFront();
    await script(page, "expect NAME", `type ${name}\\n`, "expect KEPT");
    await page.getByText("The machine has saved a file").waitFor();
  }
  await one.close();
  await other.reload();
  await other.getByRole("button", { name: "Menu (F1)" }).click();
  assert.equal(
    await other.getByText("The machine has saved:").textContent(),
    "The machine has saved: FIRST, SECOND",
  );
});

for (const [how, message] of [
  ["full", "storage is full"],
  ["blocked", "blocks storage"],
] as const) {
  test(`with storage ${how}, it says so and slots still work`, async (t) => {
    const page = await newPage(t);
    await breakStorage(page, how);
    await visit(page, build("game", COUNTER));
    await shows(page, "COUNT 0");
    await page.keyboard.press("F2");
    await page.getByText(message).waitFor();
    await page.keyboard.press("a");
    await shows(page, "COUNT 1");
    await page.keyboard.press("F3");
    await shows(page, "COUNT 0");
  });
}
