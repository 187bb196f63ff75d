// The user's listings. Each has its own key in localStorage, which is written with every edit, and
// its files are in a Store.

import type { Bytes } from "../core";
import { preference, storageProblem } from "../store";
import type { Store } from "../store";

const PREFIX = "typein/listing/";

export interface Listing {
  name: string;
  text: string;
  /** The machine that was last chosen for it. */
  model: string;
}

export interface Project extends Listing {
  id: string;
  /** When it was last changed; 0 for an example that has only been looked at. */
  edited: number;
}

export type Files = Map<string, Bytes>;

export class Projects {
  /** Told of each write: why it failed, or nothing. */
  onWrite: (problem?: string) => void = () => undefined;
  /** Another tab has changed it. */
  onChange: (project: Project) => void = () => undefined;
  private readonly all = new Map<string, Project>();
  private readonly unwritten = new Set<string>();
  private filesProblem: string | undefined;

  constructor(private readonly store: Store) {
    try {
      for (const key of Object.keys(localStorage)) this.take(key, localStorage.getItem(key));
    } catch {
      // The first write tells the user.
    }
    addEventListener("storage", ({ key, newValue }) => {
      const project = this.take(key ?? "", newValue);
      if (project) this.onChange(project);
    });
    store.onShared = (key) => {
      const project = this.all.get(key.replace(/\/.*/s, ""));
      if (project) this.onChange(project);
    };
  }

  /** Whether closing the page would lose work. */
  get hasUnwritten(): boolean {
    return !!this.filesProblem || [...this.unwritten].some((id) => this.all.get(id)?.edited);
  }

  get last(): Project | undefined {
    return this.all.get(preference.get("listing") ?? "") ?? this.list()[0];
  }

  /** The user's own, the latest first. */
  list(): Project[] {
    return [...this.all.values()]
      .filter(({ edited }) => edited)
      .sort((one, other) => other.edited - one.edited);
  }

  /** Never replaces one: it gives one that is just the same, or else a new one under a free name. */
  add(listing: Listing, files: Files, isExample: boolean): Project {
    const hasFiles = (project: Project): boolean =>
      [...files].every(([name, bytes]) => this.files(project).get(name)?.join() === bytes.join());
    const same = [...this.all.values()].find((it) => it.text === listing.text && hasFiles(it));
    if (same) return same;
    for (const other of this.all.values()) if (!other.edited) this.remove(other);
    const names = this.list().map(({ name }) => name);
    let { name } = listing;
    for (let count = 2; names.includes(name); count++) name = `${listing.name} ${count}`;
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const project = { ...listing, name, id, edited: isExample ? 0 : Date.now() };
    files.forEach((bytes, name) => this.setFile(project, name, bytes));
    this.save(project);
    return project;
  }

  select(project: Project): void {
    preference.set("listing", project.id);
  }

  save(project: Project): void {
    this.all.set(project.id, project);
    this.unwritten.add(project.id);
    let problem = this.filesProblem;
    for (const id of this.unwritten) {
      try {
        localStorage.setItem(PREFIX + id, JSON.stringify(this.all.get(id)));
        this.unwritten.delete(id);
      } catch (error) {
        problem = storageProblem(error);
      }
    }
    this.onWrite(problem);
  }

  remove(project: Project): void {
    this.files(project).forEach((_, name) => this.setFile(project, name));
    this.all.delete(project.id);
    this.unwritten.delete(project.id);
    try {
      localStorage.removeItem(PREFIX + project.id);
    } catch {
      // Then it was never there.
    }
  }

  files({ id }: Project): Files {
    const own = [...this.store.entries].filter(([key]) => key.startsWith(`${id}/`));
    return new Map(own.map(([key, bytes]) => [key.slice(id.length + 1), bytes]));
  }

  /** With no bytes, removes it. */
  setFile({ id }: Project, name: string, bytes?: Bytes): void {
    this.store.set(`${id}/${name}`, bytes);
    void this.store.flush().then((problem) => {
      this.filesProblem = problem;
      if (problem) this.onWrite(problem);
    });
  }

  /** An entry that cannot be read is left where it is. */
  private take(key: string, json: string | null): Project | undefined {
    if (!key.startsWith(PREFIX)) return undefined;
    const id = key.slice(PREFIX.length);
    try {
      const found: unknown = JSON.parse(json ?? "");
      if (!isListing(found)) return undefined;
      const project = Object.assign(this.all.get(id) ?? { edited: 1 }, found, { id });
      this.all.set(id, project);
      return project;
    } catch {
      return undefined;
    }
  }
}

export function isListing(value: unknown): value is Listing {
  const { name, text, model } = Object(value) as Record<string, unknown>;
  return [name, text, model].every((field) => typeof field === "string");
}
