/** What a page of a class shows. All of it is in the address, so that a reload or a link keeps it. */

export interface View {
  assignment?: string;
  student?: string;
  /** A column's key, after a `-` for descending order. */
  sort?: string;
  find?: string;
  /** The id of the mistake whose students are being read. */
  mistake?: string;
}

export function addressOf(view: View): string {
  const given = Object.entries(view).filter(([, value]) => value);
  return `#${new URLSearchParams(given)}`;
}

export function viewAt(address: string): View {
  return Object.fromEntries(new URLSearchParams(address.slice(1)));
}

export interface Viewing {
  view: View;
  /** Absent until the page's script runs. */
  change?(view: View): void;
}
