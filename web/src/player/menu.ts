import type { Media } from "../core";
import { box, button, Dialog, download, element, section } from "../dom";
import { preference } from "../store";
import type { PadControl } from "./gamepads";
import type { Machine } from "./machine";
import { paint } from "./screen";

declare const ROM_NOTICE: string;
declare const CREDITS: string;

const SLOTS = [1, 2, 3, 4, 5, 6, 7, 8];
const KEYS = [
  ["F1", "This menu"],
  ["F2, F3", "Save to slot 1, load it"],
  ["F4", "The machine's keyboard"],
  ["F6, F7", "Hold to rewind, fast-forward"],
  ["F8", "Arrows as joystick or cursor keys"],
  ["F9", "Mute"],
  ["Esc", "BREAK, or ESC"],
  ["Ctrl+Enter", "Leave the machine's screen"],
] as const;

export interface Game {
  title: string;
  /** Its file, if that can go back in the deck. */
  name?: string | undefined;
  saveSlot(slot: number): void;
}

/** The machine stands still while it is open. */
export class Menu {
  private readonly dialog = new Dialog("Menu");
  readonly element = this.dialog.element;
  private hasSavedTapeIn = false;

  constructor(
    private readonly machine: Machine,
    private readonly game: Game,
  ) {
    this.element.addEventListener("close", () => {
      machine.pauses.delete("menu");
      machine.screen.canvas.focus();
    });
  }

  open(): void {
    const { machine } = this;
    const media = machine.send("media")?.value;
    machine.pauses.add("menu");
    this.dialog.show(
      box(
        "row",
        this.item("Go on", () => undefined, "primary"),
        this.item("Start again", () => machine.send("restart")),
      ),
      !!media?.discPrograms.length && this.discPrograms(media),
      section("States", box("slots", ...SLOTS.map((slot) => this.slot(slot)))),
      !!media && this.tapesAndDiscs(media),
      this.keys(),
      section(
        "About",
        element("p", { className: "small" }, `Made with Typein. ${ROM_NOTICE}`),
        element(
          "details",
          { className: "small" },
          element("summary", {}, "Licences"),
          element("pre", {}, CREDITS),
        ),
      ),
    );
  }

  /** A gamepad steps through the buttons. */
  navigate(control: PadControl): void {
    const all = [...this.element.querySelectorAll<HTMLElement>("button:enabled, input")];
    const index = all.findIndex((one) => one === document.activeElement);
    if (control === "fire") all[index]?.click();
    else if (control === "fire2" || control === "menu") this.dialog.close();
    else all.at((index + (control === "up" || control === "left" ? -1 : 1)) % all.length)?.focus();
  }

  private item(label: string, act: () => unknown, className = ""): HTMLButtonElement {
    return button(
      label,
      () => {
        this.dialog.close();
        act();
      },
      className,
    );
  }

  private slot(slot: number): HTMLElement {
    const reply = this.machine.send("slot", { slot });
    const canvas = element("canvas");
    if (reply?.value) paint(canvas, { ...reply, value: reply.value });
    const save = this.item("Save", () => this.game.saveSlot(slot));
    const load = this.item("Load", () => this.machine.send("loadSlot", { slot }));
    save.ariaLabel = `Save to slot ${slot}`;
    Object.assign(load, { ariaLabel: `Load slot ${slot}`, disabled: !reply?.value });
    return box("slot", reply?.value ? canvas : box("empty", String(slot)), save, load);
  }

  private discPrograms({ discPrograms }: Media): HTMLElement {
    const run = (name: string): HTMLElement =>
      this.item(name, () => this.machine.send("runFromDisc", { name }));
    return section("Run from the disc", box("row", ...discPrograms.map(run)));
  }

  private tapesAndDiscs({ savedFiles, hasTape, hasDisc }: Media): HTMLElement {
    const { machine, game } = this;
    const { name } = game;
    const hasSaved = savedFiles.length > 0;
    const save = (request: "savedTape" | "disc"): void => {
      const reply = machine.send(request);
      if (reply) download(`${game.title}-saved.${reply.value}`, reply.bytes);
    };
    const names = savedFiles.map((file) => file ?? "a block").join(", ");
    return section(
      "Tapes and discs",
      element(
        "p",
        { className: "small" },
        hasSaved ? `The machine has saved: ${names}` : "What the machine saves is kept here.",
      ),
      box(
        "row",
        hasSaved && this.item("Download the saved tape", () => save("savedTape")),
        hasSaved &&
          this.item("Put it in the deck", () => {
            this.hasSavedTapeIn = !!machine.send("insertSavedTape");
          }),
        this.hasSavedTapeIn &&
          name !== undefined &&
          this.item("Put the game's tape back", () => {
            this.hasSavedTapeIn = !machine.send("insertTape", { name });
          }),
        hasTape && this.item("Rewind the tape", () => machine.send("rewindTape")),
        hasTape && this.item("Play the tape", () => machine.send("playTape")),
        hasDisc && this.item("Download the disc", () => save("disc")),
      ),
    );
  }

  private keys(): HTMLElement {
    const byPosition = element("input", {
      type: "checkbox",
      checked: preference.get("by-position") === "true",
    });
    byPosition.onchange = () => {
      preference.set("by-position", byPosition.checked);
      this.machine.send("keysByPosition", { isOn: byPosition.checked });
    };
    const rows = KEYS.flatMap(([key, does]) => [
      element("dt", {}, element("kbd", {}, key)),
      element("dd", {}, does),
    ]);
    return section(
      "Keys",
      element("label", {}, byPosition, " Match keys by their position, not by their character"),
      element("dl", { className: "small" }, ...rows),
    );
  }
}
