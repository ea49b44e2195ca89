import { existsSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { gradeCommand } from "../testing/cli.js";
import { gradedClass, reported, startMarking } from "../testing/marking.js";
import { LARGEST_REQUEST } from "./protocol.js";

const ENTRY = {
  kind: "comment",
  student: "ann",
  comment: "c",
  text: "Hello",
  by: "tess",
  at: "",
  id: "1",
  after: [],
};

/** With a `content-length` of its own, the body is never sent. */
function ask(url: string, headers: Record<string, string> = {}, body?: unknown) {
  return new Promise<{ status?: number; body: string }>((resolve, reject) => {
    const asking = request(url, { method: body ? "POST" : "GET", headers }, async (response) =>
      resolve({ status: response.statusCode, body: await text(response) }),
    ).on("error", reject);
    if (headers["content-length"]) asking.flushHeaders();
    else asking.end(JSON.stringify(body));
  });
}

test("a request without the token, or from another origin or host, reads and writes nothing", async () => {
  const course = await gradedClass();
  const { address } = await startMarking(course, "tess");
  const { origin, hostname, port } = new URL(address);
  expect(hostname).toBe("127.0.0.1");
  const strangers: [string, Record<string, string>][] = [
    [`${origin}/`, {}],
    [address.replace(/.\/$/, "!/"), {}],
    [address, { origin: "https://example.com" }],
    [address, { origin: "null" }],
    [address, { origin: "http://127.0.0.1:1" }],
    [address, { host: `example.com:${port}` }],
  ];
  for (const [base, headers] of strangers) {
    for (const route of ["", "changes?assignment=hi", "work?assignment=hi&student=ann"])
      expect(await ask(base + route, headers)).toEqual({
        status: 403,
        body: expect.not.stringMatching(/\bann\b|Greeting/),
      });
    expect((await ask(`${base}entry?assignment=hi`, headers, ENTRY)).status).toBe(403);
  }
  expect(existsSync(join(course, "results/hi/marks"))).toBe(false);

  expect((await ask(`${address}entry?assignment=hi`, { origin }, ENTRY)).status).toBe(200);
  expect((await reported(course)).ann.remarks).toEqual([{ text: "Hello" }]);
});

test("what is too large, malformed or another marker's is refused, and the server goes on", async () => {
  const course = await gradedClass();
  const { address } = await startMarking(course, "tess");
  const post = async (body: unknown, headers = {}, assignment = "hi") =>
    (await ask(`${address}entry?assignment=${assignment}`, headers, body)).status;
  expect(await post(ENTRY, { "content-length": String(LARGEST_REQUEST + 1) })).toBe(413);
  expect(await post(ENTRY, { "transfer-encoding": "chunked" })).toBe(411);
  expect([
    await post("nonsense"),
    await post({ ...ENTRY, by: "uma" }),
    await post(ENTRY, {}, "../x"),
  ]).toEqual([400, 400, 400]);
  expect(existsSync(join(course, "results/hi/marks"))).toBe(false);
  expect((await ask(`${address}work?assignment=hi&student=ann`)).body).toContain("By Ann");
});

test("a folder with no results, and a port that is taken, are named", async () => {
  const course = await gradedClass();
  expect((await gradeCommand(["mark", "class"], course)).stderr).toContain(
    "class holds no results",
  );
  const { port } = new URL((await startMarking(course, "tess")).address);
  const { stderr, exitCode } = await gradeCommand(["mark", "results", "--port", port], course);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(`Port ${port} cannot be used`)]);
  expect(new URL((await startMarking(course, "tess")).address).port).not.toBe(port);
});
