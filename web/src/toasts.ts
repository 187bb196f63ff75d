import { box, button, element, iconButton } from "./dom";

const SHOWN_MS = 4000;
const MAX_TOASTS = 3;

interface Options {
  /** It then stays until it is closed or cleared. */
  isError?: boolean;
  action?: [label: string, act: () => void];
}

/** Short messages, which a screen reader reads out too. */
export class Toasts {
  readonly element = element("div", { className: "toasts", role: "status" });

  show(text: string, { isError = false, action }: Options = {}): void {
    const toast = box(isError ? "toast error" : "toast", element("span", {}, text));
    const close = (): void => toast.remove();
    if (action)
      toast.append(
        button(action[0], () => {
          close();
          action[1]();
        }),
      );
    if (isError) toast.append(iconButton("close", "Dismiss", close));
    else setTimeout(close, action ? 2 * SHOWN_MS : SHOWN_MS);
    const others = [...this.element.children].filter((it) => it.firstChild?.textContent !== text);
    this.element.replaceChildren(...others.slice(1 - MAX_TOASTS), toast);
  }

  clear(): void {
    this.element.replaceChildren();
  }
}
