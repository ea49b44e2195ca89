/** Points are reported to two decimal places. */
export function round(points: number): number {
  return Math.round(points * 100 + 1e-7) / 100;
}
