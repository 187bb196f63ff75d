/** Time beyond this is dropped, not caught up with. */
const MAX_OWED_MS = 100;

/** Turns the screen's refreshes, at whatever rate, into the machine's own time. */
export class Pacer {
  private last: number | undefined;
  private owed = 0;

  /** For each refresh. */
  advance(now: number, speed = 1): void {
    const passed = Math.max(0, now - (this.last ?? now));
    this.owed = Math.min(this.owed + passed * speed, MAX_OWED_MS * speed);
    this.last = now;
  }

  get isDue(): boolean {
    return this.owed >= 0;
  }

  spend(milliseconds: number): void {
    this.owed -= milliseconds;
  }

  /** After a pause or a fast load, whose time does not count. */
  reset(): void {
    this.last = undefined;
    this.owed = 0;
  }
}
