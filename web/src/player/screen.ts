import type { PictureSize, Reply } from "../core";
import { element } from "../dom";

const MAX_CANVAS_WIDTH = 1600;

/** At its own size, with no row repeated. */
export function paint(canvas: HTMLCanvasElement, { value, bytes }: Reply<PictureSize>): void {
  resize(canvas, value.width, value.height);
  const image = new ImageData(new Uint8ClampedArray(bytes.buffer), value.width, value.height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/**
 * The machine's picture. It is magnified by a whole number, and the browser then scales that
 * smoothly to fit, so that pixels are both sharp and even at any size.
 */
export class Screen {
  readonly canvas = element("canvas", {
    tabIndex: 0,
    role: "application",
    ariaLabel: "The machine's screen",
    ariaDescription: "Ctrl+Enter leaves it, and F1 opens the menu",
  });
  private readonly source = element("canvas");
  private rowRepeat = 1;
  private room = { width: 0, height: 0 };

  constructor() {
    new ResizeObserver(([entry]) => {
      this.room = entry?.contentRect ?? this.room;
      this.draw();
    }).observe(this.canvas);
  }

  show(picture: Reply<PictureSize>): void {
    paint(this.source, picture);
    this.rowRepeat = picture.value.rowRepeat;
    this.draw();
  }

  private draw(): void {
    const { canvas, source, room } = this;
    const height = source.height * this.rowRepeat;
    const fit = Math.min(room.width / source.width, room.height / height) * devicePixelRatio;
    const scale = Math.max(
      1,
      Math.min(Math.ceil(fit), Math.floor(MAX_CANVAS_WIDTH / source.width)),
    );
    resize(canvas, source.width * scale, height * scale);
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) return;
    context.imageSmoothingEnabled = false;
    context.drawImage(source, 0, 0, canvas.width, canvas.height);
  }
}

function resize(canvas: HTMLCanvasElement, width: number, height: number): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
