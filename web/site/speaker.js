// Sounds, which the game has synthesised.

/** @type {AudioContext | undefined} */
let context;
/** @type {AudioBuffer[]} */
const clips = [];
/** @type {Map<number, AudioBufferSourceNode>} */
const voices = new Map();
let lastVoice = 0;

/** A page may start its sound only in answer to the player, and a tablet may suspend it again at any time. */
export function awaitGesture() {
  const allow = () => {
    if (navigator.userActivation?.isActive === false) return;
    context ??= new AudioContext();
    if (context.state !== "running") context.resume();
  };
  for (const gesture of ["pointerup", "touchend", "keydown"]) addEventListener(gesture, allow, { capture: true });
}

export const mayPlay = () => context !== undefined;

/**
 * @param {Float32Array<ArrayBuffer>} samples
 * @param {number} sampleRate
 */
export function addClip(samples, sampleRate) {
  const clip = new AudioBuffer({ length: samples.length, sampleRate });
  clip.copyToChannel(samples, 0);
  return clips.push(clip) - 1;
}

/**
 * @param {number} clip
 * @param {number} gain
 */
export function play(clip, gain) {
  const voice = ++lastVoice;
  if (context?.state === "running") {
    const source = new AudioBufferSourceNode(context, { buffer: clips[clip] });
    source.connect(new GainNode(context, { gain })).connect(context.destination);
    source.onended = () => voices.delete(voice);
    source.start();
    voices.set(voice, source);
  }
  return voice;
}

/** @param {number} voice */
export const isPlaying = (voice) => voices.has(voice);

/** @param {number} voice */
export function stop(voice) {
  voices.get(voice)?.stop();
}
