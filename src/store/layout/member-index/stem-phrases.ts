import { Phrase } from '../../../collections/byte-writer.js';
import type { Stems } from '../stems.js';

/** The stems as phrases, each after the same text: whatever comes before a URI at one place of the output. */
export class StemPhrases {
  private stems: Stems | undefined;
  private phrases: Phrase[] = [];

  constructor(private readonly before: string) {}

  of(stems: Stems): readonly Phrase[] {
    if (stems !== this.stems) this.phrases = stems.texts.map((stem) => new Phrase(this.before + stem));
    this.stems = stems;
    return this.phrases;
  }
}
