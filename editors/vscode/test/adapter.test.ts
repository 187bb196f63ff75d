// `typein --dap`, driven by the client that VS Code's own adapters are tested with.

import { DebugClient } from "@vscode/debugadapter-testsupport";
import type { DebugProtocol } from "@vscode/debugprotocol";
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type TestContext, test } from "node:test";

/** The folder of the commands under test. */
const COMMANDS = resolve(process.env["TYPEIN_COMMANDS"] ?? "../../target/debug");
const THREAD = { threadId: 1 };

const GAME = `#! model MODEL
10 DIM m(2,2): LET t=0: LET n$="a, b"
20 FOR i=1 TO 3: GOSUB 100: NEXT i
# The next line fails.
30 LET m(i,1)=t
100 LET t=t+i: LET m(2,1)=t: RETURN
`;

class Client extends DebugClient {
  readonly folder = mkdtempSync(join(tmpdir(), "typein dap é"));
  output = "";

  constructor(context: TestContext) {
    super("", "", "typein");
    this.defaultTimeout = 120_000;
    const server = spawn(join(COMMANDS, "typein"), ["--dap"], { stdio: ["pipe", "pipe", "inherit"] });
    const status = new Promise((done) => server.on("exit", done));
    this.connect(server.stdout, server.stdin);
    this.on("output", (event: DebugProtocol.OutputEvent) => (this.output += event.body.output));
    context.after(async () => {
      await this.disconnectRequest();
      assert.equal(await status, 0);
      rmSync(this.folder, { recursive: true });
    });
  }

  write(name: string, text: string): string {
    writeFileSync(join(this.folder, name), text);
    return join(this.folder, name);
  }

  async open(program: string, more: object = {}): Promise<void> {
    await Promise.all([this.waitForEvent("initialized"), this.launch({ program, headless: true, ...more })]);
  }

  /** Sends a request, and gives the reason for the stop that follows and where that is. */
  async stopAfter(command: string, more: object = {}): Promise<string> {
    const [event] = await Promise.all([this.waitForEvent("stopped"), this.send(command, { ...THREAD, ...more })]);
    const places = (await this.frames()).map((frame) => `${frame.source?.name ?? ""}:${String(frame.line)}:${String(frame.column)}`);
    return [(event as DebugProtocol.StoppedEvent).body.reason, ...places].join(" ");
  }

  async frames(): Promise<DebugProtocol.StackFrame[]> {
    return (await this.stackTraceRequest(THREAD)).body.stackFrames;
  }

  async child(variablesReference: number, name: string): Promise<DebugProtocol.Variable> {
    const found = (await this.variablesRequest({ variablesReference })).body.variables.find((it) => it.name === name);
    return found ?? assert.fail(`there is no ${name}`);
  }

  async scope(name: string): Promise<number> {
    const found = (await this.scopesRequest({ frameId: 1 })).body.scopes.find((it) => it.name === name);
    return found?.variablesReference ?? assert.fail(`there is no scope ${name}`);
  }

  async value(expression: string, context = "watch"): Promise<string> {
    return (await this.evaluateRequest({ expression, context })).body.result;
  }
}

for (const model of ["48k", "6128"]) {
  void test(`a listing is debugged both ways on the ${model}`, async (context) => {
    const client = new Client(context);
    const path = client.write("game.bas", GAME.replace("MODEL", model));
    await client.hitBreakpoint({ program: path, headless: true }, { path, line: 6 });
    assert.equal(await client.stopAfter("next"), "step game.bas:6:16 game.bas:3:18");
    assert.equal(await client.stopAfter("stepOut"), "step game.bas:3:29");
    assert.equal(await client.stopAfter("stepBack"), "step game.bas:6:30 game.bas:3:18");

    const breakpoints = [{ line: 6, column: 31, condition: "i=3" }, { line: 4 }, { line: 40 }];
    const set = (await client.setBreakpointsRequest({ source: { path }, breakpoints })).body.breakpoints;
    assert.deepEqual(set.map((it) => [it.verified, it.line]), [[true, 6], [true, 5], [false, undefined]]);
    assert.equal(await client.stopAfter("continue"), "breakpoint game.bas:6:30 game.bas:3:18");

    const variablesReference = await client.scope("Variables");
    assert.equal((await client.child(variablesReference, "n$")).value, '"a, b"');
    const row = await client.child((await client.child(variablesReference, "m()")).variablesReference, "2");
    assert.equal((await client.child(row.variablesReference, "1")).value, "6");
    await client.setVariableRequest({ variablesReference: row.variablesReference, name: "2", value: "t*7" });
    assert.equal(await client.value("m(2,2)"), "42");
    assert.match(await client.value("loops", "repl"), /FOR i=1 TO 3 +\(i = 3\)/);

    assert.equal(await client.stopAfter("continue"), "breakpoint game.bas:5:4");
    assert.equal(await client.stopAfter("continue"), "exception game.bas:5:4");
    assert.match((await client.exceptionInfoRequest(THREAD)).body.exceptionId, /Subscript/);

    const { dataId } = (await client.dataBreakpointInfoRequest({ variablesReference, name: "t" })).body;
    await client.setBreakpointsRequest({ source: { path }, breakpoints: [] });
    await client.setDataBreakpointsRequest({ breakpoints: [{ dataId: dataId ?? "" }] });
    assert.equal(await client.stopAfter("reverseContinue"), "data breakpoint game.bas:6:16 game.bas:3:18");
    assert.match(client.output, /t was changed by 100:1 from 3 to 6/);
  });
}

