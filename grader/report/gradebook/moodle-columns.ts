/** Moodle translates its headers. A column is known by its header if possible, or by its cells. */

import { UserError } from "../../model/errors.js";
import { unique } from "../../support/collections.js";
import { parseNumber, type Sheet, type SheetRow } from "../../support/sheet.js";

/** "Participant 1234", in whatever language. */
const PARTICIPANT = /^([^\d@]+)(\d+)$/;

const HEADERS = {
  identifier: /^(identifier|id|kennung|identifiant|identificador|identificativo|identificatie)$/i,
  name: /^(full.?name|vollständiger name|nom complet|nombre completo|nome completo|volledige naam)$/i,
  group:
    /^(group|team|gruppe|groupe|grupo|gruppo|groep|grupa|grupp|ryhmä|skupina|группа|グループ|小组)$/i,
  grade:
    /^(grade|bewertung|note|calificación|nota|valutazione|cijfer|betyg|ocena|оценка|評点|成绩)$/i,
  status: /^(status|statut|estado|estatus|stato)$/i,
  submitted:
    /^(last modified \(submission\)|zuletzt geändert \(abgabe\)|dernière modification \((travail remis|remise)\)|última modificación \((entrega|envío)\)|última modificação \(envio\))$/i,
  due: /^(due date|fälligkeitsdatum|date limite|fecha de entrega)$/i,
  comments:
    /^(feedback comments|feedback als kommentar|feedback par commentaires|comentarios de retroalimentación|comentários de feedback)$/i,
  changeable:
    /^(grade can be changed|bewertung kann geändert werden|la note peut être modifiée|la calificación puede cambiarse|a nota pode ser alterada\.?|оценка может быть изменена)$/i,
  scale: /^(scale|skala|barème|escala)$/i,
  maximum: /^(maximum.?grade|bestwertung|note maximale|calificación máxima|nota máxima)$/i,
};

export type Heading = keyof typeof HEADERS;

const YES = /^(yes|ja|oui|s[ií]|sim|tak|ano|kyllä|igen|evet|да|так|ναι|はい|是|예)$/i;
const NO = /^(no|nein|non|não|nee|nej|nei|nie|ne|ei|nem|hayır|нет|ні|όχι|いいえ|否|아니오)$/i;

export function participantIn(cell = ""): string | undefined {
  return PARTICIPANT.exec(cell.trim())?.[2];
}

export function findHeader(rows: string[][]): number {
  const isFull = (cells: string[]): boolean => cells.filter((cell) => cell !== "").length > 2;
  const firstWith = (test: (cell: string) => unknown): number =>
    rows.findIndex((cells) => isFull(cells) && cells.some(test));
  const named = firstWith((cell) => /^identifier$/i.test(cell));
  const first = firstWith(participantIn);
  return named >= 0 ? named : rows.slice(0, Math.max(first, 0)).findLastIndex(isFull);
}

export function columnHeaded(sheet: Sheet, what: Heading): number | undefined {
  const found = sheet.columns.flatMap((name, index) => (HEADERS[what].test(name) ? index : []));
  return found.length === 1 ? found[0] : undefined;
}

/** The column in which every row has the same word and a number of its own. */
export function identifierColumn(sheet: Sheet): number {
  const fits = (index: number): boolean => {
    const cells = sheet.body.map((row) => PARTICIPANT.exec(row.cells[index]?.trim() ?? ""));
    const words = unique(cells.flatMap((cell) => cell?.[1]?.toLowerCase() ?? []));
    return words.length === 1 && cells.filter(Boolean).length * 2 > cells.length;
  };
  const fitting = indexesOf(sheet).filter(
    (index) => fits(index) && index !== columnHeaded(sheet, "group"),
  );
  const headed = columnHeaded(sheet, "identifier");
  if (headed !== undefined && (fitting.includes(headed) || sheet.body.length === 0)) return headed;
  if (fitting[0] === 0 || (fitting[0] !== undefined && fitting.length === 1)) return fitting[0];
  throw new UserError(
    `${sheet.path}: it is not clear which column holds the participants' numbers. Put it first, as Moodle does.`,
  );
}

/** The maximum is the same number in every row. */
export function maximumColumn(sheet: Sheet, students: SheetRow[]): number | undefined {
  const isConstant = (index: number): boolean => {
    const values = unique(students.map(({ cells }) => parseNumber(cells[index] ?? "")));
    return values.length === 1 && values[0] !== undefined;
  };
  return columnHeaded(sheet, "maximum") ?? indexesOf(sheet).findLast(isConstant);
}

/** Where "Grade can be changed" says no. Under another heading, it is the column of yes and no. */
export function lockedRows(sheet: Sheet, students: SheetRow[]): SheetRow[] {
  const says = (words: RegExp, { cells }: SheetRow, index = -1): boolean =>
    words.test(cells[index]?.trim() ?? "");
  const column =
    columnHeaded(sheet, "changeable") ??
    indexesOf(sheet).find((index) =>
      students.every((row) => says(YES, row, index) || says(NO, row, index)),
    );
  return students.filter((row) => says(NO, row, column));
}

export function indexesOf({ columns }: Sheet): number[] {
  return [...columns.keys()];
}
