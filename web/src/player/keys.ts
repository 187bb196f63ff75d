// The user's own keyboard.

import type { Machine } from "./machine";

/** These follow what the key does, in case it has been moved. Others follow its place. */
const NAMED = /^(Escape|Backspace|Delete|Tab|Home|End|Insert|Arrow\w+)$/;
const MODIFIERS = /^(Shift|Control|Alt|AltGraph|CapsLock)$/;
/** With Ctrl, these stay the browser's: paste, reload, the address bar, tabs and zoom. */
const BROWSER_KEYS = /^([vrl0=+-]|tab|pageup|pagedown)$/i;

/** Gives what to do when the key is let go, if anything. */
export type Shortcuts = Record<string, (() => unknown) | undefined>;

export function listenToKeys(target: HTMLElement, machine: Machine, shortcuts: Shortcuts): void {
  const sources = new Map<string, number>();
  const sourceOf = (code: string): number =>
    sources.get(code) ?? (sources.set(code, sources.size), sources.size - 1);
  /** A dead key has been pressed. The character comes with the next key, in its keypress event. */
  let isComposing = false;
  const press = (event: KeyboardEvent, control: boolean): void => {
    const { key, code, shiftKey: shift } = event;
    const place = NAMED.test(key) ? key : code;
    const character = characterOf(event);
    machine.send("press", { source: sourceOf(code), code: place, character, shift, control });
  };
  const release = (code: string): unknown => machine.send("release", { source: sourceOf(code) });
  const releaseAll = (): void => {
    isComposing = false;
    machine.send("releaseAll");
    machine.winding = undefined;
  };

  target.addEventListener("keydown", (event) => {
    const { key, code, shiftKey: shift } = event;
    // Windows reports AltGr as Ctrl and Alt.
    const hasAltGr = event.getModifierState("AltGraph") || (event.ctrlKey && event.altKey);
    const control = event.ctrlKey && !hasAltGr;
    const shortcut = shortcuts[control || event.metaKey ? `Ctrl+${key}` : key];
    const isPaste = shift && key === "Insert";
    if (
      !shortcut &&
      (event.metaKey || isPaste || /^F\d+$/.test(key) || (control && BROWSER_KEYS.test(key)))
    )
      return;
    if (hasAltGr) release("ControlLeft");
    if (key === "Dead" && !event.repeat) {
      isComposing = true;
      // It counts where keys are matched by position, and Linux reports no release of it.
      press(event, control);
      release(code);
      return;
    }
    if (isComposing && !MODIFIERS.test(key)) {
      isComposing = false;
      if (characterOf(event) && !control) return;
    }
    event.preventDefault();
    if (event.repeat) return;
    if (shortcut) {
      shortcut();
      return;
    }
    press(event, control);
  });
  // Where the two keys make no one character, it comes twice.
  target.addEventListener("keypress", (event) => {
    if (event.metaKey || (event.ctrlKey && !event.altKey)) return;
    event.preventDefault();
    isComposing = false;
    release(event.code);
    press(event, false);
  });
  target.addEventListener("keyup", ({ key, code }) => {
    if (key === "F6" || key === "F7") machine.winding = undefined;
    // macOS reports no release of a key while Command is down.
    if (key === "Meta") releaseAll();
    else release(code);
  });
  target.addEventListener("blur", releaseAll);
  document.addEventListener("paste", ({ clipboardData }) => {
    const text = clipboardData?.getData("text/plain");
    if (text && document.activeElement === target) machine.send("paste", { text });
  });
}

function characterOf({ key, code, shiftKey }: KeyboardEvent): string {
  // The machines have only Latin letters, so on a Cyrillic or Greek layout the key's place counts.
  const letter = /^Key([A-Z])$/.exec(code)?.[1];
  if (letter && /^(?!\p{Script=Latin})\p{Letter}$/u.test(key))
    return shiftKey ? letter : letter.toLowerCase();
  return /^.$/u.test(key) ? key : "";
}
