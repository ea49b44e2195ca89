let isDebugging = false;

/** For `GRADE_DEBUG`, which only an entry that has an environment can read. */
export function turnOnDebugging(): void {
  isDebugging = true;
}

/** For an error of ours that is survived, and would otherwise leave no stack to go by. */
export function showIfDebugging(error: unknown): void {
  if (isDebugging) console.error(error);
}
