// The machine's speed and its sound, against simulated screens and speakers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Pacer } from "../src/player/pacer";
import { SAMPLE_RATE, SoundQueue } from "../src/player/sound-queue";

/** A Spectrum's: 69,888 T-states at 3.5 MHz. */
const FRAME_MS = 69_888 / 3500;
const SECONDS = 60;
const BLOCK = 128;
const MAX_LATE_MS = 12;

for (const [refreshRate, speakerRate, drift] of [
  [60, 44_100, 0.003],
  [120, 48_000, -0.003],
  [144, 44_100, 0],
  [30, 48_000, 0],
] as const) {
  test(`at ${refreshRate} Hz the speed is right, and a speaker at ${speakerRate} Hz has no gap`, () => {
    const [pacer, queue] = [new Pacer(), new SoundQueue(speakerRate)];
    const block = new Float32Array(BLOCK);
    let [frames, made, played, last, steepest] = [0, 0, 0, 0, 0];
    for (let refresh = 0; refresh <= SECONDS * refreshRate; refresh++) {
      const now = (refresh * 1000) / refreshRate;
      const arrival = now + ((refresh * 7) % MAX_LATE_MS);
      for (; played < (arrival / 1000) * speakerRate * (1 + drift); played += BLOCK) {
        queue.pull([block]);
        for (const level of block) {
          steepest = Math.max(steepest, Math.abs(level - last));
          last = level;
        }
      }
      pacer.advance(now);
      while (pacer.isDue) {
        pacer.spend(FRAME_MS);
        const count = Math.round((++frames * FRAME_MS * SAMPLE_RATE) / 1000) - made;
        queue.push(
          new Int16Array(2 * count).map(
            (_, index) => 16_384 * Math.sin((made + (index >> 1)) / 16),
          ),
        );
        made += count;
      }
    }
    assert.ok(Math.abs(frames - (SECONDS * 1000) / FRAME_MS) <= 1, `${frames} frames`);
    assert.equal(queue.gaps, 0);
    // The tone's own slope is 0.5 / 16, so a sample that is lost or a jump shows as more.
    assert.ok(steepest > 0.025 && steepest < 0.033, `a step of ${steepest}`);
  });
}

test("a long stall is not caught up with", () => {
  const pacer = new Pacer();
  pacer.advance(0);
  let frames = 0;
  pacer.advance(60_000);
  for (; pacer.isDue; frames++) pacer.spend(FRAME_MS);
  assert.ok(frames <= 6);
});
