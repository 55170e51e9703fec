// Keys, fingers, gamepads, sound, pace and the picture.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  closeBrowser,
  downloaded,
  drop,
  eventually,
  openTab,
  PHONE,
  press,
  ready,
  runListing,
  says,
  screenText,
  shows,
  visit,
} from "./harness.js";

after(closeBrowser);

const ECHO = '10 PRINT "Go"\n20 a$=INKEY$:IF a$<>"" THEN PRINT a$;\n30 GOTO 20';
const JOYSTICK = '10 LOCATE 1,1:PRINT "Joy";JOY(0);"  ":GOTO 10';
const counter = async (page) => Number((await shows(page, /Count (\d+)/))[1]);
// It prints early in a frame, so that no frame ends on a half-drawn digit.
const COUNTER = '10 CLS:PRINT "Count"\n20 n%=n%+1:LOCATE 6,1:FRAME:PRINT n%;:GOTO 20';
const MOVED = /Player 1 sows house 3/;

test("a move of Ayo by key", async (t) => {
  const { page } = await visit(t);
  assert.match(await screenText(page), /START GAME/);
  await ready(page);
  await page.keyboard.press("3");
  await shows(page, MOVED);
});

test("a move of Ayo by touch, with all in view either way up", async (t) => {
  const { page } = await visit(t, PHONE);
  await page.getByRole("button", { name: "3", exact: true }).tap();
  await shows(page, MOVED);
  for (const viewport of [PHONE.viewport, { width: 780, height: 360 }]) {
    await page.setViewportSize(viewport);
    for (const part of [".picture", ".keys", ".toolbar"]) {
      const { x, y, width, height } = await page.locator(part).boundingBox();
      assert.ok(
        x >= 0 && x + width <= viewport.width && y >= 0 && y + height <= viewport.height,
        part,
      );
    }
  }
});

test("the bell is in the audio output, at its pitch", async (t) => {
  const script = () => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (target) {
      if (target instanceof AudioDestinationNode) {
        // The bell rings on all three channels, in any phases, and in a mono mix they can cancel
        // its fundamental. On the left alone, channel A outweighs B.
        const sides = connect.call(this, new ChannelSplitterNode(this.context));
        const ear = new AnalyserNode(this.context, { fftSize: 32768, smoothingTimeConstant: 0 });
        window.ear = connect.call(sides, ear, 0);
      }
      return connect.call(this, target);
    };
  };
  // Ayo has a bell of its own, so it is never started.
  const listing = '10 PRINT "Quiet"\n20 WHILE INKEY$="":WEND:PRINT CHR$(7);:GOTO 20';
  const { page } = await visit(t, { script, address: "?file=a.bas", routes: { "a.bas": listing } });
  await shows(page, /Quiet/);
  await page.locator(".stage").click();
  await page.waitForFunction(() => window.ear);
  const loudest = () => {
    const levels = new Float32Array(ear.frequencyBinCount);
    ear.getFloatFrequencyData(levels);
    const level = Math.max(...levels);
    return level > -50 && (levels.indexOf(level) * ear.context.sampleRate) / ear.fftSize;
  };
  const pitch = await eventually(async () => {
    await page.keyboard.press("b");
    return page.evaluate(loudest);
  });
  // The bell's period is 90, of a clock of 62,500 Hz.
  assert.ok(Math.abs(pitch - 62_500 / 90) < 15, `${pitch} Hz`);
});

