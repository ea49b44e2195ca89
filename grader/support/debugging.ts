/** For an error of ours that is survived, and would otherwise leave no stack to go by. */
export function showIfDebugging(error: unknown): void {
  // A browser has no `process`.
  if (globalThis.process?.env.GRADE_DEBUG) console.error(error);
}
