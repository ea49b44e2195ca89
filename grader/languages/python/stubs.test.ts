/** A stub keeps the type that it stands in for, and a case has one clock. */

import { expect, test } from "vitest";
import { gradeFiles, tinyAssignment } from "../../testing/work.js";

/** Gives the facts that do not hold, in a whole program and in a call. */
async function untrue(stubs: object, facts: string[], setUp = "") {
  const source = `from datetime import *
import copy, dataclasses, pickle, random, time, uuid
import datetime as module
${setUp}
def f():
${facts.map((fact) => `    if not (${fact}): print(${JSON.stringify(fact)})`).join("\n")}
if __name__ == "__main__":
    f()
`;
  const cases = [{ stubs }, { stubs, call: "f" }];
  const grade = await gradeFiles(tinyAssignment(JSON.stringify({ cases })), {
    "program.py": source,
  });
  return grade.findings;
}

const EVERY_READING = [
  "date.today() == date(2026, 3, 1) and type(date.today()) is date",
  "datetime.now() == datetime.today() == datetime.utcnow() == datetime(2026, 3, 1)",
  "type(datetime.now()) is type(datetime.today() + timedelta(1)) is module.datetime",
  "datetime.now(timezone.utc) == datetime(2026, 3, 1, tzinfo=timezone.utc)",
  "str(datetime.now(tz=timezone(timedelta(hours=-5)))) == '2026-02-28 19:00:00-05:00'",
  "date(2000, 1, 1).today() == datetime.now().date()",
  "isinstance(datetime.now(), date) and issubclass(datetime, date)",
  "repr(date(2026, 3, 1)) == repr(date.today()) == 'datetime.date(2026, 3, 1)'",
  "pickle.loads(pickle.dumps(date.today())) == copy.deepcopy(date.today())",
  "type(Day.today()) is Day and Day.today().month == 3",
  "Entry().made == datetime(2026, 3, 1)",
  "type(time.time()) is float and int(time.time()) == time.time_ns() // 10**9 == 1772323200",
  "time.strftime('%F') == '2026-03-01' and time.localtime().tm_mon == time.gmtime().tm_mon == 3",
  "time.ctime() == time.asctime() == 'Sun Mar  1 00:00:00 2026'",
  "time.gmtime(0).tm_year == 1970",
];
const CLASSES = `class Day(date): pass
@dataclasses.dataclass
class Entry:
    made: datetime = dataclasses.field(default_factory=datetime.now)`;

test.each([
  { "datetime.date.today": ["2026-03-01"] },
  { "date.today": ["2026-03-01"] },
  { "datetime.datetime.now": ["2026-03-01T00:00:00"] },
  { "datetime.now": ["2026-03-01T00:00:00Z"] },
  { "datetime.datetime.today": ["2026-03-01"] },
  { "datetime.datetime.utcnow": ["2026-03-01"] },
  { "time.time": [1772323200] },
])("every reading of the clock follows %j", async (stubs) => {
  expect(await untrue(stubs, EVERY_READING, CLASSES)).toEqual([]);
});

test("a reading with a stub of its own keeps to it", async () => {
  const stubs = { "date.today": ["2026-03-01"], "datetime.now": ["2020-01-01", "2021-01-01"] };
  const facts = [
    "date.today().year == 2026",
    "[datetime.now().year, datetime.today().year] == [2020, 2021]",
  ];
  expect(await untrue(stubs, facts)).toEqual([]);
});

test("a wait for the time to pass ends, and uses up no date", async () => {
  const wait = "def wait():\n    end = time.time() + 1\n    while time.time() < end: pass";
  const stubs = { "date.today": ["2026-03-01", "2026-03-02"] };
  expect(await untrue(stubs, ["wait() or date.today().day == 1"], wait)).toEqual([]);
});

test("other functions keep their types too", async () => {
  const stubs = {
    "random.uniform": [2],
    "random.choice": [[0, 1]],
    "random.sample": [[[0, 1]]],
    "time.localtime": [[2026, 3, 1, 0, 0, 0, 6, 60, 0]],
    "uuid.uuid4": ["12345678-1234-4234-8234-123456789abc"],
  };
  const facts = [
    "repr(random.uniform(1, 3)) == '2.0'",
    "random.choice([(1, 0), (0, 1)]) == (0, 1) and random.choice([[0, 1]]) == [0, 1]",
    "random.sample([(1, 0), (0, 1)], 1) == [(0, 1)]",
    "time.localtime().tm_year == 2026",
    "uuid.uuid4().hex.startswith('12345678')",
    "random.choice.__name__ == 'choice'",
  ];
  expect(await untrue(stubs, facts)).toEqual([]);
});

test("a date that cannot be read is the fixture's fault", async () => {
  expect(await untrue({ "date.today": ["March"] }, ["date.today()"])).toMatchObject([
    { code: "grader-error", message: expect.stringContaining("not ISO text") },
  ]);
});
