// The contents of the playground's dialogs.

import { box, button, Dialog, download, element, section } from "../dom";
import type { Example } from "./library";
import { toLink } from "./link";
import type { Project } from "./projects";
import type { Format } from "./tools";
import type { Workspace } from "./workspace";

export interface Actions {
  /** Shows the user any error. */
  attempt: (act: () => unknown) => void;
  /** Runs the listing that has just been opened. */
  run: () => void;
  pickData: () => void;
}

const FORMATS: [Format, "spectrum" | "cpc" | "both", string, string][] = [
  [
    "html",
    "both",
    "Web page",
    "One file that plays in any browser. It carries the ROM, with Amstrad's notice.",
  ],
  ["tap", "spectrum", "TAP tape", "For any Spectrum emulator"],
  ["cdt", "cpc", "CDT tape", "For any CPC emulator"],
  ["dsk", "cpc", "DSK disc", "For a CPC with a disc drive"],
  ["wav", "both", "WAV recording", "To play into a real machine"],
];

/** Opens a dialog, which goes when it is closed. */
function show(title: string, fill: (close: () => void) => (Node | false)[]): void {
  const dialog = new Dialog(title);
  document.body.append(dialog.element);
  dialog.element.addEventListener("close", () => dialog.element.remove());
  dialog.show(...fill(() => dialog.close()));
}

function card(title: string, text: string, onclick: () => void): HTMLElement {
  return element(
    "button",
    { className: "card", onclick },
    element("b", {}, title),
    element("span", { className: "small" }, text),
  );
}

export function showListings(workspace: Workspace, actions: Actions): void {
  show("Your listings", (close) => {
    const create = (name: string, model: string, dialect: string): HTMLElement =>
      button(`New for the ${name}`, () => {
        close();
        workspace.add(
          { name: "untitled", text: `#! dialect ${dialect}\n10 PRINT "HELLO"\n`, model },
          undefined,
          true,
        );
        workspace.editor.goTo(Infinity);
      });
    const row = (project: Project): HTMLElement => {
      const open = card(project.name, new Date(project.edited).toLocaleString(), () => {
        close();
        workspace.open(project);
        actions.run();
      });
      const remove = button("Delete", () => {
        if (!confirm(`Delete “${project.name}” for good?`)) return;
        workspace.projects.remove(project);
        if (workspace.project === project)
          workspace.add({ name: "untitled", text: "", model: project.model }, undefined, true);
        close();
        showListings(workspace, actions);
      });
      remove.ariaLabel = `Delete ${project.name}`;
      return box("entry", open, remove);
    };
    return [
      box("row", create("Spectrum", "48k", "sinclair"), create("CPC", "464", "locomotive")),
      box("entries", ...workspace.projects.list().map(row)),
      element(
        "p",
        { className: "small" },
        "Whatever you edit is kept in this browser, and nowhere else.",
      ),
    ];
  });
}

export function showFiles(workspace: Workspace, actions: Actions): void {
  show("Pictures and data", (close) => {
    const row = ([name, bytes]: [string, Uint8Array<ArrayBuffer>]): HTMLElement => {
      const remove = button("Remove", () => {
        workspace.setProjectFile(name);
        close();
        showFiles(workspace, actions);
      });
      remove.ariaLabel = `Remove ${name}`;
      return box(
        "entry",
        card(name, `${bytes.length.toLocaleString()} bytes`, () => download(name, bytes)),
        remove,
      );
    };
    const add = (): void => {
      close();
      actions.pickData();
    };
    return [
      box("row", button("Add files…", add, "primary")),
      box("entries", ...[...workspace.projects.files(workspace.project)].map(row)),
      element(
        "p",
        { className: "small" },
        "A listing names its files in lines such as ",
        element("code", {}, "#! loading-screen title.png fit"),
        ".",
      ),
    ];
  });
}

export function showDownloads(workspace: Workspace, { attempt }: Actions): void {
  const { project, analysis } = workspace;
  show("Download", (close) => {
    const item = (title: string, text: string, save: () => unknown): HTMLElement =>
      card(title, text, () => {
        close();
        attempt(save);
      });
    const built = FORMATS.filter(
      ([, family]) => family === "both" || family === analysis.family,
    ).map(([format, , title, text]) =>
      item(title, text, async () =>
        download(`${project.name}.${format}`, await workspace.export(format)),
      ),
    );
    const source = item("Listing", "The text, for bastape or an editor", () =>
      download(workspace.fileName, new TextEncoder().encode(project.text)),
    );
    return [box("entries", ...built, source)];
  });
}

export async function showLink({ project, projects }: Workspace): Promise<void> {
  const value = await toLink(project, projects.files(project));
  const field = element("input", { type: "text", value, readOnly: true, ariaLabel: "The link" });
  field.onfocus = () => field.select();
  const status = element(
    "p",
    { className: "small", role: "status" },
    `The link holds the listing and its files, in ${value.length.toLocaleString()} characters. Nothing is uploaded.`,
  );
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(value);
      status.textContent = "Copied.";
    } catch {
      field.focus();
      status.textContent =
        "This browser does not let a page copy. The link is selected for you to copy.";
    }
  };
  show("Share", () => [
    box(
      "entry",
      field,
      button("Copy", () => void copy(), "primary"),
    ),
    status,
  ]);
}

export function showHelp(): void {
  const keys = [
    ["Ctrl+Enter", "Run, and give the machine the keys. From there, come back."],
    ["F1", "In the editor, explain the word at the cursor"],
    ["Ctrl+Space", "Complete a word; Tab takes it"],
    ["F8", "Go to the next problem"],
    ["Ctrl+Shift+M", "List the problems, with their fixes"],
    ["Ctrl+F", "Find and replace"],
  ] as const;
  show("Help", () => [
    element(
      "p",
      {},
      "Write BASIC for the ZX Spectrum or the Amstrad CPC, and run it on the real ROM. Spell the keywords out. Drop a tape, a disc, a snapshot or a listing anywhere on the page to play it and read its BASIC.",
    ),
    section(
      "Keys",
      element(
        "dl",
        {},
        ...keys.flatMap(([key, does]) => [
          element("dt", {}, element("kbd", {}, key)),
          element("dd", {}, does),
        ]),
      ),
    ),
  ]);
}

/** One button for each, under the name of its group. */
export function shelf(examples: Example[], open: (example: Example) => void): HTMLElement {
  const group = (title: string, has: (example: Example) => boolean): HTMLElement => {
    const chips = examples.filter(has).map((it) =>
      Object.assign(
        button(it.name, () => open(it), "chip"),
        { title: it.summary },
      ),
    );
    return element(
      "div",
      { role: "group", ariaLabel: title },
      element("span", { className: "small" }, title),
      ...chips,
    );
  };
  return element(
    "nav",
    { className: "shelf", ariaLabel: "Examples" },
    group("Games", ({ isGame }) => isGame),
    group("Spectrum", ({ isGame, model }) => !isGame && model === "48k"),
    group("CPC", ({ isGame, model }) => !isGame && model === "464"),
  );
}
