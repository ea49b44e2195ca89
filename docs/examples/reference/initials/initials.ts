/** Gives the first letter of each word of a name. */
export function initials(name: string): string {
  const words = name.split(/[ -]/).filter((word) => word !== "");
  return words.map((word) => `${word.charAt(0).toUpperCase()}.`).join("");
}
