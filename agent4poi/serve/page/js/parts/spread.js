const RINGS = 40;

/** Moves points apart until they lie `gap` from each other. Earlier ones keep their places. */
export function spread(points, gap) {
  const placed = [];
  const isFree = ([x, y]) => placed.every(([u, v]) => Math.hypot(x - u, y - v) >= gap - 0.01);
  for (const [x, y] of points) {
    let spot = [x, y];
    for (let ring = 1; !isFree(spot) && ring <= RINGS; ring++) {
      const around = Array.from({ length: 12 * ring }, (_, step) => {
        const angle = (2 * Math.PI * step) / (12 * ring);
        return [x + (ring * gap * Math.sin(angle)) / 2, y - (ring * gap * Math.cos(angle)) / 2];
      });
      spot = around.find(isFree) ?? spot;
    }
    placed.push(spot);
  }
  return placed;
}
