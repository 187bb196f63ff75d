import { Core, isCrash, messageOf } from "../core";
import type { Bytes, News, Reply, Requests, Start } from "../core";
import type { Store } from "../store";
import { Pacer } from "./pacer";
import { Screen } from "./screen";
import { Sound } from "./sound";

const FAST_FORWARD_SPEED = 6;
const REWIND_STEP_MS = 50;
/** A CPC takes this long to read the command that loads a file, and nobody need wait for that. */
const HURRIED_FRAMES = 6;
const AUTOSAVE_MS = 2000;
/** The most that one refresh spends on frames, so that the page still answers. */
const MAX_BUSY_MS = 30;
/** Each tab has its own place in the game, and the last one played is resumed. */
const RESUME_KEY = /\/resume[^/]*$/;

export type Winding = "back" | "forward";

export interface Listener {
  onNews(news: News): void;
  onError(message: string): void;
  /** Before each refresh. */
  onRefresh(): void;
}

/** The running session: its clock, picture, sound and stored data. */
export class Machine {
  readonly screen = new Screen();
  readonly sound = new Sound();
  /** It stands still while there is any reason to. */
  readonly pauses = new Set<"user" | "menu">();
  winding: Winding | undefined;
  /** Whether the place is kept, to go on from at the next visit. */
  resumes = false;
  private core: Core | undefined;
  private readonly files = new Map<string, Bytes>();
  private readonly pacer = new Pacer();
  private isRunning = false;
  private isUnthrottled = false;
  private hurriedFrames = 0;
  private needsPicture = false;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly store: Store,
    private readonly listener: Listener,
  ) {
    const refresh = (now: number): void => {
      requestAnimationFrame(refresh);
      listener.onRefresh();
      if (this.isRunning) this.attempt(() => this.refresh(now));
    };
    requestAnimationFrame(refresh);
    store.onShared = (key, bytes) => {
      if (!RESUME_KEY.test(key)) this.core?.call("addStored", { key }, bytes);
    };
    const autosave = (): void => {
      if (this.resumes) this.send("autosave");
      void this.flush();
    };
    setInterval(autosave, AUTOSAVE_MS);
    addEventListener("pagehide", autosave);
    document.addEventListener("visibilitychange", () => {
      this.pacer.reset();
      autosave();
    });
  }

  /** A ROM, a game or a listing's file. With no bytes, removes it. */
  setFile(name: string, bytes?: Bytes): void {
    if (bytes) this.files.set(name, bytes);
    else this.files.delete(name);
    this.core?.call(bytes ? "addFile" : "removeFile", { name }, bytes);
  }

  /** If it throws, what was running goes on. */
  async start(start: Start, seed = Math.floor(Math.random() * 2 ** 32)): Promise<void> {
    const core = (this.core ??= await this.createCore());
    try {
      core.call("start", { ...start, seed });
    } catch (error) {
      if (isCrash(error)) this.stop();
      throw error;
    }
    this.isRunning = this.needsPicture = true;
    this.isUnthrottled = false;
    this.hurriedFrames = HURRIED_FRAMES;
    this.pacer.reset();
  }

  /** Gives nothing if the request fails, and the listener is told why. */
  send<Name extends keyof Requests>(
    name: Name,
    fields?: Requests[Name][0],
  ): Reply<Requests[Name][1]> | undefined {
    this.needsPicture = true;
    return this.isRunning ? this.attempt(() => this.core?.call(name, fields)) : undefined;
  }

  /** Runs a script to its end, and throws if it fails. */
  script(text: string): string {
    if (!this.core) throw new Error("no machine is running");
    const printed = this.core.call("script", { text }).value;
    this.screen.show(this.core.call("picture"));
    return printed;
  }

  /** Hands the browser what the session has stored, and gives the cause of a failure. */
  flush(): Promise<string | undefined> {
    for (let change; (change = this.core?.call("takeChange"))?.value;) {
      this.store.set(change.value.key, change.value.isRemoved ? undefined : change.bytes);
    }
    return this.store.flush();
  }

  private async createCore(): Promise<Core> {
    const core = await Core.create(this.module);
    this.files.forEach((bytes, name) => core.call("addFile", { name }, bytes));
    this.store.entries.forEach((bytes, key) => core.call("addStored", { key }, bytes));
    return core;
  }

  private refresh(now: number): void {
    const { core, pacer } = this;
    if (!core) return;
    pacer.advance(now, this.winding === "forward" ? FAST_FORWARD_SPEED : 1);
    if (document.hidden || (this.pauses.size > 0 && !this.winding)) {
      pacer.reset();
    } else if (this.winding === "back") {
      while (pacer.isDue) {
        pacer.spend(REWIND_STEP_MS);
        this.send("stepBack");
      }
    } else {
      this.runFrames(core);
    }
    if (this.needsPicture) this.screen.show(core.call("picture"));
    this.needsPicture = false;
    this.listener.onNews(core.call("news").value);
  }

  private runFrames(core: Core): void {
    const deadline = performance.now() + MAX_BUSY_MS;
    while ((this.pacer.isDue || this.isUnthrottled) && performance.now() < deadline) {
      const { value: frame, bytes } = core.call("tick");
      this.needsPicture ||= frame.hasChanged;
      this.isUnthrottled = this.hurriedFrames-- > 0 || frame.isUnthrottled;
      if (this.isUnthrottled) this.pacer.reset();
      else this.pacer.spend(frame.milliseconds);
      if (!this.isUnthrottled && !this.winding) this.sound.play(bytes);
    }
  }

  private attempt<Result>(act: () => Result): Result | undefined {
    try {
      return act();
    } catch (error) {
      if (isCrash(error)) this.stop();
      this.listener.onError(
        isCrash(error) ? "The emulator has crashed. Saved states are kept." : messageOf(error),
      );
      return undefined;
    }
  }

  private stop(): void {
    this.core = undefined;
    this.isRunning = false;
  }
}
