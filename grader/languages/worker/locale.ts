/** On a terminal a program runs in UTC and in American English, whatever its author's settings. */

import { clockTime } from "./clock.js";

type Method = (this: unknown, ...args: unknown[]) => unknown;

const LOCALE = "en-US";
const FIELDS = ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds", "Milliseconds"];
/** Text that names its zone, or is a bare ISO date. */
const HAS_ZONE =
  /^\d{4}(-\d\d){0,2}$|(?<![a-y])(Z|UTC?|GMT|[ECMP][SD]T)\b|:\d\d(\.\d+)? ?[+-]\d\d/i;

export function useTerminalsLocale(): void {
  useUtc();
  const dated = ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"];
  for (const name of dated) giveDefaults(Date.prototype, name, 0, { timeZone: "UTC" });
  for (const { prototype } of [Number, BigInt]) giveDefaults(prototype, "toLocaleString", 0);
  for (const name of ["toLocaleLowerCase", "toLocaleUpperCase"])
    giveDefaults(String.prototype, name, 0);
  giveDefaults(String.prototype, "localeCompare", 1);
  for (const name of Object.getOwnPropertyNames(Intl).filter((each) => /^[A-Z]/.test(each)))
    giveDefaults(Intl, name, 0, name === "DateTimeFormat" ? { timeZone: "UTC" } : undefined);
}

/** For a function that takes a locale at this position, and options after it. */
function giveDefaults(owner: object, name: string, position: number, options?: object): void {
  const filled = (given: unknown[]): unknown[] => [
    ...Array.from({ length: position }, (_, index) => given[index]),
    given[position] ?? LOCALE,
    { ...options, ...(given[position + 1] as object) },
  ];
  const withDefaults = new Proxy(Reflect.get(owner, name) as Method, {
    apply: (real, self, given) => Reflect.apply(real, self, filled(given)),
    construct: (real, given) => Reflect.construct(real, filled(given)),
  });
  Reflect.set(owner, name, withDefaults);
}

function useUtc(): void {
  const Real = Date;
  const { parse, prototype } = Real;
  const { getTimezoneOffset } = prototype;
  for (const field of FIELDS)
    for (const verb of field === "Day" ? ["get"] : ["get", "set"])
      Reflect.set(prototype, verb + field, Reflect.get(prototype, `${verb}UTC${field}`));
  prototype.getTimezoneOffset = () => 0;
  const zone = "$5 GMT+0000 (Coordinated Universal Time)";
  const forms = {
    toDateString: "$1 $3 $2 $4",
    toTimeString: zone,
    toString: `$1 $3 $2 $4 ${zone}`,
  };
  for (const [name, form] of Object.entries(forms))
    Reflect.set(prototype, name, function (this: Date): string {
      return this.toUTCString().replace(/^(\w+), (\d+) (\w+) (\S+) (\S+) GMT$/, form);
    });

  Real.parse = (text) => {
    const local = parse(text);
    return HAS_ZONE.test(text) ? local : local - getTimezoneOffset.call(new Real(local)) * 60_000;
  };
  const instantOf = (given: unknown[]): unknown => {
    if (given.length > 1) return Reflect.apply(Real.UTC, Real, given);
    if (given.length === 0) return clockTime();
    return typeof given[0] === "string" ? Real.parse(given[0]) : given[0];
  };
  globalThis.Date = new Proxy(Real, {
    construct: (_, given, target) => Reflect.construct(Real, [instantOf(given)], target),
    apply: () => String(new Real(clockTime())),
  });
  prototype.constructor = globalThis.Date;
}
