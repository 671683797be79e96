// The table's sounds, made with Web Audio.

import { recall } from "../storage.js";

/** @typedef {keyof typeof SOUNDS} Sound */

// At the instant pace many moves arrive together, and they should sound like one.
const LEAST_GAP_SECONDS = 0.08;

const SOUNDS = {
  card: () => rustle(0, 0.07, 2600, 1200, 0.5),
  pickup() {
    for (let card = 0; card < 5; card++) rustle(card * 0.055, 0.07, 1200 + card * 300, 900, 0.3);
  },
  burn() {
    rustle(0, 0.8, 300, 2400, 0.6);
    rustle(0.05, 0.5, 160, 90, 0.9);
  },
  turn: () => melody([659, 880], 0.11, 0.07),
  win: () => melody([523, 659, 784, 1047, 784, 1047], 0.12, 0.13),
  end: () => melody([440, 392, 330], 0.2, 0.1),
};

/** @type {AudioContext | undefined} */
let audio;
/** @type {Map<Sound, number>} */
const lastPlayed = new Map();

export const soundIsOn = () => recall("sound") !== false;

/** A browser keeps a page silent until the player has touched it, so call this at each touch. */
export function wakeSound() {
  if (!soundIsOn() || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {}); // there may be no speaker
}

/** @param {Sound} sound */
export function playSound(sound) {
  if (!soundIsOn() || audio?.state !== "running") return;
  if (audio.currentTime < (lastPlayed.get(sound) ?? -1) + LEAST_GAP_SECONDS) return;
  lastPlayed.set(sound, audio.currentTime);
  SOUNDS[sound]();
}

/**
 * Noise through a filter that slides from one pitch to another. Times are in seconds from now.
 * @type {(delay: number, length: number, fromHz: number, toHz: number, volume: number) => void}
 */
function rustle(delay, length, fromHz, toHz, volume) {
  if (!audio) return;
  const start = audio.currentTime + delay;
  const buffer = audio.createBuffer(1, audio.sampleRate * length, audio.sampleRate);
  buffer.getChannelData(0).set(buffer.getChannelData(0).map(() => Math.random() * 2 - 1));
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass" });
  filter.frequency.setValueAtTime(fromHz, start).exponentialRampToValueAtTime(toHz, start + length);
  fadeOut(noise.connect(filter), start, length, volume);
  noise.start(start);
}

/** @type {(pitches: number[], beat: number, volume: number) => void} */
function melody(pitches, beat, volume) {
  if (!audio) return;
  for (const [index, frequency] of pitches.entries()) {
    const start = audio.currentTime + index * beat;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    fadeOut(tone, start, beat * 4, volume);
    tone.start(start);
    tone.stop(start + beat * 4);
  }
}

/** @type {(source: AudioNode, start: number, length: number, volume: number) => void} */
function fadeOut(source, start, length, volume) {
  const level = new GainNode(source.context, { gain: 0 });
  level.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(volume, start + length / 12)
    .exponentialRampToValueAtTime(0.001, start + length);
  source.connect(level).connect(source.context.destination);
}
