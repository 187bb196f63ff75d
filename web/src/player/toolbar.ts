import { box, element, iconButton, setIcon } from "../dom";
import type { Icon } from "../dom";
import { preference } from "../store";
import { onHold } from "./hold";
import type { Machine, Winding } from "./machine";

export class Toolbar {
  readonly element = element("div", {
    className: "toolbar",
    role: "group",
    ariaLabel: "The machine's controls",
  });
  readonly title = box("title");
  readonly menu: HTMLButtonElement;
  readonly keyboard: HTMLButtonElement;
  readonly pause = iconButton("pause", "Pause", () =>
    this.setPaused(!this.machine.pauses.has("user")),
  );
  readonly mute = iconButton("sound", "Mute", () => this.setMuted(!this.machine.sound.isMuted));

  constructor(
    private readonly machine: Machine,
    private readonly player: HTMLElement,
    openMenu: () => void,
  ) {
    this.menu = iconButton("menu", "Menu (F1)", openMenu);
    this.keyboard = this.panelButton("keyboard", "The machine's keyboard (F4)");
    const fullScreen = iconButton("fullScreen", "Full screen", () => {
      void (document.fullscreenElement ? document.exitFullscreen() : player.requestFullscreen());
    });
    fullScreen.hidden = !document.fullscreenEnabled;
    this.element.append(
      this.menu,
      this.title,
      this.windButton("back", "rewind", "Rewind (hold, or F6)"),
      this.pause,
      this.windButton("forward", "forward", "Fast-forward (hold, or F7)"),
      this.mute,
      this.keyboard,
      this.panelButton("joystick", "Joystick"),
      fullScreen,
    );
    // A click leaves the keys with the machine.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
    this.setMuted(machine.sound.isMuted);
  }

  setPaused(isPaused: boolean): void {
    this.machine.pauses[isPaused ? "add" : "delete"]("user");
    setIcon(this.pause, isPaused ? "play" : "pause", isPaused ? "Go on" : "Pause");
    this.player.classList.toggle("paused", isPaused);
  }

  private setMuted(isMuted: boolean): void {
    this.machine.sound.isMuted = isMuted;
    setIcon(this.mute, isMuted ? "mute" : "sound", isMuted ? "Sound on (F9)" : "Mute (F9)");
  }

  /** Both panels are shown at first where there is only a touch screen. */
  private panelButton(panel: "keyboard" | "joystick", label: string): HTMLButtonElement {
    const show = (isShown: boolean): void => {
      this.player.classList.toggle(`with-${panel}`, isShown);
      made.ariaPressed = String(isShown);
    };
    const made = iconButton(panel, label, () => {
      show(made.ariaPressed !== "true");
      preference.set(panel, made.ariaPressed === "true");
    });
    show((preference.get(panel) ?? String(matchMedia("(pointer: coarse)").matches)) === "true");
    return made;
  }

  private windButton(winding: Winding, icon: Icon, label: string): HTMLButtonElement {
    const made = iconButton(icon, label);
    const stop = (): void => {
      this.machine.winding = undefined;
    };
    onHold(made, () => {
      this.machine.winding = winding;
      return stop;
    });
    made.onkeydown = ({ key }) => {
      if (key === " " || key === "Enter") this.machine.winding = winding;
    };
    made.onkeyup = made.onblur = stop;
    return made;
  }
}
