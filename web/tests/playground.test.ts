// The playground, as `npm run build` leaves it in dist.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { TestContext } from "node:test";
import { gzipSync } from "node:zlib";
import { context } from "esbuild";
import type { BrowserContextOptions, Page } from "playwright-core";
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
  PHONE,
  script,
  shows,
  visit,
} from "./rig";

const server = await context({});
const site = `http://127.0.0.1:${(await server.serve({ servedir: "dist", host: "127.0.0.1", port: 0 })).port}/`;
after(() => server.dispose());

const MINE = '10 PRINT "MY OWN WORK"';

async function open(test: TestContext, options: BrowserContextOptions = {}): Promise<Page> {
  const page = await newPage(test, options);
  await visit(page, site);
  await shows(page, "HELLO FROM");
  return page;
}

async function write(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

const textOf = async (page: Page): Promise<string> =>
  (await page.locator(".cm-line").allTextContents()).join("\n");

async function drop(page: Page, files: Record<string, Buffer | string>): Promise<void> {
  const encoded = Object.entries(files).map(
    ([name, content]) => [name, [...Buffer.from(content)]] as const,
  );
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files)
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector(".cm-content")?.dispatchEvent(event);
  }, encoded);
}

test("every game and example runs at one click, with no problem", async (t) => {
  const page = await open(t);
  const names = await page.locator(".chip").allTextContents();
  assert.ok(names.length >= 11);
  for (const name of names) {
    await click(page, name);
    await page.locator(".title").getByText(name).waitFor();
    assert.equal(await page.locator(".problems").textContent(), "No problems", name);
    const screen = await script(page, "wait 1500", "screen");
    assert.match(screen, /[^\s-]/, name);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.equal(await page.locator(".report").count(), 0, screen);
  }
});

test("by keyboard alone: colours, an error and its fix, help, completion, and a run", async (t) => {
  const page = await open(t);
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText('#! dialect sinclair\n# 🙂 é\n10 a=6\n20 PRINT "IS ";a*7');
  await page.getByText("1 error").waitFor();
  assert.deepEqual(await page.locator(".tok-Keyword").allTextContents(), ["PRINT"]);
  await page.keyboard.press("Control+Enter");
  await page.getByText(/Not run: .*LET/).waitFor();
  await page.keyboard.press("Control+Shift+M");
  await page.keyboard.press((await page.locator(".cm-diagnosticAction u").textContent()) ?? "");
  await page.getByText("No problems").waitFor();
  await page.keyboard.press("Escape");

  await page.keyboard.press("Control+End");
  await page.keyboard.type(": BOR");
  await page.getByRole("option", { name: /BORDER/ }).waitFor();
  await page.locator(".cm-completionInfo").waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.press("F1");
  await page
    .locator(".cm-tooltip.reference")
    .getByText(/colour round/)
    .waitFor();
  await page.keyboard.type(" 2");
  await page.keyboard.press("Control+Enter");
  await shows(page, "IS 42");
  await page.keyboard.press("Control+Enter");
  await page.locator(".cm-content:focus").waitFor();
  await page.keyboard.press("Tab");
  await page.locator(".problems:focus").waitFor();
});

test("an error at run time marks its source line, compiled or not", async (t) => {
  const page = await open(t);
  for (const [head, failing, report] of [
    ["#! dialect sinclair\n10 LET z=0", "20 PRINT 1/z", /Number too big/],
    ["#! dialect locomotive\n10 z=11", "20 PRINT a(z)", /Subscript out of range/],
    ["#! dialect sinclair\n#! compile\n10 LET z=-1", "20 PRINT SQR z", /Invalid argument/],
  ] as const) {
    await write(page, `${head}\n\n${failing}\n30 STOP`);
    await page.keyboard.press("Control+Enter");
    await page.locator(".report").getByText(report).waitFor();
    assert.equal(await page.locator(".failed").textContent(), failing);
  }
});

test("a dropped tape, disc or snapshot plays, and its BASIC opens", async (t) => {
  const page = await open(t);
  for (const name of ["one.tap", "two.dsk", "three.z80", "four.cdt"]) {
    writeFileSync(join(folder, "drop.bas"), `10 PRINT "FROM ${name}"\n20 GOTO 10`);
    command("bastape", "build", "drop.bas", "-o", name);
    await drop(page, { [name]: bytesOf(name) });
    await page.locator(".cm-content").getByText(`FROM ${name}`).waitFor();
    await shows(page, `FROM ${name}`);
  }
});

test("a dropped file says why it does not run, or how to use it", async (t) => {
  const page = await open(t);
  await drop(page, { "typo.bas": "#! dialect sinclair\n10 PRNT 1" });
  await page.getByText(/Not run: .*PRNT/).waitFor();
  await drop(page, { "my code.bin": Buffer.from([0xc9]) });
  const hint = await page.getByText("Added my code.bin").textContent();
  await write(page, `#! dialect sinclair\n${/#!.*/.exec(hint ?? "")?.[0]}\n10 PRINT "HAS CODE"`);
  await page.keyboard.press("Control+Enter");
  await shows(page, "HAS CODE");
});

