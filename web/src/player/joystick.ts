import type { Button } from "../core";
import { box } from "../dom";
import { directions, Switches } from "./gamepads";
import { onHold } from "./hold";
import type { Machine } from "./machine";

const DEAD_ZONE = 0.25;

/** A stick and fire buttons for the thumbs. */
export function joystick(machine: Machine): HTMLElement {
  const send = (name: Button, isDown: boolean): void =>
    void machine.send("button", { name, isDown });
  const fire = (name: Button, label: string): HTMLElement => {
    const made = Object.assign(box(name, label), { role: "button" });
    onHold(made, () => {
      send(name, true);
      return () => send(name, false);
    });
    return made;
  };
  return box(
    "joystick",
    stick(new Switches(send)),
    box("triggers", fire("fire2", "2"), fire("fire", "Fire")),
  );
}

function stick(switches: Switches<Button>): HTMLElement {
  const knob = box("knob");
  const base = Object.assign(box("stick", knob), { role: "img", ariaLabel: "Joystick" });
  const push = (x: number, y: number): void => {
    switches.set(directions(x, y, DEAD_ZONE));
    const reach = 60 / Math.max(1, Math.hypot(x, y));
    knob.style.translate = `${x * reach}% ${y * reach}%`;
  };
  const follow = ({ clientX, clientY }: PointerEvent): void => {
    const { left, top, width, height } = base.getBoundingClientRect();
    push((2 * (clientX - left)) / width - 1, (2 * (clientY - top)) / height - 1);
  };
  onHold(base, (event) => {
    follow(event);
    base.onpointermove = follow;
    return () => {
      base.onpointermove = null;
      push(0, 0);
    };
  });
  return base;
}
