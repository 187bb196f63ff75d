// A browser, the commands and a folder, for one file of tests. They run in the web folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import type { TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import type { BrowserContextOptions, Download, Page } from "playwright-core";
import { debugBuild, run } from "../tools/bundle";

export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
export const PHONE_SIDEWAYS = { ...PHONE, viewport: { width: 750, height: 340 } };
/** The machine may be busy. */
const TIMEOUT_MS = 120_000;

export const folder = mkdtempSync(join(tmpdir(), "typein-web-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? run("which", "chromium").trim(),
  args: ["--disable-gpu", "--disable-background-networking", "--disable-component-update"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Runs one of our commands in the folder, and gives what it prints. */
export function command(name: string, ...args: string[]): string {
  return execFileSync(debugBuild(name), args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

export function desktop(emulator: string, args: string[], script: string[]): string {
  return command(emulator, ...args, "--headless", ...script.flatMap((line) => ["--do", line]));
}

export const inRepository = (path: string): string => resolve("..", path);
export const bytesOf = (name: string): Buffer => readFileSync(resolve(folder, name));
export const addressOf = (name: string): string => pathToFileURL(join(folder, name)).href;

/** With storage of its own. The test fails if the page throws. */
export async function newPage(
  test: TestContext,
  options: BrowserContextOptions = {},
): Promise<Page> {
  const context = await browser.newContext({ viewport: { width: 1000, height: 640 }, ...options });
  context.setDefaultTimeout(TIMEOUT_MS);
  const errors: Error[] = [];
  context.on("weberror", (error) => errors.push(error.error()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return context.newPage();
}

export async function visit(page: Page, address: string): Promise<void> {
  await page.goto(address);
  await page.waitForFunction(() => window.typein && document.querySelector(".player"));
}

export function script(page: Page, ...lines: string[]): Promise<string> {
  return page.evaluate((text) => window.typein?.script(text) ?? "", lines.join("\n"));
}

/** Starts anew with that seed, and leaves the machine standing. */
export function replay(page: Page, seed: number, ...lines: string[]): Promise<string> {
  return page.evaluate(([seed, text]) => window.typein?.replay(seed, text) ?? "", [
    seed,
    lines.join("\n"),
  ] as const);
}

/** Waits, as the machine runs by itself, until its screen has that text. */
export async function shows(page: Page, text: string): Promise<void> {
  await page.waitForFunction((text) => window.typein?.script("screen").includes(text), text, {
    polling: 100,
  });
}

export async function click(page: Page, name: string | RegExp): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
}

/** Clicks, and keeps what is downloaded in the folder. Gives its name. */
export async function downloadBy(page: Page, name: string | RegExp): Promise<string> {
  const [download]: [Download, unknown] = await Promise.all([
    page.waitForEvent("download"),
    click(page, name),
  ]);
  await download.saveAs(join(folder, download.suggestedFilename()));
  return download.suggestedFilename();
}

/** Makes the browser's storage fail, from the next page on. */
export async function breakStorage(page: Page, how: "full" | "blocked"): Promise<void> {
  await page.addInitScript((how) => {
    const fail = (): never => {
      throw new DOMException("refused", how === "full" ? "QuotaExceededError" : "SecurityError");
    };
    if (how === "full") Storage.prototype.setItem = IDBObjectStore.prototype.put = fail;
    else
      for (const name of ["localStorage", "indexedDB"])
        Object.defineProperty(window, name, { get: fail });
  }, how);
}
