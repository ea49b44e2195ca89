/** The time that a program sees in a worker. Its sleep moves this clock on, and takes no real time. */

const { now } = Date;
const elapsed = performance.now.bind(performance);
/** How far each of the two is ahead of the real one. The second never goes back. */
const ahead = { date: 0, elapsed: 0 };

export function useOwnClock(): void {
  Date.now = clockTime;
  performance.now = () => elapsed() + ahead.elapsed;
}

export function clockTime(): number {
  return Math.floor(now() + ahead.date);
}

/** With no time, to the real one. */
export function setClock(time?: number): void {
  ahead.date = time === undefined ? 0 : time - now();
}

export function advanceClock(milliseconds: number): void {
  ahead.date += milliseconds;
  ahead.elapsed += milliseconds;
}

export function realSeconds(): number {
  return elapsed() / 1000;
}
