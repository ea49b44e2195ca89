import fc from "fast-check";
import { expect, test } from "vitest";
import { valueText } from "../course/write/values.js";
import { quoted } from "../course/yaml/text.js";
import { isLiteral } from "../model/values/expected.js";
import { textValue, type Value } from "../model/values/value.js";
import { yamlValue } from "../testing/observations.js";
import { matches } from "./value.js";

const number = (text: string): Value => ({ kind: "number", text });
const array = (...items: Value[]): Value => ({ kind: "array", items });
const object = (key: string, value: Value): Value => ({
  kind: "object",
  entries: [{ key: textValue(key), value }],
});

test.each<[string, string | Value, boolean, number?]>([
  ["3", "3.0", true],
  ["3", "3.0000000001", true],
  ["10000200001", "10000200008.0", false],
  ["10000200001", "10000200001.0", true],
  ["10000200001", "10000200008.0", true, 10],
  ["10000200001", number("10000200001.5"), false],
  ["10000200001.0", "10000200008", false],
  ["{ a: [10000200001] }", "{ a: [10000200008.0] }", false],
  ["!set [10000200001]", "!set [10000200008.0]", false],
  ["1000000", "1000000.0000001", true],
  ["1000000", "1000000.0001", false],
  ["9007199254740993", "9007199254740992.0", false],
  ["25852016738884976640000", number("2.585201673889e+22"), false],
  ["1.5511210043e+25", "15511210043330985984000000", true],
  ["1", "true", false],
  ["true", "1", false],
  ["3", '"3"', false],
  ["1000000000000", "1000000000001", false],
  ["1000000000000", number("1000000000001"), false],
  ["25852016738884976640000", "25852016738884976640001", false],
  ["25852016738884976640000", number("2.585201673888498e+22"), true],
  [`1${"0".repeat(400)}`, ".inf", false],
  ["0.3", "0.30000000000000004", true],
  ["0.3", "0.3000001", false],
  ["0.3", "0.31", true, 0.01],
  ["0.3", "0.311", false, 0.01],
  ["[0.3]", "[0.305]", true, 0.01],
  [".nan", ".nan", true],
  [".nan", "null", false],
  [".inf", "-.inf", false],
  ["!int 2", "2.0", false],
  ["!float 2", "2", false],
  ["!float 2", number("2"), true],
  ["!int 2", number("2"), true],
  ["null", "!undefined", true],
  ["null", "0", false],
  ["!null", "!undefined", false],
  ["!undefined", "null", true],
  ["[1, 2]", "!tuple [1, 2]", true],
  ["[1, 2]", "!set [1, 2]", false],
  ["[1, 2]", "[2, 1]", false],
  ["!list [1]", "!tuple [1]", false],
  ["!tuple [1]", "[1]", false],
  ["!tuple [1]", array(number("1")), true],
  ["!set [1, 2]", "!set [2, 1]", true],
  ["!set [1, 2]", "[1, 2]", false],
  ["{ a: 1, 2: b }", "{ 2: b, a: 1 }", true],
  ["{ 1: 1 }", '{ "1": 1 }', false],
  ["{ 1: 1 }", object("1", number("1")), true],
  ["{ a: 1 }", "{ a: 1, b: 2 }", false],
  ["{ a: 1 }", "!map { a: 1 }", false],
  ["!map { a: 1 }", "{ a: 1 }", true],
  ["!map { a: 1 }", object("a", number("1")), false],
  ["{ [1, 2]: a }", "{ !tuple [1, 2]: a }", true],
  ["[!any , 2]", "[{}, 2]", true],
  ["!any", { kind: "opaque", shown: "f" }, true],
  ['!regex "a|b"', '"ab"', false],
  ['!regex "\\\\d+"', '"12"', true],
  ['!regex "\\\\d+"', "12", false],
  ["!unordered [1, 1, 2]", "[2, 1, 1]", true],
  ["!unordered [1, 1, 2]", "[2, 2, 1]", false],
  ["!unordered [1, 2]", "!set [2, 1]", true],
  ['!unordered [!any , !regex "a.*", ab]', "[ab, ac, 1]", true],
])("%s accepts %j: %s", (expected, actual, accepted, within) => {
  const value = typeof actual === "string" ? (yamlValue(actual) as Value) : actual;
  expect(matches(yamlValue(expected), value, within)).toBe(accepted);
});

test("every value that is written reads back, and matches itself", () => {
  const single = fc.oneof(
    fc.constantFrom(
      "null",
      "!null ",
      "true",
      "!any ",
      ".nan",
      "!float 2",
      '!regex "a\\\\d"',
      "!chars ab",
    ),
    fc.bigInt().map(String),
    fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
    fc.string({ unit: "binary" }).map(quoted),
  );
  const { text } = fc.letrec<{ text: string }>((tie) => ({
    text: fc.oneof(
      { maxDepth: 3 },
      single,
      fc
        .tuple(
          fc.constantFrom("", "!list", "!tuple", "!set", "!unordered"),
          fc.array(tie("text"), { maxLength: 3 }),
        )
        .map(([tag, items]) => `${tag} [${items.join(", ")}]`),
      fc
        .tuple(fc.constantFrom("", "!map"), single, tie("text"))
        .map(([tag, key, value]) => `${tag} { ${key} : ${value} }`),
    ),
  }));
  const roundTrip = fc.property(text, (written) => {
    const value = yamlValue(written);
    expect(yamlValue(valueText(value))).toEqual(value);
    if (isLiteral(value)) expect(matches(value, value)).toBe(true);
  });
  fc.assert(roundTrip, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 300) });
});
