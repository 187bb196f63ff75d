import type { Bytes } from "../core";
import { preference } from "../store";
import { SAMPLE_RATE, SoundQueue } from "./sound-queue";

declare const WORKLET_SOURCE: string;

/** Silent until the first key or touch, before which browsers allow no sound. */
export class Sound {
  private context: AudioContext | undefined;
  private send: ((samples: Int16Array) => void) | undefined;
  private muted = preference.get("mute") === "true";

  constructor() {
    // A touch counts only as it ends, and iOS may stop the sound again at any time.
    for (const type of ["keydown", "mousedown", "pointerup", "touchend"]) {
      addEventListener(type, () => void this.wake().catch(() => undefined), true);
    }
    document.addEventListener("visibilitychange", () => {
      void (document.hidden ? this.context?.suspend() : this.context?.resume());
    });
  }

  get isMuted(): boolean {
    return this.muted;
  }

  set isMuted(isMuted: boolean) {
    this.muted = isMuted;
    preference.set("mute", isMuted);
  }

  /** One frame of 16-bit stereo. */
  play(bytes: Bytes): void {
    if (!this.muted && this.context?.state === "running") this.send?.(new Int16Array(bytes.buffer));
  }

  private async wake(): Promise<void> {
    if (this.context) return this.context.resume();
    const context = (this.context = new AudioContext({ sampleRate: SAMPLE_RATE }));
    this.send = await connectWorklet(context).catch(() => connectScript(context));
  }
}

async function connectWorklet(context: AudioContext): Promise<(samples: Int16Array) => void> {
  // A blob's address would be refused on file://.
  await context.audioWorklet.addModule(
    `data:text/javascript,${encodeURIComponent(WORKLET_SOURCE)}`,
  );
  const node = new AudioWorkletNode(context, "speaker", {
    numberOfInputs: 0,
    outputChannelCount: [2],
  });
  node.connect(context.destination);
  return (samples) => node.port.postMessage(samples, [samples.buffer]);
}

/* eslint-disable @typescript-eslint/no-deprecated -- A page on plain http:// has no AudioWorklet. */
function connectScript(context: AudioContext): (samples: Int16Array) => void {
  const queue = new SoundQueue(context.sampleRate);
  const node = context.createScriptProcessor(1024, 0, 2);
  node.onaudioprocess = ({ outputBuffer }) => {
    queue.pull([0, 1].map((side) => outputBuffer.getChannelData(side)));
  };
  node.connect(context.destination);
  return (samples) => queue.push(samples);
}
