// The WebAssembly module of crates/web, and the types of its requests.

export type Bytes = Uint8Array<ArrayBuffer>;
export type Family = "spectrum" | "cpc";
export type Button = "up" | "down" | "left" | "right" | "fire" | "fire2" | "space" | "enter";

export interface PictureSize {
  width: number;
  height: number;
  /** How many times each row is shown to make the pixels square. */
  rowRepeat: number;
}

export interface KeyCap {
  name: string;
  isShift: boolean;
  /** In quarters of a key. */
  place: [x: number, y: number, width: number, height: number];
  label: string;
  symbol: string;
  keyword: string;
  above: string;
  below: string;
}

/** A BASIC error. `row` counts from 1 in the listing, if the program came from one. */
export interface Failure {
  report: string;
  line: number;
  row: number | null;
}

export interface News {
  notices: { text: string; isError: boolean }[];
  model: string;
  family: Family;
  frames: number;
  /** In percent, while a tape is playing. */
  loaded: number | null;
  failure: Failure | null;
  hasSaved: boolean;
  isDiscInDoubt: boolean;
}

export interface Media {
  savedFiles: (string | null)[];
  hasTape: boolean;
  hasDisc: boolean;
  discPrograms: string[];
}

/** `model` is the one to use, and `hint` only settles what the file leaves open. */
export type Start = { name?: string } & ({ model: string } | { hint: string });

type Request<Fields = object, Value = null> = [Fields, Value];

/** The playground adds its own. */
export interface Requests {
  addFile: Request<{ name: string }>;
  removeFile: Request<{ name: string }>;
  addStored: Request<{ key: string }>;
  takeChange: Request<object, { key: string; isRemoved: boolean } | null>;
  start: Request<Start & { seed: number }>;
  tick: Request<object, { milliseconds: number; isUnthrottled: boolean; hasChanged: boolean }>;
  news: Request<object, News>;
  picture: Request<object, PictureSize>;
  keyboard: Request<object, KeyCap[]>;
  script: Request<{ text: string }, string>;
  stepBack: Request<object, boolean>;
  paste: Request<{ text: string }>;
  restart: Request;
  resume: Request<object, boolean>;
  autosave: Request;
  saveSlot: Request<{ slot: number }>;
  loadSlot: Request<{ slot: number }>;
  slot: Request<{ slot: number }, PictureSize | null>;
  media: Request<object, Media>;
  /** These two give a file's extension, and its bytes. */
  savedTape: Request<object, string>;
  disc: Request<object, string>;
  insertSavedTape: Request;
  insertTape: Request<{ name: string }>;
  rewindTape: Request;
  playTape: Request;
  runFromDisc: Request<{ name: string }>;
  press: Request<{
    source: number;
    code: string;
    character: string;
    shift: boolean;
    control: boolean;
  }>;
  pressCaps: Request<{ source: number; names: string }>;
  release: Request<{ source: number }>;
  releaseAll: Request;
  button: Request<{ name: Button; isDown: boolean }>;
  swapArrows: Request;
  keysByPosition: Request<{ isOn: boolean }>;
}

export interface Reply<Value> {
  value: Value;
  bytes: Bytes;
}

interface Exports {
  memory: WebAssembly.Memory;
  typein_reserve(length: number): number;
  typein_call(jsonLength: number): number;
}

const HEADER_BYTES = 8;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Core {
  private constructor(private readonly exports: Exports) {}

  static async create(module: WebAssembly.Module): Promise<Core> {
    const instance = await WebAssembly.instantiate(module);
    return new Core(instance.exports as unknown as Exports);
  }

  /** Throws the module's own error. After a crash (see `isCrash`) the core is of no more use. */
  call<Name extends keyof Requests>(
    name: Name,
    fields?: Requests[Name][0],
    bytes: Uint8Array = new Uint8Array(),
  ): Reply<Requests[Name][1]> {
    const { exports } = this;
    // Half a surrogate pair is no text to Rust.
    const whole = (_: string, value: unknown): unknown =>
      typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "?") : value;
    const json = encoder.encode(JSON.stringify({ ...fields, do: name }, whole));
    const at = exports.typein_reserve(json.length + bytes.length) >>> 0;
    new Uint8Array(exports.memory.buffer).set(json, at);
    new Uint8Array(exports.memory.buffer).set(bytes, at + json.length);

    const start = exports.typein_call(json.length) >>> 0;
    const header = new DataView(exports.memory.buffer, start, HEADER_BYTES);
    const memory = new Uint8Array(exports.memory.buffer, start + HEADER_BYTES);
    const bytesEnd = header.getUint32(0, true);
    const text = decoder.decode(memory.subarray(bytesEnd, bytesEnd + header.getUint32(4, true)));
    const reply = JSON.parse(text) as { value: Requests[Name][1] } | { error: string };
    if ("error" in reply) throw new Error(reply.error);
    return { value: reply.value, bytes: memory.slice(0, bytesEnd) };
  }
}

/** A panic traps, and a stack that overflows is a RangeError. */
export function isCrash(error: unknown): boolean {
  return error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
