import type { News, Start } from "../core";
import { box, element } from "../dom";
import { preference } from "../store";
import type { Store } from "../store";
import { Toasts } from "../toasts";
import { readGamepads, Switches } from "./gamepads";
import type { PadControl } from "./gamepads";
import { joystick } from "./joystick";
import { Keyboard } from "./keyboard";
import { listenToKeys } from "./keys";
import { Machine } from "./machine";
import { Menu } from "./menu";
import { Toolbar } from "./toolbar";

const NOT_KEPT = "so states and saved files last only until this page is closed.";

declare global {
  interface Window {
    /** For scripts: see docs/web.md. */
    typein?: { script(text: string): string; replay(seed: number, text: string): Promise<string> };
  }
}

/** A machine with all its controls. The one-page game is this alone; the playground has one too. */
export class Player {
  readonly element = box("player");
  readonly toasts = new Toasts();
  readonly machine: Machine;
  title = "";
  name: string | undefined;
  model = "";
  onModel: (model: string) => void = () => undefined;
  onNews: (news: News) => void = () => undefined;
  /** Takes the focus from the screen, where Tab is one of the machine's keys. */
  leave = (): void => this.toolbar.menu.focus();
  private readonly toolbar: Toolbar;
  private readonly keyboard: Keyboard;
  private readonly menu: Menu;
  private readonly progress = element("progress", { max: 100, hidden: true, ariaLabel: "Loading" });

  constructor(module: WebAssembly.Module, store: Store) {
    const pad = new Switches<PadControl>((control, isDown) => this.takePad(control, isDown));
    const machine = (this.machine = new Machine(module, store, {
      onNews: (news) => this.takeNews(news),
      onError: (message) => this.toasts.show(message, { isError: true }),
      onRefresh: () => pad.set(readGamepads()),
    }));
    store.onFailure = (problem) => this.toasts.show(`${problem}, ${NOT_KEPT}`, { isError: true });
    this.menu = new Menu(machine, this);
    this.toolbar = new Toolbar(machine, this.element, () => this.menu.open());
    this.keyboard = new Keyboard(machine);

    const stage = box("stage", machine.screen.canvas, this.progress, this.toasts.element);
    this.element.append(
      box("layout", this.toolbar.element, stage, joystick(machine), this.keyboard.element),
      this.menu.element,
    );
    listenToKeys(machine.screen.canvas, machine, {
      F1: () => this.menu.open(),
      F2: () => this.saveSlot(1),
      F3: () => machine.send("loadSlot", { slot: 1 }),
      F4: () => this.toolbar.keyboard.click(),
      F6: () => (machine.winding = "back"),
      F7: () => (machine.winding = "forward"),
      F8: () => machine.send("swapArrows"),
      F9: () => this.toolbar.mute.click(),
      Pause: () => this.toolbar.pause.click(),
      "Ctrl+Enter": () => this.leave(),
    });
  }

  async start(title: string, start: Start, seed?: number): Promise<void> {
    const { machine } = this;
    await machine.start(start, seed);
    this.title = this.toolbar.title.textContent = title;
    this.name = start.name;
    this.toasts.clear();
    this.toolbar.setPaused(false);
    machine.send("keysByPosition", { isOn: preference.get("by-position") === "true" });
    const news = machine.send("news")?.value;
    if (news) this.takeNews(news);
    window.typein = {
      script: (text) => machine.script(text),
      replay: async (seed, text) => {
        await this.start(title, start, seed);
        this.toolbar.setPaused(true);
        return machine.script(text);
      },
    };
  }

  focus(): void {
    this.machine.screen.canvas.focus({ preventScroll: true });
  }

  saveSlot(slot: number): void {
    this.machine.send("saveSlot", { slot });
    this.keepNow();
  }

  /** The user means to keep something, so a failure is told even if it has been before. */
  private keepNow(): void {
    void this.machine.flush().then((problem) => {
      if (problem) this.toasts.show(`${problem}, ${NOT_KEPT}`, { isError: true });
    });
  }

  private takeNews(news: News): void {
    if (this.element.dataset.family !== news.family) this.element.dataset.family = news.family;
    if (this.model !== news.model) this.onModel((this.model = news.model));
    this.keyboard.follow(news.family);
    this.progress.hidden = news.loaded === null;
    if (news.loaded !== null) this.progress.value = news.loaded;
    for (const { text, isError } of news.notices) {
      // A listing's warnings and BASIC errors are shown in the editor.
      if (!text.includes("\n") && !(news.failure && text.endsWith(news.failure.report)))
        this.toasts.show(text, { isError });
    }
    if (news.hasSaved) {
      this.toasts.show("The machine has saved a file.", {
        action: ["Download…", () => this.menu.open()],
      });
      this.keepNow();
    }
    if (news.isDiscInDoubt) this.menu.open();
    this.onNews(news);
  }

  private takePad(control: PadControl, isDown: boolean): void {
    if (this.menu.element.open && isDown) {
      this.menu.navigate(control);
    } else if (control === "back" || control === "forward") {
      this.machine.winding = isDown ? control : undefined;
    } else if (control === "menu" || control === "keyboard") {
      if (isDown) this.toolbar[control].click();
    } else {
      this.machine.send("button", { name: control, isDown });
    }
  }
}
