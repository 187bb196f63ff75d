import type { Button } from "../core";

export type PadControl = Button | "keyboard" | "menu" | "back" | "forward";

/** By their numbers in the standard layout. */
const BUTTONS: [number, PadControl][] = [
  [0, "fire"],
  [1, "fire2"],
  [2, "space"],
  [3, "keyboard"],
  [4, "back"],
  [5, "forward"],
  [8, "enter"],
  [9, "menu"],
  [12, "up"],
  [13, "down"],
  [14, "left"],
  [15, "right"],
];
const DEAD_ZONE = 0.45;

/** `x` and `y` are from -1 to 1, and positive to the right and down. */
export function directions(x: number, y: number, deadZone: number): Button[] {
  const pushes = { left: -x, right: x, up: -y, down: y };
  // A push is diagonal only if it is nearer to that than to straight.
  const least = Math.max(deadZone, 0.5 * Math.max(Math.abs(x), Math.abs(y)));
  return (["left", "right", "up", "down"] as const).filter((name) => pushes[name] > least);
}

/** Turns what is down now into presses and releases. */
export class Switches<Name> {
  private down: Name[] = [];

  constructor(private readonly onChange: (name: Name, isDown: boolean) => void) {}

  set(now: Name[]): void {
    const before = this.down;
    this.down = [...new Set(now)];
    for (const name of before) if (!now.includes(name)) this.onChange(name, false);
    for (const name of this.down) if (!before.includes(name)) this.onChange(name, true);
  }
}

/** What is down on any gamepad. */
export function readGamepads(): PadControl[] {
  try {
    return navigator.getGamepads().flatMap((pad) => {
      if (!pad) return [];
      const pressed = BUTTONS.filter(([index]) => pad.buttons[index]?.pressed).map(
        ([, name]) => name,
      );
      return [...pressed, ...directions(pad.axes[0] ?? 0, pad.axes[1] ?? 0, DEAD_ZONE)];
    });
  } catch {
    // A frame may not be allowed them.
    return [];
  }
}
