// Files that the user drops or picks.

import type { Bytes } from "../core";
import type { Files } from "./projects";
import type { Workspace } from "./workspace";

const MAX_MEDIA_BYTES = 256 << 20;
const MAX_DATA_BYTES = 16 << 20;
const MAX_LISTING_LENGTH = 2 << 20;
/** These are never played, so they can only be for a listing. */
const DATA = /\.(png|bin|csv|tsv|asm|inc|cfg)$/i;

export interface Opened {
  message?: string;
  /** The machine has been started anew. */
  isRunning?: boolean;
}

/** A listing opens, with any others as its files. A tape, a disc or a snapshot plays. */
export async function openFiles(workspace: Workspace, files: File[]): Promise<Opened> {
  const isData = ({ name }: File): boolean => DATA.test(name) || workspace.pathsOf(name).length > 0;
  const main =
    files.find(({ name }) => /\.bas$/i.test(name)) ?? files.find((file) => !isData(file));
  if (!main) return addFiles(workspace, files);

  const { name } = main;
  if (/\.html?$/i.test(name))
    throw new Error(`${name}: this is a web page. A one-page game plays in a tab of its own.`);
  const bytes = await read(main, MAX_MEDIA_BYTES);
  const { isListing, text, beside } = workspace.tools.call("inspect", { name }, bytes).value;
  if (text !== null && text.length > MAX_LISTING_LENGTH)
    throw new Error(`${name} is too long to be a listing.`);
  const listing = {
    name: name.replace(/\.[^.]*$/, ""),
    text: text ?? "",
    model: workspace.project.model,
  };
  const others = files.filter((file) => file !== main);
  if (isListing) {
    const own: Files = new Map(
      beside.map((path) => [path, workspace.tools.call("unzip", { name, path }, bytes).bytes]),
    );
    for (const file of others) own.set(file.name, await read(file, MAX_DATA_BYTES));
    workspace.add(listing, own);
    return { isRunning: await workspace.run() };
  }
  await workspace.playFile(name, bytes, text === null ? undefined : listing);
  const notes = [
    text === null && `${name} has no BASIC to show, so the editor is as it was.`,
    others.length > 0 && `Only ${name} was opened: one file plays at a time.`,
  ];
  return { isRunning: true, message: notes.filter(Boolean).join(" ") };
}

/** As pictures or data of the open listing. */
export async function addFiles(workspace: Workspace, files: File[]): Promise<Opened> {
  for (const file of files) workspace.setProjectFile(file.name, await read(file, MAX_DATA_BYTES));
  const names = files.map(({ name }) => name);
  const unused = names.find((name) => workspace.pathsOf(name).length === 0);
  const hint = unused === undefined ? "" : ` Use it with a line such as: ${directiveFor(unused)}`;
  return { message: `Added ${names.join(", ")} to this listing.${hint}` };
}

function directiveFor(name: string): string {
  const path = /\s/.test(name) ? `"${name}"` : name;
  if (/\.(png|scr)$/i.test(name)) return `#! loading-screen ${path}`;
  if (/\.asm$/i.test(name)) return `#! asm ${path}`;
  return /\.bin$/i.test(name) ? `#! code ${path} at=32768` : `#! data ${path}`;
}

async function read(file: File, maxBytes: number): Promise<Bytes> {
  if (file.size > maxBytes)
    throw new Error(`${file.name} is too big: the limit is ${maxBytes >> 20} MB.`);
  const buffer = await file.arrayBuffer().catch(() => undefined);
  if (!buffer) throw new Error(`${file.name} cannot be read. If it is a folder, drop its files.`);
  return new Uint8Array(buffer);
}
