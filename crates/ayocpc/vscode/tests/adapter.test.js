// Run by tests/tests/developer/editor.rs, in a folder that has the sample programs.

const assert = require("node:assert/strict");
const path = require("node:path");
const { test } = require("node:test");
const { DebugClient } = require("@vscode/debugadapter-testsupport");

const threadId = 1;
const at = (file, line) => ({ path: path.resolve(file), line });

async function connect(context) {
  const client = new DebugClient(process.env.AYOCPC, "dap", "ayocpc");
  client.defaultTimeout = 120_000;
  await client.start();
  context.after(() => client.stop());
  return client;
}

async function stoppedAt(context, launch, place) {
  const client = await connect(context);
  await client.hitBreakpoint({ headless: true, ...launch }, place);
  return client;
}

async function send(client, command, args) {
  return (await client.send(command, args)).body;
}

/** Makes a request that moves, and gives the names on the stack afterwards. */
async function move(client, command, reason, place, more = {}) {
  const [trace] = await Promise.all([
    client.assertStoppedLocation(reason, place),
    client.send(command, { threadId, ...more }),
  ]);
  return trace.body.stackFrames.map((frame) => frame.name);
}

async function children(client, { variablesReference }) {
  const { variables } = await send(client, "variables", { variablesReference });
  return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
}

async function scope(client, name) {
  const { scopes } = await send(client, "scopes", { frameId: 1 });
  return scopes.find((it) => it.name === name);
}

async function value(client, expression) {
  return (await send(client, "evaluate", { expression, frameId: 1, context: "repl" })).result;
}

function setLines(client, file, breakpoints) {
  return send(client, "setBreakpoints", { source: { path: path.resolve(file) }, breakpoints });
}

test("assembly in banks", async (context) => {
  const launch = { media: "banked.sna", symbols: ["banked.map"] };
  const client = await stoppedAt(context, launch, at("banked.asm", 53));
  assert.deepEqual(await move(client, "next", "step", at("banked.asm", 54)), [
    "MUSIC.WAIT",
    "AGAIN",
  ]);
  const registers = await scope(client, "Registers");
  assert.equal((await children(client, registers)).HL.value, "&4009 (16393)");
  assert.match((await children(client, await scope(client, "Chips"))).crtc.value, /type 0/);
  await move(client, "stepBack", "step", at("banked.asm", 53));
  await move(client, "stepBack", "step", at("banked.asm", 52), { granularity: "instruction" });

  const rooms = await send(client, "evaluate", { expression: "rooms", frameId: 1 });
  assert.equal(rooms.result, "b5:&4009, which holds 7");
  const { memoryReference } = rooms;
  await send(client, "writeMemory", { memoryReference, offset: 1, data: btoa("!") });
  const read = await send(client, "readMemory", { memoryReference, count: 2 });
  assert.equal(atob(read.data), "\x07!");
  const listed = { memoryReference, offset: -2, instructionOffset: -3, instructionCount: 5 };
  const { instructions } = await send(client, "disassemble", listed);
  assert.deepEqual(
    instructions.map((it) => `${it.line} ${it.instruction}`),
    ["61 LD B,&C8", "62 DJNZ LEVEL.WAIT", "63 LD HL,ROOMS", "64 INC (HL)", "65 RET"],
  );

  await setLines(client, "banked.asm", []);
  await value(client, ">delete");
  const breakpoints = [{ instructionReference: instructions[4].address }];
  await send(client, "setInstructionBreakpoints", { breakpoints });
  await move(client, "continue", "instruction breakpoint", at("banked.asm", 65));
  await send(client, "setInstructionBreakpoints", { breakpoints: [] });
  await send(client, "setFunctionBreakpoints", { breakpoints: [{ name: "count_tick" }] });
  const names = await move(client, "continue", "function breakpoint", at("banked.asm", 34));
  assert.deepEqual(names, ["COUNT_TICK", "TICK", "LEVEL.WAIT, interrupted", "AGAIN"]);
});

test("C", async (context) => {
  const launch = { media: "game.ihx", symbols: "game.cdb", model: 464 };
  const client = await stoppedAt(context, launch, at("game.c", 24));
  const set = await setLines(client, "game.c", [
    { line: 27, condition: "total > 0", hitCondition: "2" },
    { line: 900 },
    { line: 26, condition: "totl" },
  ]);
  assert.deepEqual(
    set.breakpoints.map((it) => it.verified),
    [true, false, false],
  );
  await move(client, "continue", "breakpoint", at("game.c", 27));
  assert.equal(await value(client, "total * 10 + table[3]"), "36");
  assert.deepEqual(await move(client, "stepIn", "step", at("game.c", 15)), ["add", "main"]);
  await move(client, "stepOut", "step", at("game.c", 27));
  await move(client, "reverseContinue", "breakpoint", at("game.c", 27));
  await move(client, "stepBack", "step", at("game.c", 26));
  await setLines(client, "game.c", []);

  const globals = await scope(client, "Globals");
  const { variablesReference } = (await children(client, globals)).hero;
  await send(client, "setVariable", { ...globals, name: "total", value: "-300" });
  const { dataId } = await send(client, "dataBreakpointInfo", { variablesReference, name: "y" });
  await send(client, "setDataBreakpoints", { breakpoints: [{ dataId, accessType: "write" }] });
  await move(client, "continue", "data breakpoint", {});
  assert.equal(await value(client, "hero"), "{x = 0, y = 1, score = 297}");

  await send(client, "setDataBreakpoints", { breakpoints: [] });
  await client.continueRequest({ threadId });
  assert.equal((await move(client, "pause", "pause", {})).at(-1).split(",")[0], "main");
});

test("BASIC, from its first line", async (context) => {
  const client = await connect(context);
  await Promise.all([
    client.configurationSequence(),
    client.launch({ media: "game.bas", headless: true, stopOnEntry: true }),
    client.assertStoppedLocation("entry", at("game.bas", 1)),
  ]);
  await setLines(client, "game.bas", [{ line: 9, condition: "i=2" }]);
  const names = await move(client, "continue", "breakpoint", at("game.bas", 9));
  assert.deepEqual(names, ["line 110", "line 30"]);
  assert.equal(await value(client, "h(i)"), "3");
  await move(client, "stepBack", "step", at("game.bas", 8));
  assert.equal(await value(client, "h(i)"), "0");
  await setLines(client, "game.bas", []);
  await move(client, "stepOut", "step", at("game.bas", 4));
  await move(client, "next", "step", at("game.bas", 3));
  await move(client, "next", "step", at("game.bas", 4));
  await Promise.all([client.waitForEvent("terminated"), client.terminateRequest()]);
});

test("Ayo, from its disc", async (context) => {
  const listing = path.resolve(__dirname, "../../../../disks/ayo.bas");
  const rows = require("node:fs").readFileSync(listing, "utf8").split("\n");
  const line = 1 + rows.findIndex((row) => row.startsWith("1450 "));
  const client = await stoppedAt(context, {}, at(listing, line));
  const houses = (await children(client, await scope(client, "BASIC")))["h%()"];
  assert.equal((await children(client, houses))["(5)"].value, "4");
  assert.match(await value(client, "h()"), /^4, 4, 4/);
});

test("a launch that fails says why", async (context) => {
  const client = await connect(context);
  await assert.rejects(client.launch({ media: "absent.dsk", headless: true }), /absent.dsk/);
  await assert.rejects(client.launchRequest({ model: "465", headless: true }), /the models are/);
});
