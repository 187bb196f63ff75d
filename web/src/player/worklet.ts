// Runs on the browser's audio thread. The build puts its code in WORKLET_SOURCE.

import { SoundQueue } from "./sound-queue";

declare const sampleRate: number;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;

class Speaker extends AudioWorkletProcessor {
  private readonly queue = new SoundQueue(sampleRate);

  constructor() {
    super();
    this.port.onmessage = (event: MessageEvent<Int16Array>) => this.queue.push(event.data);
  }

  process(_inputs: unknown, outputs: Float32Array[][]): boolean {
    this.queue.pull(outputs[0] ?? []);
    return true;
  }
}

registerProcessor("speaker", Speaker);
