// The geometry of the part of an image between four corners.

/** @typedef {{x: number, y: number}} Corner As shares of the image's width and height. */

/**
 * Whether the corners go clockwise around an area, with no dent.
 * @param {Corner[]} corners
 */
export function isConvex(corners) {
  return corners.every((a, index) => {
    const [b, c] = [corners[(index + 1) % 4], corners[(index + 2) % 4]];
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x) > 1e-4;
  });
}

/**
 * The perspective that takes the unit square to the corners, clockwise from the top left.
 * @param {Corner[]} corners
 * @returns {(u: number, v: number) => Corner}
 */
export function perspective([a, b, c, d]) {
  const cross = (/** @type {Corner} */ p, /** @type {Corner} */ q) => p.x * q.y - p.y * q.x;
  const [right, bottom] = [{ x: b.x - c.x, y: b.y - c.y }, { x: d.x - c.x, y: d.y - c.y }];
  // It is zero for a parallelogram.
  const skew = { x: a.x - b.x + c.x - d.x, y: a.y - b.y + c.y - d.y };
  const [g, h] = [cross(skew, bottom), cross(right, skew)].map((area) => area / cross(right, bottom));
  return (u, v) => {
    const [ofB, ofD, depth] = [u * (1 + g), v * (1 + h), 1 + g * u + h * v];
    const ofA = 1 - u - v;
    return { x: (ofA * a.x + ofB * b.x + ofD * d.x) / depth, y: (ofA * a.y + ofB * b.y + ofD * d.y) / depth };
  };
}
