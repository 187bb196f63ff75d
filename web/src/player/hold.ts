/**
 * Calls `press` when a finger or the mouse goes down on `target`, and what that gives when it
 * lifts. The focus stays where it is, so the user's own keys go on working.
 */
export function onHold(target: HTMLElement, press: (event: PointerEvent) => () => void): void {
  const releases = new Map<number, () => void>();
  target.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    target.classList.add("down");
    releases.set(event.pointerId, press(event));
    target.setPointerCapture(event.pointerId);
  });
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
    target.addEventListener(type, ({ pointerId }) => {
      releases.get(pointerId)?.();
      releases.delete(pointerId);
      target.classList.toggle("down", releases.size > 0);
    });
  }
  for (const type of ["mousedown", "contextmenu"]) {
    target.addEventListener(type, (event) => event.preventDefault());
  }
}
