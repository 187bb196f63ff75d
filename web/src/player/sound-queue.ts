/** Of the machines' sound. */
export const SAMPLE_RATE = 44_100;
/** Frames come in step with the screen, not the speaker, so this much is kept in hand. */
const TARGET = 0.06 * SAMPLE_RATE;
const MAX_WAITING = 4 * TARGET;
const CAPACITY = 1 << 15;
/** The most by which it plays fast or slow, to follow the machine's clock. */
const MAX_TRIM = 0.01;
const SMOOTHING_SECONDS = 1;
const FADE = 0.995;

/** Takes sound in bursts, and gives it steadily at the speaker's rate. */
export class SoundQueue {
  /** How often it has run dry. */
  gaps = 0;
  private readonly ring = new Float32Array(2 * CAPACITY);
  private written = 0;
  private position = 0;
  private isPlaying = false;
  private usuallyWaiting = TARGET;
  private readonly level = [0, 0];

  constructor(private readonly speakerRate: number) {}

  /** Left and right in turn. */
  push(samples: Int16Array): void {
    samples.forEach((sample, index) => {
      this.ring[(2 * this.written + index) % this.ring.length] = sample / 0x8000;
    });
    this.written += samples.length / 2;
    if (this.written - this.position > MAX_WAITING) this.position = this.written - TARGET;
  }

  /** Fills the left and right channels. */
  pull(channels: Float32Array[]): void {
    const length = channels[0]?.length ?? 0;
    const waiting = this.written - this.position;
    this.isPlaying ||= waiting >= TARGET;
    if (this.isPlaying) {
      this.usuallyWaiting +=
        ((waiting - this.usuallyWaiting) * length) / this.speakerRate / SMOOTHING_SECONDS;
    }
    const excess = Math.max(-1, Math.min(1, (2 * (this.usuallyWaiting - TARGET)) / TARGET));
    const step = (SAMPLE_RATE / this.speakerRate) * (1 + excess * MAX_TRIM);
    for (let index = 0; index < length; index++) {
      if (this.isPlaying && this.position + 1 >= this.written) {
        this.isPlaying = false;
        this.gaps++;
      }
      for (let side = 0; side < 2; side++) {
        // Dropping straight to silence would click.
        const level = this.isPlaying ? this.sample(side) : (this.level[side] ?? 0) * FADE;
        this.level[side] = level;
        const channel = channels[side];
        if (channel) channel[index] = level;
      }
      if (this.isPlaying) this.position += step;
    }
  }

  private sample(side: number): number {
    const whole = Math.floor(this.position);
    const before = this.ring[2 * (whole % CAPACITY) + side] ?? 0;
    const after = this.ring[2 * ((whole + 1) % CAPACITY) + side] ?? 0;
    return before + (after - before) * (this.position - whole);
  }
}
