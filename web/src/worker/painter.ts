// Paints the marks of a draw list on a 2D canvas. It matches core/draw/svg.c.

const FAMILIES = 'Inter, system-ui, "Noto Sans", sans-serif';
const DASHES = [[], [3.5, 2.5], [0.001, 3]]; // in widths of the pen: solid, dashed, dotted
const DOTTED = 2;
const MOST_MEASURES = 5000;

const css = (color: number): string => "#" + (color >>> 0).toString(16).padStart(8, "0");
const font = (size: number, bold: boolean): string => `${bold ? 600 : 400} ${size}px ${FAMILIES}`;

function context(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const made = new OffscreenCanvas(width, height).getContext("2d");
  if (!made) throw new Error("there is no memory for a picture");
  return made;
}

export class Painter {
  /** The size of the window's picture. */
  pixels: [number, number] = [64, 64];
  private readonly window = context(64, 64);
  private readonly ruler = context(1, 1);
  private readonly measures = new Map<string, number>();
  private pen = this.window;
  private readonly backdrop = context(1, 1);
  /** What the backdrop was painted from, and the pen to go back to. */
  private backdropKey = "";
  private front = this.window;
  /** By serial number: those of this picture, and of the last. */
  private images = new Map<number, OffscreenCanvas>();
  private oldImages = this.images;

  measure(text: string, size: number, bold: boolean): number {
    const key = `${size} ${bold} ${text}`;
    let width = this.measures.get(key);
    if (width === undefined) {
      if (this.measures.size > MOST_MEASURES) this.measures.clear();
      this.ruler.font = font(size, bold);
      width = this.ruler.measureText(text).width;
      this.measures.set(key, width);
    }
    return width;
  }

  /** With a scale of 0 the picture is the window's. */
  begin(width: number, height: number, background: number, scale: number): void {
    const [across, down] = scale ? [Math.round(width * scale), Math.round(height * scale)] : this.pixels;
    const pen = (this.pen = scale ? context(across || 1, down || 1) : this.window);
    if (pen.canvas.width !== across || pen.canvas.height !== down)
      Object.assign(pen.canvas, { width: across || 1, height: down || 1 });
    pen.restore(); // ends the last picture's clip
    pen.setTransform(across / width, 0, 0, down / height, 0, 0);
    pen.lineJoin = "round";
    pen.fillStyle = css(background | 0xff);
    pen.fillRect(0, 0, width, height);
    pen.save();
    [this.oldImages, this.images] = [this.images, new Map<number, OffscreenCanvas>()];
  }

  clip(corners: Float64Array): void {
    const [left = 0, top = 0, right = 0, bottom = 0] = corners;
    this.pen.restore();
    this.pen.save();
    this.pen.beginPath();
    this.pen.rect(left, top, right - left, bottom - top);
    this.pen.clip();
  }

  beginBackdrop(width: number, height: number, serial: number): boolean {
    const { a: across, d: down } = this.pen.getTransform();
    const key = `${serial} ${across} ${down}`;
    [this.front, this.pen] = [this.pen, this.backdrop];
    if (key === this.backdropKey) return false;
    this.backdropKey = key;
    // Setting its size clears it too.
    Object.assign(this.pen.canvas, { width: Math.round(width * across) || 1, height: Math.round(height * down) || 1 });
    this.pen.setTransform(across, 0, 0, down, 0, 0);
    this.pen.lineJoin = "round";
    return true;
  }

  /** It is put on whole pixels, to stay sharp. */
  endBackdrop(corners: Float64Array): void {
    const pen = (this.pen = this.front);
    const { a: across, d: down } = pen.getTransform();
    const [left = 0, top = 0, right = 0, , , bottom = 0] = corners;
    const [x, y] = [Math.round(left * across), Math.round(top * down)];
    pen.save();
    pen.resetTransform();
    pen.drawImage(this.backdrop.canvas, x, y, Math.round((right - left) * across), Math.round((bottom - top) * down));
    pen.restore();
  }

  takeWindow(): ImageBitmap {
    return this.window.canvas.transferToImageBitmap();
  }

  read(width: number, height: number): Uint8ClampedArray {
    return this.pen.getImageData(0, 0, width, height).data;
  }

  private trace(points: Float64Array): void {
    this.pen.beginPath();
    for (let i = 0; i < points.length; i += 2) this.pen.lineTo(points[i] ?? 0, points[i + 1] ?? 0);
  }

  private stroke(color: number, width: number, dash: number): void {
    const pen = this.pen;
    pen.strokeStyle = css(color);
    pen.lineWidth = width;
    pen.lineCap = dash === DOTTED ? "round" : "butt";
    pen.setLineDash((DASHES[dash] ?? []).map((length) => length * width));
    pen.stroke();
  }

  line(points: Float64Array, color: number, width: number, dash: number): void {
    this.trace(points);
    this.stroke(color, width, dash);
  }

  polygon(points: Float64Array, color: number): void {
    this.trace(points);
    this.pen.closePath();
    this.pen.fillStyle = css(color);
    this.pen.fill();
    if ((color & 0xff) === 0xff) this.stroke(color, 0.6, 0); // so that neighbours leave no seam
  }

  disc(x: number, y: number, radius: number, color: number): void {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.pen.fillStyle = css(color);
    this.pen.fill();
  }

  text(text: string, x: number, y: number, size: number, bold: boolean, color: number): void {
    this.pen.font = font(size, bold);
    this.pen.fillStyle = css(color);
    this.pen.fillText(`\u2068${text}\u2069`, x, y); // isolated, so that it runs the way that its first word does
  }

  /** `corners` are the top left, top right and bottom left. `pixels` is called only for an image that is new. */
  image(corners: Float64Array, serial: number, blocky: boolean, pixels: () => ImageData): void {
    let image = this.images.get(serial) ?? this.oldImages.get(serial);
    if (!image) {
      const data = pixels();
      const copy = context(data.width, data.height);
      copy.putImageData(data, 0, 0);
      image = copy.canvas;
    }
    this.images.set(serial, image);
    const [x = 0, y = 0, rightX = 0, rightY = 0, downX = 0, downY = 0] = corners;
    this.pen.save();
    this.pen.transform(rightX - x, rightY - y, downX - x, downY - y, x, y);
    this.pen.imageSmoothingEnabled = !blocky;
    this.pen.drawImage(image, 0, 0, 1, 1);
    this.pen.restore();
  }
}
