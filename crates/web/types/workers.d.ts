// The globals of an audio worklet, which TypeScript's own libraries lack, and what the build adds to
// the service worker.

declare const sampleRate: number;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(
  name: string,
  processor: new (options: AudioWorkletNodeOptions) => AudioWorkletProcessor,
): void;

declare const BUILD: { hash: string; files: string[] };
