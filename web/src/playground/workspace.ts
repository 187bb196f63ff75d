import { fromBase64 } from "../bytes";
import type { Bytes, News } from "../core";
import type { Player } from "../player/player";
import { Editor } from "./editor";
import { markFailure, noteRun } from "./failure";
import { Language } from "./language";
import { fetchFromSite } from "./library";
import type { Library } from "./library";
import type { Files, Listing, Project, Projects } from "./projects";
import type { Analysis, Format, Model, Tools } from "./tools";

const MAX_NAME_LENGTH = 60;

/** The open listing, and the machine that runs it. */
export class Workspace {
  readonly editor: Editor;
  readonly models: Model[];
  project: Project = { id: "", name: "", text: "", model: "48k", edited: 0 };
  analysis: Analysis = { family: "spectrum", tokens: [], findings: [] };
  /** Any of those two has changed. */
  onChange: () => void = () => undefined;
  private readonly language: Language;
  private readonly siteFiles: Files;
  /** The project's files, as the two cores have them now. */
  private placed: Files = new Map();
  /** A tape, a disc or a snapshot that is playing in place of the listing. */
  private media: { name: string; title: string } | undefined;
  /** The listing that the machine is running, in which its errors are marked. */
  private running: Project | undefined;
  private shownFailure = "";

  constructor(
    readonly tools: Tools,
    readonly player: Player,
    readonly projects: Projects,
    library: Library,
  ) {
    this.models = tools.call("models").value;
    this.siteFiles = new Map(
      Object.entries(library.files).map(([name, it]) => [name, fromBase64(it)]),
    );
    this.siteFiles.forEach((bytes, name) => this.setFile(name, bytes));
    this.language = new Language(tools, {
      describe: () => {
        this.placeFiles();
        return { name: this.fileName, hint: this.project.model };
      },
      onAnalysis: (analysis) => this.takeAnalysis(analysis),
    });
    this.editor = new Editor(this.language, () => this.change({ text: this.editor.text }));
    player.onNews = (news) => this.takeNews(news);
    projects.onChange = (project) => {
      if (project.id !== this.project.id) return;
      if (project.text === this.editor.text) this.language.refresh(this.editor.view);
      else this.open(project);
    };
  }

  /** It gives a tape its name, so it has no folder in it. */
  get fileName(): string {
    return `${this.project.name.replace(/[\\/]/g, " ")}.bas`;
  }

  open(project: Project): void {
    this.project = project;
    this.projects.select(project);
    this.editor.open(project.text);
    this.language.refresh(this.editor.view);
  }

  add(listing: Listing, files: Files = new Map(), isExample = false): void {
    const name = listing.name.trim().slice(0, MAX_NAME_LENGTH) || "untitled";
    const model = this.models.some((it) => it.name === listing.model) ? listing.model : "48k";
    const text = listing.text.replace(/\r\n?/g, "\n");
    this.open(this.projects.add({ name, text, model }, files, isExample));
  }

  change(changes: Partial<Listing>): void {
    this.projects.save(Object.assign(this.project, changes, { edited: Date.now() }));
  }

  /** With no bytes, removes it. */
  setProjectFile(name: string, bytes?: Bytes): void {
    this.projects.setFile(this.project, name, bytes);
    this.change({});
    this.language.refresh(this.editor.view);
  }

  /** The paths in the listing's directives that end in that file name. */
  pathsOf(name: string): string[] {
    const words = this.project.text
      .match(/^\s*#!.*/gm)
      ?.flatMap((line) => line.match(/"[^"]*"|\S+/g) ?? []);
    const paths = (words ?? []).map((word) => word.replaceAll('"', "").replaceAll("\\", "/"));
    return paths.filter((path) => `/${path}`.toLowerCase().endsWith(`/${name.toLowerCase()}`));
  }

  /** The choice is written in the listing, so that its downloads and bastape follow it too. */
  async chooseModel(model: string): Promise<boolean> {
    if (this.media) return this.play(this.media, model).then(() => true);
    this.project.model = model;
    if (this.project.text.trim() !== "") this.editor.setModel(model);
    return this.run();
  }

  /** False if the listing has errors. An empty one gives the machine at its prompt. */
  async run(): Promise<boolean> {
    const { project, editor } = this;
    const isEmpty = project.text.trim() === "";
    try {
      const start = isEmpty ? {} : { name: this.placeListing() };
      await this.player.start(project.name, {
        ...start,
        hint: project.model,
        ...(isEmpty && { model: project.model }),
      });
    } catch (error) {
      // Checking takes as long as building, so it is done only now.
      if (this.language.show(editor.view).findings.some(({ isError }) => isError)) return false;
      throw error;
    }
    this.started(undefined);
    this.running = project;
    return true;
  }

  /** Plays a tape, a disc or a snapshot, and opens its BASIC. What was running goes on if it cannot. */
  async playFile(title: string, bytes: Bytes, basic?: Listing): Promise<void> {
    this.player.machine.setFile(`dropped/${title}`, bytes);
    await this.play({ name: `dropped/${title}`, title });
    if (basic) this.add({ ...basic, model: this.player.model }, undefined, true);
    this.running = basic && this.project;
  }

  async export(format: Format): Promise<Bytes> {
    const template =
      format === "html"
        ? await (await fetchFromSite("player.html")).arrayBuffer()
        : new ArrayBuffer();
    const { name: title, model: hint } = this.project;
    return this.tools.call(
      "export",
      { name: this.placeListing(), title, hint, format },
      new Uint8Array(template),
    ).bytes;
  }

  private async play(media: { name: string; title: string }, model?: string): Promise<void> {
    const { name, title } = media;
    await this.player.start(title, model ? { name, model } : { name, hint: this.project.model });
    this.started(media);
  }

  private started(media: typeof this.media): void {
    if (this.media && this.media.name !== media?.name) this.player.machine.setFile(this.media.name);
    this.media = media;
    if (!media) this.player.name = undefined;
    this.shownFailure = "";
    noteRun(this.editor.view);
  }

  private takeNews({ failure }: News): void {
    const report = failure?.report ?? "";
    if (failure && report !== this.shownFailure && this.running === this.project)
      markFailure(this.editor.view, failure);
    this.shownFailure = report;
  }

  private takeAnalysis(analysis: Analysis): void {
    this.analysis = analysis;
    const { family } = analysis;
    if (this.models.find(({ name }) => name === this.project.model)?.family !== family) {
      this.project.model = family === "cpc" ? "464" : "48k";
    }
    this.onChange();
  }

  private placeListing(): string {
    this.placeFiles();
    this.setFile(this.fileName, new TextEncoder().encode(this.project.text));
    return this.fileName;
  }

  /** A browser gives a file's name without its folder, so each goes wherever the listing looks. */
  private placeFiles(): void {
    const wanted: Files = new Map();
    for (const [name, bytes] of this.projects.files(this.project)) {
      for (const path of [name, ...this.pathsOf(name)]) wanted.set(path, bytes);
    }
    for (const name of this.placed.keys())
      if (!wanted.has(name)) this.setFile(name, this.siteFiles.get(name));
    for (const [name, bytes] of wanted)
      if (this.placed.get(name) !== bytes) this.setFile(name, bytes);
    this.placed = wanted;
  }

  private setFile(name: string, bytes?: Bytes): void {
    this.tools.setFile(name, bytes);
    this.player.machine.setFile(name, bytes);
  }
}