void test("a logpoint prints without stopping, and a restart builds the listing again", async (context) => {
  const client = new Client(context);
  const listing = (last: string) => `#! dialect sinclair\n10 FOR i=1 TO ${last}\n20 NEXT i\n30 GO TO 30\n`;
  const path = client.write("game.bas", listing("3"));
  await client.open(path);
  const breakpoints = [{ line: 3, condition: "i>1", logMessage: "i is {i}, {SQR (2-i)}." }, { line: 4 }, { line: 2, logMessage: "{i" }];
  const set = (await client.setBreakpointsRequest({ source: { path }, breakpoints })).body.breakpoints;
  assert.deepEqual(set.map((it) => it.verified), [true, true, false]);
  assert.equal(await client.stopAfter("configurationDone"), "breakpoint game.bas:4:4");
  assert.equal(client.output, "i is 2, 0.\ni is 3, <A Invalid argument>.\n");

  client.write("game.bas", listing(""));
  await assert.rejects(client.send("restart", {}), /game\.bas:2/);
  await assert.rejects(client.send("restart", { arguments: { program: "warlock" } }), /new launch/);
  client.write("game.bas", listing("7"));
  assert.equal(await client.stopAfter("restart", { arguments: { program: path, stopOnEntry: true } }), "entry game.bas:2:4");
  assert.equal(await client.stopAfter("continue"), "breakpoint game.bas:4:4");
  assert.equal(await client.value("i"), "8");
});

void test("a step crosses into assembler source", async (context) => {
  const client = new Client(context);
  const path = client.write("code.asm", " org 60000\nstart: ld bc,41\n; One more.\n inc bc\n ret\n");
  await client.open(client.write("game.bas", '#! dialect sinclair\n#! asm code.asm\n10 LOAD ""CODE\n20 LET a=USR @start\n30 PRINT "A=";a\n'));
  await client.setFunctionBreakpointsRequest({ breakpoints: [{ name: "20" }] });
  assert.equal((await client.setBreakpointsRequest({ source: { path }, breakpoints: [{ line: 3 }] })).body.breakpoints[0]?.line, 4);
  assert.equal(await client.stopAfter("configurationDone"), "breakpoint game.bas:4:4");
  assert.equal(await client.stopAfter("stepIn"), "step code.asm:2:1 game.bas:4:4");
  assert.equal(await client.stopAfter("continue"), "breakpoint code.asm:4:1 game.bas:4:4");
  assert.equal((await client.child(await client.scope("Registers"), "BC")).value, "0029");

  const memoryReference = (await client.frames())[0]?.instructionPointerReference ?? "";
  const code: DebugProtocol.DisassembleResponse = await client.send("disassemble", { memoryReference, instructionOffset: -1, instructionCount: 3 });
  assert.deepEqual(code.body?.instructions.map((it) => it.instruction), ["LD BC,$0029", "INC BC", "RET"]);
  const memory: DebugProtocol.ReadMemoryResponse = await client.send("readMemory", { memoryReference, offset: -3, count: 3 });
  assert.deepEqual([...Buffer.from(memory.body?.data ?? "", "base64")], [1, 41, 0]);

  assert.equal(await client.stopAfter("next"), "step code.asm:5:1 game.bas:4:4");
  assert.equal(await client.stopAfter("next"), "step game.bas:5:4");
  await Promise.all([client.waitForEvent("terminated"), client.continueRequest(THREAD)]);
  assert.match(client.output, /A=42/);
});

void test("a tape with no source is listed, and can be paused", async (context) => {
  const client = new Client(context);
  execFileSync(join(COMMANDS, "bastape"), ["build", client.write("loop.bas", "#! dialect locomotive\n10 a=1\n20 GOTO 20\n")], { cwd: client.folder });
  await client.open(join(client.folder, "loop.cdt"), { stopOnEntry: true, model: "664" });
  assert.match(await client.stopAfter("configurationDone"), /^entry /);
  const [frame] = await client.frames();
  const { content } = (await client.sourceRequest({ sourceReference: frame?.source?.sourceReference ?? 0 })).body;
  assert.equal(content.split("\n")[(frame?.line ?? 0) - 1], "10 a=1");
  await client.continueRequest(THREAD);
  assert.match(await client.stopAfter("pause"), /^pause /);
});

void test("a launch that fails says why, and another may follow", async (context) => {
  const client = new Client(context);
  const program = client.write("bad.bas", "#! dialect sinclair\n10 PRNT 1\n");
  await assert.rejects(client.launch({ program, headless: true }), /`PRNT` is not a command/);
  await assert.rejects(client.launchRequest({}), /`program` must be given/);
  await assert.rejects(client.launch({ program, model: "zx81" }), /zx81/);
  await assert.rejects(client.stackTraceRequest(THREAD), /no program/);
  await client.open("warlock");
  await assert.rejects(client.value("1+"));
  await assert.rejects(client.send("fly"), /no request `fly`/);
});
