// Plays the game's sound on the browser's audio thread. It asks the page for each block, so a page
// that stalls makes a gap, and never a backlog.

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;
declare const sampleRate: number;

const BLOCK_FRAMES = 512;
const FULL_SCALE = 32_768;
/** How far ahead to mix. Each gap adds to it, so a machine with long frames gets steady sound. */
const LEAST_LEAD_SECONDS = 0.05;
const MOST_LEAD_SECONDS = 0.25;
const LEAD_PER_GAP_SECONDS = 0.02;
/** The share of the time played by which the lead shrinks again. */
const RECOVERY = 0.005;

class Speaker extends AudioWorkletProcessor {
  /** Each holds left and right by turns. */
  private readonly blocks: Int16Array[] = [];
  /** The next sample of the first block. */
  private position = 0;
  private blocksAsked = 0;
  private leadSeconds = LEAST_LEAD_SECONDS;
  private isInGap = true;

  constructor() {
    super();
    this.port.onmessage = ({ data }: MessageEvent<Int16Array>) => {
      this.blocks.push(data);
      this.blocksAsked -= 1;
    };
  }

  process(_inputs: unknown, outputs: Float32Array[][]): boolean {
    const [left, right] = outputs[0] ?? [];
    if (!left || !right) return true;
    const isFilled = this.fill(left, right);
    this.adjustLead(isFilled, left.length / sampleRate);
    while ((this.blocks.length + this.blocksAsked) * BLOCK_FRAMES < this.leadSeconds * sampleRate) {
      this.port.postMessage(BLOCK_FRAMES);
      this.blocksAsked += 1;
    }
    return true;
  }

  /** Says whether there was enough. What is not filled is silent. */
  private fill(left: Float32Array, right: Float32Array): boolean {
    for (let frame = 0; frame < left.length; frame++) {
      const block = this.blocks[0];
      if (!block) return false;
      left[frame] = (block[this.position++] ?? 0) / FULL_SCALE;
      right[frame] = (block[this.position++] ?? 0) / FULL_SCALE;
      if (this.position >= block.length) {
        this.blocks.shift();
        this.position = 0;
      }
    }
    return true;
  }

  private adjustLead(isFilled: boolean, seconds: number): void {
    const change = !isFilled && !this.isInGap ? LEAD_PER_GAP_SECONDS : -seconds * RECOVERY;
    const lead = Math.max(this.leadSeconds + change, LEAST_LEAD_SECONDS);
    this.leadSeconds = Math.min(lead, MOST_LEAD_SECONDS);
    this.isInGap = !isFilled;
  }
}

registerProcessor("speaker", Speaker);

export {};
