/** All that is random in this assignment, so that a check can choose the results. You do not need to change it. */

/** Returns a whole number from 1 to 6. */
export function rollDie(): number {
  return 1 + Math.floor(Math.random() * 6);
}
