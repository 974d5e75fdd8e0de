// Plays sounds. A browser allows none before the first click or key, and those are dropped rather than played late.
import type { Sound } from "../protocol";

const VOICES = 16;

export class Speaker {
  private context?: AudioContext;
  private voices: AudioBufferSourceNode[] = [];

  constructor(private readonly complain: (message: string) => void) {
    // Safari starts a context only inside such an event.
    for (const type of ["pointerup", "keydown"]) addEventListener(type, () => void this.context?.resume());
  }

  private async decode(context: AudioContext, { bytes, rate }: Sound): Promise<AudioBuffer> {
    if (!rate) return context.decodeAudioData(bytes.buffer);
    const samples = new Float32Array(bytes.buffer);
    const buffer = context.createBuffer(1, samples.length, rate);
    buffer.copyToChannel(samples, 0);
    return buffer;
  }

  async play(sound: Sound): Promise<void> {
    if (navigator.userActivation && !navigator.userActivation.hasBeenActive) return;
    const context = (this.context ??= new AudioContext());
    const buffer = await this.decode(context, sound).catch(() => this.complain("A sound's WAV file is damaged."));
    if (!buffer || context.state !== "running") return;
    const voice = new AudioBufferSourceNode(context, { buffer });
    voice.connect(new GainNode(context, { gain: sound.volume })).connect(context.destination);
    voice.start();
    if (this.voices.push(voice) > VOICES) this.voices.shift()?.stop();
  }

  hush(): void {
    for (const voice of this.voices.splice(0)) voice.stop();
  }
}
