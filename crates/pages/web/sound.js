// Short sounds, made on the spot.

/** @import { EventKind } from "./messages.js" */

/**
 * The notes of each sound, in hertz.
 * @type {Record<EventKind | "count" | "go", number[]>}
 */
const TUNES = {
  count: [440],
  go: [880, 880],
  caught: [300, 220, 150],
  out: [220, 165, 110, 80],
  finish: [523, 659, 784, 1047],
  lap: [659, 784, 1047],
  key: [988, 1319],
  decoy: [392, 330],
  lead: [784, 988],
};
const NOTE_SECONDS = 0.08;
const VOLUME = 0.06;

/** @type {AudioContext | undefined} */
let audio;

/**
 * Browsers let a page make sound only from a click or a key, so call this from one.
 * @param {boolean} on
 */
export function setSound(on) {
  if (on) audio ??= new AudioContext();
  void (on ? audio?.resume() : audio?.suspend());
}

/** @param {keyof typeof TUNES} tune */
export function playSound(tune) {
  if (audio?.state !== "running") return;
  for (const [nth, pitch] of TUNES[tune].entries()) {
    const begins = audio.currentTime + nth * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { type: "square", frequency: pitch });
    const loudness = new GainNode(audio);
    loudness.gain.setValueAtTime(VOLUME, begins);
    loudness.gain.linearRampToValueAtTime(0, begins + NOTE_SECONDS);
    note.connect(loudness).connect(audio.destination);
    note.start(begins);
    note.stop(begins + NOTE_SECONDS);
  }
}
