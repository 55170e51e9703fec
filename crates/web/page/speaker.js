// The sound's way out of the page. A browser allows it only from the user's first gesture.

/** How much sound waits in the worklet, to ride out late frames. */
const DELAY_SECONDS = 0.07;
/** Frames follow the page's clock and sound the device's, so the rate is bent this far at most. */
const GREATEST_BEND = 0.005;

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {AudioWorkletNode | undefined} */
  #node;
  #waitingSeconds = DELAY_SECONDS;

  /**
   * Call from every gesture.
   * @returns {Promise<void>}
   */
  async wake() {
    if (this.#context) return this.#context.resume();
    const context = new AudioContext({ latencyHint: "interactive" });
    this.#context = context;
    if (!context.audioWorklet) throw new Error("the page must be served over HTTPS");
    await context.audioWorklet.addModule(new URL("speaker-worklet.js", import.meta.url));
    if (context.state === "closed") return;
    this.#node = new AudioWorkletNode(context, "ayo-cpc-speaker", {
      numberOfInputs: 0,
      outputChannelCount: [2],
      processorOptions: { delay: DELAY_SECONDS },
    });
    this.#node.port.onmessage = ({ data }) => {
      this.#waitingSeconds += (data - this.#waitingSeconds) / 20;
    };
    this.#node.connect(context.destination);
  }

  /** @returns {number | undefined} The rate to make the next samples at, if they can be heard. */
  rate() {
    if (!this.#node || this.#context?.state !== "running") return undefined;
    const shortfall = Math.max(-1, 1 - this.#waitingSeconds / DELAY_SECONDS);
    return this.#context.sampleRate * (1 + shortfall * GREATEST_BEND);
  }

  /**
   * @param {Float32Array} samples Left and right in turn.
   * @returns {void}
   */
  play(samples) {
    if (samples.length > 0) this.#node?.port.postMessage(samples, [samples.buffer]);
  }

  /**
   * @param {boolean} resting
   * @returns {void}
   */
  setResting(resting) {
    void (resting ? this.#context?.suspend() : this.#context?.resume());
  }

  /** @returns {void} */
  close() {
    void this.#context?.close();
    this.#context = this.#node = undefined;
  }
}
