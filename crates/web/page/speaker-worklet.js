// Runs on the audio thread, and plays the frames of sound that the page sends it.

/** With this many times the wanted delay in hand, the oldest sound is dropped. */
const LONGEST_QUEUE = 3;
/** When the sound runs out, the last level fades by this much a sample, which avoids a click. */
const FADE = 0.995;

class SpeakerProcessor extends AudioWorkletProcessor {
  /** @type {Float32Array[]} Each has left and right in turn. */
  #queue = [];
  #position = 0;
  #waitingSamples = 0;
  /** After running out it waits for a full queue, so as not to run out again at once. */
  #isPlaying = false;
  #left = 0;
  #right = 0;

  /** @param {AudioWorkletNodeOptions} options */
  constructor(options) {
    super();
    const wanted = options.processorOptions.delay * sampleRate;
    this.port.onmessage = ({ data }) => {
      this.#queue.push(data);
      this.#waitingSamples += data.length / 2;
      if (this.#waitingSamples > wanted * LONGEST_QUEUE) {
        while (this.#waitingSamples > wanted && this.#queue.length > 1) this.#finishFrame();
      }
      this.#isPlaying ||= this.#waitingSamples >= wanted;
      if (this.#isPlaying) this.port.postMessage(this.#waitingSamples / sampleRate);
    };
  }

  /** @returns {void} */
  #finishFrame() {
    this.#waitingSamples -= ((this.#queue.shift()?.length ?? 0) - this.#position) / 2;
    this.#position = 0;
  }

  /**
   * @param {Float32Array[][]} _inputs
   * @param {Float32Array[][]} outputs
   * @returns {boolean}
   */
  process(_inputs, [[left, right]]) {
    for (let index = 0; index < left.length; index++) {
      this.#isPlaying &&= this.#queue.length > 0;
      if (this.#isPlaying) {
        const frame = this.#queue[0];
        this.#left = frame[this.#position++];
        this.#right = frame[this.#position++];
        this.#waitingSamples--;
        if (this.#position === frame.length) this.#finishFrame();
      } else {
        this.#left *= FADE;
        this.#right *= FADE;
      }
      left[index] = this.#left;
      right[index] = this.#right;
    }
    return true;
  }
}

registerProcessor("ayo-cpc-speaker", SpeakerProcessor);
