import { openLintPanel } from "@codemirror/lint";
import { messageOf } from "../core";
import { box, button, element } from "../dom";
import { Toasts } from "../toasts";
import { shelf, showDownloads, showFiles, showHelp, showLink, showListings } from "./dialogs";
import type { Actions } from "./dialogs";
import type { Example } from "./library";
import { fromLink } from "./link";
import { addFiles, openFiles } from "./open-files";
import type { Opened } from "./open-files";
import type { Workspace } from "./workspace";

type Pane = "code" | "machine";

/** The playground's page. On a narrow screen it shows one of its two panes at a time. */
export class App implements Actions {
  readonly element = box("app");
  private readonly toasts = new Toasts();
  private readonly name = element("input", {
    type: "text",
    maxLength: 60,
    ariaLabel: "The listing's name",
    spellcheck: false,
  });
  private readonly model = element("select", { ariaLabel: "Machine" });
  private readonly files = button("Files", () => showFiles(this.workspace, this));
  private readonly problems = button(
    "",
    () => openLintPanel(this.workspace.editor.view),
    "problems",
  );
  private readonly warning = element("p", { className: "warning", role: "alert", hidden: true });
  private readonly tabs = {
    code: button("Code", () => this.show("code")),
    machine: button("Machine", () => this.show("machine")),
  };

  constructor(
    private readonly workspace: Workspace,
    private readonly examples: Example[],
  ) {
    const { editor, player, projects, models } = workspace;
    this.model.append(...models.map(({ name, title }) => new Option(title, name)));
    this.model.onchange = () =>
      this.attempt(async () => {
        const chosen = workspace.chooseModel(this.model.value);
        if (!(await chosen.finally(() => (this.model.value = player.model)))) this.refuse();
      });
    this.name.onchange = () => {
      workspace.change({ name: this.name.value.trim() || "untitled" });
      this.update();
    };
    this.element.append(
      element(
        "header",
        { className: "bar" },
        element("h1", {}, "Typein"),
        box(
          "row",
          button("Listings", () => showListings(workspace, this)),
          button("Open…", () => this.pick(openFiles)),
          button("Download", () => showDownloads(workspace, this)),
          button("Share", () => this.attempt(() => showLink(workspace))),
          button("Help", showHelp, "help"),
        ),
      ),
      shelf(examples, (example) => this.openExample(example)),
      this.warning,
      box(
        "controls",
        this.name,
        this.files,
        this.model,
        box("tabs", this.tabs.code, this.tabs.machine),
        Object.assign(
          button("Run", () => this.run(), "primary"),
          { title: "Ctrl+Enter" },
        ),
      ),
      element("main", { className: "code" }, editor.view.dom),
      box(
        "status",
        this.problems,
        element(
          "span",
          { className: "small hint" },
          element("kbd", {}, "Ctrl+Enter"),
          " runs, and comes back from the machine",
        ),
      ),
      element("section", { className: "machine", ariaLabel: "The machine" }, player.element),
      this.toasts.element,
    );
    this.show("code");
    player.leave = () => this.edit();
    player.onModel = (model) => (this.model.value = model);
    workspace.onChange = () => this.update();
    projects.onWrite = (problem) => {
      this.warning.hidden = !problem;
      if (problem)
        this.warning.textContent = `${problem}, so your work lasts only until this page is closed. Download it, or share it as a link, to keep it.`;
    };
    this.listen();
  }

  /** Opens the address's link, or else the last listing, or else the first example. */
  async begin(): Promise<void> {
    const { workspace } = this;
    const { last } = workspace.projects;
    const first = this.examples.find(({ name }) => name === "hello");
    if (last) workspace.open(last);
    else if (first) workspace.add(first, undefined, true);
    await workspace.player.start("", { model: workspace.project.model });
    if (location.hash) await this.openLink();
    else await workspace.run();
    if (this.element.dataset.pane === "code" && !matchMedia("(pointer: coarse)").matches)
      this.edit();
  }

  attempt = (act: () => unknown): void => {
    this.toasts.clear();
    void (async () => {
      try {
        await act();
      } catch (error) {
        this.toasts.show(messageOf(error), { isError: true });
      }
    })();
  };

  run = (): void =>
    this.attempt(async () => this.follow({ isRunning: await this.workspace.run() }));

  pickData = (): void => this.pick(addFiles);

  private listen(): void {
    addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.defaultPrevented)
        return;
      event.preventDefault();
      if (!event.repeat && !document.querySelector("dialog[open]")) this.run();
    });
    addEventListener("hashchange", () => this.attempt(() => location.hash && this.openLink()));
    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      this.element.classList.add("dropping");
    });
    addEventListener("dragleave", () => this.element.classList.remove("dropping"));
    addEventListener("drop", (event) => {
      this.element.classList.remove("dropping");
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0) return;
      event.preventDefault();
      this.attempt(async () => this.follow(await openFiles(this.workspace, files)));
    });
    addEventListener("beforeunload", (event) => {
      if (this.workspace.projects.hasUnwritten) event.preventDefault();
    });
  }

  /** Goes to the listing's first error. */
  private refuse(): void {
    const error = this.workspace.analysis.findings.find(({ isError }) => isError);
    this.show("code");
    this.workspace.editor.goTo(error?.span[0] ?? 0);
    this.toasts.show(`Not run: ${error?.message ?? ""}`, { isError: true });
  }

  private openExample(example: Example): void {
    this.workspace.add(example, undefined, true);
    this.run();
  }

  private async openLink(): Promise<void> {
    const { hash } = location;
    // A reload must bring back the user's edits, not the link again.
    history.replaceState(null, "", location.pathname + location.search);
    const { listing, files } = await fromLink(hash);
    this.workspace.add(listing, files);
    this.follow({ isRunning: await this.workspace.run() });
  }

  private pick(open: (workspace: Workspace, files: File[]) => Promise<Opened>): void {
    const input = element("input", { type: "file", multiple: true });
    input.onchange = () =>
      this.attempt(async () => this.follow(await open(this.workspace, [...(input.files ?? [])])));
    input.click();
  }

  private follow({ message, isRunning }: Opened): void {
    if (message) this.toasts.show(message);
    if (isRunning === false) this.refuse();
    if (!isRunning) return;
    this.show("machine");
    this.workspace.player.focus();
  }

  private edit(): void {
    this.show("code");
    this.workspace.editor.view.focus();
  }

  private show(pane: Pane): void {
    this.element.dataset.pane = pane;
    for (const [own, tab] of Object.entries(this.tabs)) tab.ariaPressed = String(own === pane);
  }

  private update(): void {
    const { project, projects, analysis } = this.workspace;
    if (document.activeElement !== this.name) this.name.value = project.name;
    document.title = `${project.name} · Typein`;
    const files = projects.files(project).size;
    this.files.textContent = files > 0 ? `Files (${files})` : "Files";
    const errors = analysis.findings.filter(({ isError }) => isError).length;
    const counts = [count(errors, "error"), count(analysis.findings.length - errors, "warning")];
    this.problems.textContent = counts.filter(Boolean).join(", ") || "No problems";
    this.problems.classList.toggle("bad", errors > 0);
  }
}

function count(number: number, noun: string): string {
  return number === 0 ? "" : `${number} ${noun}${number === 1 ? "" : "s"}`;
}
