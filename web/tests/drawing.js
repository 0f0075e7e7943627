// Draws the images that the tests and the benchmark read, on a browser's canvas.

/** In pixels: a tile, the space between two, and the margin round the board. */
export const [TILE, GAP, MARGIN] = [100, 6, 60];

/** It runs in the browser. */
function paint({ board, isPicture, hasSky, photo, sizes: [tile, gap, margin] }) {
  const contextOf = (width, height) => Object.assign(document.createElement("canvas"), { width, height }).getContext("2d", { willReadFrequently: true });
  const rows = board.split("/").map((row) => row.split(" "));
  const [columns, pitch] = [rows[0].length, tile + gap];
  const whole = contextOf(columns * tile, rows.length * tile);
  const pixels = whole.createImageData(whole.canvas.width, whole.canvas.height);
  for (let index = 0; index < pixels.data.length / 4; index++) {
    const [x, y] = [index % pixels.width, Math.floor(index / pixels.width)];
    const wave = (k) => 128 + 45 * Math.sin(x / (17 + 9 * k) + y / (53 - 11 * k) + k) + 45 * Math.sin(y / (13 + 8 * k) - x / (71 - 13 * k)) + 30 * Math.sin((x * y) / (2900 + 700 * k));
    pixels.data.set(hasSky && x < 2 * tile && y < tile ? [110, 170, 240, 255] : [wave(0), wave(1), wave(2), 255], 4 * index);
  }
  whole.putImageData(pixels, 0, 0);
  if (isPicture === "whole") return whole.canvas.toDataURL();

  const flat = contextOf(columns * pitch - gap + 2 * margin, rows.length * pitch - gap + 2 * margin);
  Object.assign(flat, { fillStyle: "#eee8dc", font: `bold ${tile / 2}px sans-serif`, textAlign: "center", textBaseline: "middle" }).fillRect(0, 0, 9999, 9999);
  for (const [cell, label] of rows.flat().entries()) {
    const [x, y, home] = [margin + (cell % columns) * pitch, margin + Math.floor(cell / columns) * pitch, label - 1];
    if (label === "0") continue;
    if (isPicture) {
      flat.drawImage(whole.canvas, (home % columns) * tile, Math.floor(home / columns) * tile, tile, tile, x, y, tile, tile);
    } else {
      Object.assign(flat, { fillStyle: "#1e468c" }).fillRect(x, y, tile, tile);
      Object.assign(flat, { fillStyle: "#fff" }).fillText(label, x + tile / 2, y + tile / 2);
    }
  }
  if (!photo) return flat.canvas.toDataURL();

  const [[width, height], scene] = [photo, contextOf(...photo)];
  const grain = scene.createImageData(width, height);
  Object.assign(scene, { fillStyle: "#5a4632" }).fillRect(0, 0, width, height);
  const scale = (0.7 * height) / flat.canvas.height;
  scene.setTransform(scale, 0.12 * scale, -0.05 * scale, scale, 0.25 * width, 0.1 * height);
  scene.drawImage(flat.canvas, 0, 0);
  // A camera's noise makes the file as large, and as slow to decode, as a real one.
  const clean = scene.getImageData(0, 0, width, height).data;
  for (let index = 0, seed = 1; index < clean.length; index++) {
    seed = (Math.imul(seed, 1664525) + 1013904223) | 0;
    grain.data[index] = index % 4 === 3 ? 255 : clean[index] + (seed >> 28);
  }
  scene.putImageData(grain, 0, 0);
  return scene.canvas.toDataURL("image/jpeg", 0.9);
}

/**
 * The file of a screenshot of `board`, in which 0 is the empty cell.
 * @param {import("playwright-core").Page} page
 * @param {string} board
 * @param {{isPicture?: boolean | "whole", hasSky?: boolean, photo?: number[]}} [style] With `isPicture` each number is a piece's home, from 1.
 *   `hasSky` makes the first two pieces alike. `photo` is the width and height of a slanted JPEG.
 */
export async function draw(page, board, style = {}) {
  const address = await page.evaluate(paint, { board, ...style, sizes: [TILE, GAP, MARGIN] });
  return Buffer.from(address.split(",")[1], "base64");
}
