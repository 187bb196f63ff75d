// Elements are built from text nodes, never from markup, so that a user's text stays text.

import type { Bytes } from "./core";

type Child = Node | string | false;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false));
  return made;
}

export function box(className: string, ...children: Child[]): HTMLDivElement {
  return element("div", { className }, ...children);
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, label);
}

/** Strokes on a grid of 24. */
const ICONS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  pause: "M8 5v14M16 5v14",
  play: "M7 4l13 8-13 8z",
  rewind: "M11 6l-8 6 8 6zM21 6l-8 6 8 6z",
  forward: "M3 6l8 6-8 6zM13 6l8 6-8 6z",
  sound: "M4 9v6h4l5 4V5L8 9zM17 9a4 4 0 010 6M19.5 6a8 8 0 010 12",
  mute: "M4 9v6h4l5 4V5L8 9zM17 9l5 6M22 9l-5 6",
  keyboard: "M2 6h20v12H2zM6 10h.1M10 10h.1M14 10h.1M18 10h.1M8 14h8",
  joystick: "M4 17h16v4H4zM12 17v-7M12 3a3.5 3.5 0 100 7 3.5 3.5 0 000-7",
  fullScreen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  close: "M6 6l12 12M18 6L6 18",
};
export type Icon = keyof typeof ICONS;

export function setIcon(target: HTMLElement, icon: Icon, label: string): void {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", ICONS[icon]);
  svg.append(path);
  target.replaceChildren(svg);
  target.title = target.ariaLabel = label;
}

export function iconButton(
  icon: Icon,
  label: string,
  onclick: () => void = () => undefined,
): HTMLButtonElement {
  const made = button("", onclick, "icon");
  setIcon(made, icon, label);
  return made;
}

/** A modal dialog with a heading. `show` fills it anew. */
export class Dialog {
  readonly element = element("dialog");

  constructor(private readonly title: string) {
    this.element.ariaLabel = title;
    this.element.addEventListener("click", (event) => {
      if (event.target === this.element) this.close();
    });
  }

  show(...children: Child[]): void {
    const close = iconButton("close", "Close", () => this.close());
    const header = element("header", {}, element("h2", {}, this.title), close);
    this.element.replaceChildren(box("sheet", header, ...children));
    if (!this.element.open) this.element.showModal();
    (
      this.element.querySelector<HTMLElement>(".sheet > :not(header) :is(button, input)") ?? close
    ).focus();
  }

  close(): void {
    this.element.close();
  }
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return element("section", {}, element("h3", {}, title), ...children);
}

export function download(name: string, bytes: Bytes): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
