/** A CSV file as a spreadsheet saved it. Changing a cell leaves every other byte as it was. */
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { messageOf, UserError } from "../model/errors.js";
import { decodeBytes, encodeAs } from "./decode.js";

export interface SheetRow {
  /** As the spreadsheet numbers it. */
  number: number;
  cells: string[];
  quoted: boolean[];
  raw: string;
}

const DELIMITERS = [",", ";", "\t", "|"];

export class Sheet {
  readonly path: string;
  private readonly delimiter: string;
  readonly header: SheetRow;
  readonly columns: string[];
  /** The rows below the header, without the empty ones. */
  readonly body: SheetRow[];
  /** The rows above the header: titles, or what sorting the whole sheet has put there. */
  readonly above: SheetRow[];
  private readonly rows: SheetRow[];
  private readonly original: Uint8Array;
  private usesDecimalComma?: boolean;
  /** Whether a cell has been set or a row added. */
  isChanged = false;

  /**
   * The separator is the one with which `findHeader` finds the header. `expected` describes that
   * row, for the error.
   */
  constructor(
    path: string,
    bytes: Uint8Array,
    findHeader: (rows: string[][]) => number,
    expected: string,
  ) {
    if (bytes[0] === 0x50 && bytes[1] === 0x4b)
      throw new UserError(`${path} is a workbook. Save it as CSV.`);
    const text = decodeBytes(bytes);
    if (text.trim() === "") throw new UserError(`${path} is empty.`);
    const { delimiter, rows, header } = readTable(path, text, findHeader, expected);
    this.path = path;
    this.original = bytes;
    this.delimiter = delimiter;
    this.rows = rows;
    this.header = header;
    this.columns = header.cells.map(plainHeader);
    const headerText = this.columns.join();
    // A sheet that was pasted together from several repeats its header.
    const isData = ({ cells }: SheetRow): boolean =>
      cells.some((cell) => cell.trim() !== "") && cells.map(plainHeader).join() !== headerText;
    this.above = rows.slice(0, header.number - 1).filter(isData);
    this.body = rows.slice(header.number).filter(isData);
  }

  /** That of its longest row. */
  get width(): number {
    return this.rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  }

  /**
   * Writes a number as the sheet's own are written. With none to go by, semicolons imply a decimal
   * comma.
   */
  formatNumber(value: number): string {
    this.usesDecimalComma ??=
      this.body
        .flatMap(({ cells }) => cells)
        .find((cell) => /^\s*\d+[.,]\d{1,2}\s*$/.test(cell))
        ?.includes(",") ?? this.delimiter === ";";
    return this.usesDecimalComma ? String(value).replace(".", ",") : String(value);
  }

  set(row: SheetRow, column: number, text: string): void {
    while (row.cells.length < column) row.cells.push("");
    row.cells[column] = text;
    if (row === this.header) this.columns.splice(0, Infinity, ...row.cells.map(plainHeader));
    row.raw = this.line(row.cells, row.quoted) + lineBreakOf(row.raw);
    this.isChanged = true;
  }

  append(cells: string[]): SheetRow {
    const lineBreak = lineBreakOf(this.header.raw) || "\n";
    const last = this.rows.at(-1) as SheetRow;
    if (lineBreakOf(last.raw) === "") last.raw += lineBreak;
    const row = {
      number: last.number + 1,
      cells,
      quoted: [],
      raw: this.line(cells, []) + lineBreak,
    };
    this.rows.push(row);
    this.body.push(row);
    this.isChanged = true;
    return row;
  }

  toBytes(): Uint8Array {
    return encodeAs(this.original, this.rows.map(({ raw }) => raw).join(""));
  }

  /** The sheet with only these columns. */
  narrowedTo(columns: number[]): Uint8Array {
    const narrow = ({ cells, quoted, raw }: SheetRow): string =>
      this.line(
        columns.map((index) => cells[index] ?? ""),
        columns.map((index) => quoted[index] ?? false),
      ) + lineBreakOf(raw);
    const kept = this.rows.filter(({ cells }) => columns.some((index) => cells[index]?.trim()));
    return encodeAs(this.original, kept.map(narrow).join(""));
  }

  private line(cells: string[], quoted: boolean[]): string {
    return stringify([cells], {
      delimiter: this.delimiter,
      eof: false,
      quoted_match: /[\r\n]/,
      cast: { string: (value, { index }) => ({ value, quoted_string: quoted[index] }) },
    });
  }
}

/** Reads 17.5, 17,5 and 1.75E+01 alike. 1,234 is refused, since it could be either. */
export function parseNumber(cell: string): number | undefined {
  const text = cell
    .trim()
    .replace(/^'/, "")
    .replace(/[０-９．，]/g, (wide) => wide.normalize("NFKC"));
  const isNumber = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(text);
  if (!isNumber || /^[1-9]\d*[.,]\d{3}$/.test(text)) return undefined;
  const value = Number(text.replace(",", "."));
  // A spreadsheet's own arithmetic leaves such as 14.999999999999998.
  const rounded = Math.round(value * 100) / 100;
  return Math.abs(value - rounded) < 1e-9 ? rounded : undefined;
}

/** With ordinary spaces and brackets for their no-break and full-width forms. */
export function plainHeader(cell: string): string {
  return cell.normalize("NFKC").trim();
}

function lineBreakOf(raw: string): string {
  return /\r\n$|[\r\n]$/.exec(raw)?.[0] ?? "";
}

/** A library's guess at the separator is misled by a title above the header, and by decimal commas. */
function readTable(
  path: string,
  text: string,
  findHeader: (rows: string[][]) => number,
  expected: string,
): { delimiter: string; rows: SheetRow[]; header: SheetRow } {
  let problem = `there is no header row with ${expected}.`;
  for (const delimiter of DELIMITERS) {
    try {
      const rows = parseRows(Buffer.from(text), delimiter);
      const header = rows[findHeader(rows.map(({ cells }) => cells.map(plainHeader)))];
      if (header) return { delimiter, rows, header };
    } catch (error) {
      if (delimiter === ",") problem = `this is not valid CSV. ${messageOf(error)}`;
    }
  }
  throw new UserError(`${path}: ${problem}`);
}

function parseRows(bytes: Buffer, delimiter: string): SheetRow[] {
  const rows: SheetRow[] = [];
  let [start, quoted] = [0, [] as boolean[]];
  parse(bytes, {
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    cast(cell, { quoting }) {
      quoted.push(quoting);
      return cell;
    },
    on_record(cells: string[], { bytes: end }) {
      rows.push({
        number: rows.length + 1,
        cells,
        quoted,
        raw: bytes.toString("utf8", start, end),
      });
      [start, quoted] = [end, []];
      return null;
    },
  });
  return rows;
}