test("50.08 frames a second on any display, and none in a hidden tab", async (t) => {
  // The test turns the clock and the display itself.
  const script = () => {
    let [now, waiting] = [0, undefined];
    performance.now = () => now;
    window.requestAnimationFrame = (callback) => (waiting = callback);
    window.cancelAnimationFrame = () => (waiting = undefined);
    window.framesIn = async (seconds, hertz) => {
      const { emulator } = await document.querySelector("ayo-cpc").player();
      let frames = 0;
      emulator.tick = (...given) =>
        ++frames && Object.getPrototypeOf(emulator).tick.apply(emulator, given);
      for (let refresh = 0; refresh < seconds * hertz; refresh++) {
        now += 1000 / hertz;
        const callback = waiting;
        waiting = undefined;
        callback?.();
      }
      return frames;
    };
    window.hide = (value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
  };
  const { page } = await visit(t, {
    script,
    address: "?file=a.bas",
    routes: { "a.bas": "10 GOTO 10" },
  });
  await eventually(() => page.evaluate(() => document.querySelector("#text").value));
  await page.evaluate(() => framesIn(2, 60));
  for (const hertz of [30, 60, 144]) {
    const frames = await page.evaluate((hertz) => framesIn(50, hertz), hertz);
    assert.ok(Math.abs(frames - 2504) <= 1, `${frames} at ${hertz} Hz`);
  }
  assert.equal(await page.evaluate(() => hide(true) ?? framesIn(5, 60)), 0);
  assert.ok(Math.abs((await page.evaluate(() => hide(false) ?? framesIn(1, 60))) - 50) <= 1);
});

test("keys go by character on any layout, or by position", async (t) => {
  const { page } = await visit(t);
  await runListing(page, ECHO);
  await shows(page, /Go/);
  const strike = async (...keys) => {
    for (const key of keys) await page.dispatchEvent(".stage", "keydown", key);
    for (const key of keys.reverse()) await page.dispatchEvent(".stage", "keyup", key);
  };
  // A French keyboard.
  await strike({ code: "KeyQ", key: "a" });
  await strike({ code: "Digit3", key: '"' });
  await strike({ code: "ShiftLeft", key: "Shift" }, { code: "Digit3", key: "3" });
  await strike({ code: "AltRight", key: "AltGraph" }, { code: "Digit0", key: "@" });
  await strike({ code: "BracketLeft", key: "Dead" });
  await strike({ code: "Space", key: "^" });
  await shows(page, /a"3@[↑^]/);
  await openTab(page, "Machine");
  await page.getByLabel("Keys by position").check();
  await strike({ code: "KeyQ", key: "a" });
  await strike({ code: "Digit3", key: '"' });
  await shows(page, /[↑^]q3/);
});

test("pasted text is typed", async (t) => {
  const { page } = await visit(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await runListing(page, '10 PRINT "Go"');
  await shows(page, /Go\nReady/);
  await page.evaluate(() => navigator.clipboard.writeText("PRINT 6*7\n"));
  await page.keyboard.press("Control+v");
  await shows(page, / 42\n/);
});

test("the touch keyboard latches Shift, and the stick and fire work together", async (t) => {
  const { page, context } = await visit(t, PHONE);
  await drop(page, { "echo.bas": ECHO });
  await shows(page, /Go/);
  await page.getByRole("button", { name: "CPC keyboard" }).tap();
  for (const key of ["Shift", "A", "B", "Shift", "Digit2"])
    await page.locator(`[data-key=${key}]`).first().tap();
  await shows(page, /Ab"/);

  await drop(page, { "joy.bas": JOYSTICK });
  await shows(page, /Joy 0/);
  const stick = await page.locator(".stick").boundingBox();
  const fire = await page.getByRole("button", { name: "Fire", exact: true }).boundingBox();
  const touchPoints = [
    { id: 0, x: stick.x + stick.width * 0.8, y: stick.y + stick.height * 0.2 },
    { id: 1, x: fire.x + fire.width / 2, y: fire.y + fire.height / 2 },
  ];
  const fingers = await context.newCDPSession(page);
  await fingers.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await shows(page, /Joy 25/);
  await fingers.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await shows(page, /Joy 0/);
});

test("a gamepad is the joystick until it is unplugged", async (t) => {
  const { page } = await visit(t);
  await runListing(page, JOYSTICK);
  await page.evaluate(() => {
    navigator.getGamepads = () => [
      null,
      { index: 1, id: "Pad (1234)", axes: [-1, 0], buttons: [{ value: 1 }] },
    ];
  });
  await says(page, "Pad is joystick 0");
  await shows(page, /Joy 20/);
  await page.evaluate(() => {
    navigator.getGamepads = () => [];
  });
  await shows(page, /Joy 0/);
});

test("rewind goes back, and so does a state, after a reload too", async (t) => {
  const { page } = await visit(t);
  await runListing(page, COUNTER);
  await eventually(async () => (await counter(page)) > 60);
  await press(page, "Pause");
  const saved = await counter(page);
  await press(page, "Save state");
  await page.getByRole("button", { name: "Rewind (hold)" }).hover();
  await page.mouse.down();
  await eventually(
    async () => Number((await screenText(page)).match(/Count (\d+)/)?.[1] ?? 0) < saved - 20,
  );
  await page.mouse.up();
  await page.reload();
  await ready(page);
  await openTab(page, "Listing");
  await press(page, "Run");
  await press(page, "Pause");
  await press(page, "Load state");
  assert.ok(Math.abs((await counter(page)) - saved) <= 2);
});

test("a screenshot, full screen and the CRT look", async (t) => {
  const { page } = await visit(t);
  const { name, bytes } = await downloaded(page, () => press(page, "Screenshot"));
  assert.deepEqual(
    [name, bytes.readUInt32BE(16), bytes.readUInt32BE(20)],
    ["cpc-0001.png", 768, 544],
  );
  await press(page, "Pause");
  await press(page, "Full screen");
  await page.waitForFunction(() => document.fullscreenElement);
  await press(page, "Full screen");
  await page.waitForFunction(() => !document.fullscreenElement);
  await openTab(page, "Machine");
  const plain = await page.locator(".picture").screenshot();
  await page.getByLabel("CRT look").check();
  assert.ok(
    await page.locator(".picture canvas").evaluate((canvas) => !!canvas.getContext("webgl2")),
  );
  // A blank picture would pack into far less.
  assert.ok((await page.locator(".picture").screenshot()).length > plain.length);
});
