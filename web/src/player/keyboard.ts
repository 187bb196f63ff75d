import type { Family, KeyCap } from "../core";
import { box, element } from "../dom";
import { onHold } from "./hold";
import type { Machine } from "./machine";

/** Sources below this are the user's own keys. */
const FIRST_SOURCE = 1000;

/** The real keys would be too small on a phone, so they are set in even rows. A repeat widens a key. */
const COMPACT: Record<Family, string[]> = {
  spectrum: [
    "1 2 3 4 5 6 7 8 9 0",
    "q w e r t y u i o p",
    "a s d f g h j k l enter",
    "caps-shift z x c v b n m symbol-shift space",
  ],
  cpc: [
    "escape tab ^ @ [ ] \\ copy delete backspace backspace",
    "1 2 3 4 5 6 7 8 9 0 -",
    "q w e r t y u i o p :",
    "a s d f g h j k l enter enter",
    "shift z x c v b n m , up .",
    "control caps-lock ; / space space space space left down right",
  ],
};

/** The machine's own keys, to touch or click. A shift stays down for the next key. */
export class Keyboard {
  readonly element = element("div", {
    className: "keyboard",
    role: "group",
    ariaLabel: "The machine's keyboard",
  });
  private readonly shifts = new Map<string, HTMLElement>();
  private family: Family | undefined;

  constructor(private readonly machine: Machine) {}

  follow(family: Family): void {
    if (family === this.family) return;
    this.family = family;
    this.shifts.clear();
    const caps = this.machine.send("keyboard")?.value ?? [];
    const rows = COMPACT[family].map((row) => row.split(" "));
    setVariables(this.element, {
      columns: Math.max(...caps.map(({ place }) => place[0] + place[2])),
      rows: Math.max(...caps.map(({ place }) => place[1] + place[3])),
      "compact-columns": rows[0]?.length ?? 0,
      "compact-rows": rows.length,
    });
    this.element.replaceChildren(
      box("keys", ...caps.map((cap, index) => this.key(cap, FIRST_SOURCE + index, rows))),
    );
  }

  private key(cap: KeyCap, source: number, rows: string[][]): HTMLElement {
    const legends = (["above", "label", "symbol", "keyword", "below"] as const).filter(
      (name) => cap[name],
    );
    const key = box(
      "key",
      ...legends.map((name) => element("span", { className: name }, cap[name])),
    );
    Object.assign(key, { role: "button", ariaLabel: cap.name });
    key.classList.toggle("word", cap.label.length > 1);

    const [x, y, width, height] = cap.place;
    setVariables(key, { area: `${y + 1} / ${x + 1} / span ${height} / span ${width}` });
    const row = rows.find((names) => names.includes(cap.name));
    if (row) {
      const [top, left] = [rows.indexOf(row) + 1, row.indexOf(cap.name) + 1];
      setVariables(key, {
        "compact-area": `${top} / ${left} / span 1 / ${row.lastIndexOf(cap.name) + 2}`,
      });
    }
    key.classList.toggle("spare", !row);

    onHold(key, () => {
      this.press(cap, key, source);
      return () => this.machine.send("release", { source });
    });
    return key;
  }

  private press({ name, isShift }: KeyCap, key: HTMLElement, source: number): void {
    // A Spectrum's two shifts together are a key of their own.
    const isChord = this.family === "spectrum" && this.shifts.size > 0 && !this.shifts.has(name);
    if (isShift && !isChord) {
      if (!this.shifts.delete(name)) this.shifts.set(name, key);
      key.classList.toggle("latched", this.shifts.has(name));
      return;
    }
    this.machine.send("pressCaps", { source, names: [...this.shifts.keys(), name].join(" ") });
    for (const [held, shift] of this.shifts) {
      if (shift.classList.contains("down")) continue;
      shift.classList.remove("latched");
      this.shifts.delete(held);
    }
  }
}

function setVariables(target: HTMLElement, variables: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(variables))
    target.style.setProperty(`--${name}`, String(value));
}