test("choosing a machine writes it in the listing", async (t) => {
  const page = await open(t);
  const machine = page.getByRole("combobox", { name: "Machine" });
  await write(page, '#! dialect locomotive\n10 PRINT "TOP";HIMEM');
  await page.keyboard.press("Control+Enter");
  await shows(page, "TOP 43903");
  await machine.selectOption("6128");
  await shows(page, "TOP 42619");
  assert.equal(await textOf(page), '#! model 6128\n10 PRINT "TOP";HIMEM');
  await write(page, '# Either BASIC\n10 PRINT "TOP";PEEK(23733)');
  await machine.selectOption("16k");
  await shows(page, "TOP127");
  assert.match(await textOf(page), /^# Either BASIC\n#! model 16k\n10/);
});

test("a listing's files can be added, and each download plays", async (t) => {
  const page = await open(t);
  await write(
    page,
    '#! dialect locomotive\n#! loading-screen art/title.png\n10 PRINT "WITH A PICTURE"',
  );
  await page.getByText("1 error").waitFor();
  await drop(page, { "title.png": bytesOf(inRepository("basic-src/dealer/loading.png")) });
  await page.getByText("No problems").waitFor();
  await page.reload();
  await page.getByText("Files (1)").waitFor();
  await page.getByText("No problems").waitFor();
  const download = async (format: RegExp): Promise<string> => {
    await click(page, "Download");
    return downloadBy(page, format);
  };
  for (const format of [/^CDT/, /^DSK/])
    desktop("cpcemu", [await download(format)], ["expect WITH A PICTURE"]);
  await write(page, `#! dialect sinclair\n${MINE}`);
  await page.getByText("No problems").waitFor();
  await page.keyboard.press("Control+Enter");
  for (const format of [/^TAP/, /^WAV/])
    desktop("zxemu", [await download(format)], ["expect MY OWN WORK"]);
  await visit(page, addressOf(await download(/^Web page/)));
  await shows(page, "MY OWN WORK");
});

test("a link holds a listing, and neither it nor an example destroys work", async (t) => {
  const author = await open(t);
  await write(author, '10 PRINT "<b>SHARED £</b>"');
  await author.getByLabel("The listing's name").fill("<img src=x>");
  await click(author, "Share");
  const link = await author.getByLabel("The link").inputValue();

  const page = await open(t);
  await write(page, MINE);
  await page.reload();
  await shows(page, "MY OWN WORK");
  await page.goto(link);
  await shows(page, "<b>SHARED £</b>");
  await click(page, "hello");
  await shows(page, "HELLO FROM");
  await page.reload();
  await click(page, "Listings");
  assert.deepEqual(await page.locator(".card b").allTextContents(), ["<img src=x>", "hello"]);
  await click(page, /^hello \d/);
  assert.equal(await textOf(page), MINE);
});

test("a second tab follows the first one's text and files", async (t) => {
  const one = await open(t);
  const other = await one.context().newPage();
  await visit(other, site);
  await write(one, '#! dialect locomotive\n#! loading-screen title.png\n10 PRINT "BOTH"');
  await other.getByText("1 error").waitFor();
  await drop(one, { "title.png": bytesOf(inRepository("basic-src/dealer/loading.png")) });
  await other.getByText("Files (1)").waitFor();
  await other.getByText("No problems").waitFor();
});

test("bad links and files each get a message, and the text is kept", async (t) => {
  const page = await open(t);
  await write(page, MINE);
  const fails = async (message: RegExp): Promise<void> => {
    await page.locator(".toast.error").getByText(message).waitFor();
    assert.equal(await textOf(page), MINE);
    await click(page, "Dismiss");
  };
  const packed = (text: string): string => `listing=${gzipSync(text).toString("base64url")}`;
  const good = packed(JSON.stringify({ name: "a", text: "10 STOP", model: "48k" }));
  for (const hash of [
    "listing=%%%",
    good.slice(0, -12),
    packed("null"),
    packed('{"text":1}'),
    packed(" ".repeat(9 << 20)),
  ]) {
    await page.goto(`${site}#${hash}`);
    await fails(/This link is damaged/);
  }
  const files = {
    "empty.tap": "",
    "notes.txt": "Dear diary",
    "cut.tzx": "ZXTape!\x1a\x01\x14\x10\x00",
    "game.html": "<title>A game</title>\n10 PRINT 1",
    "photo.jpg": Buffer.from([0xff, 0xd8, 0, 1, 2]),
  };
  for (const [name, content] of Object.entries(files)) {
    await drop(page, { [name]: content });
    await fails(new RegExp(`^${name}: `));
  }
  await shows(page, "HELLO FROM");
});

for (const [how, message] of [
  ["full", "storage is full"],
  ["blocked", "blocks storage"],
] as const) {
  test(`with storage ${how}, it says so and the text is kept`, async (t) => {
    const page = await newPage(t);
    await breakStorage(page, how);
    await visit(page, site);
    await write(page, MINE);
    await page.getByRole("alert").getByText(message).waitFor();
    await click(page, "tunnel");
    await click(page, "Listings");
    await click(page, /^hello \d/);
    assert.equal(await textOf(page), MINE);
    await shows(page, "MY OWN WORK");
  });
}

test("on a phone, Run shows the machine with its keys, and nothing is too wide", async (t) => {
  const page = await open(t, PHONE);
  await page.getByRole("button", { name: "Run" }).tap();
  await page.getByRole("button", { name: "caps-shift" }).waitFor();
  await page.getByRole("button", { name: "Code" }).tap();
  await page.locator(".cm-content").waitFor();
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth),
    PHONE.viewport.width,
  );
});
