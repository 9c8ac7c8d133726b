import { ByteWriter, Phrase } from '../../../collections/byte-writer.js';
import { firstMarked, marksOf, SPACES } from '../../../collections/spans.js';
import { shortNumber, shortNumberBytes } from '../ascii-numbers.js';
import { NEWLINE } from '../member-page.js';
import type { Stems } from '../stems.js';

/** Phrases and members are copied in whole words. */
const SPARE_BYTES = 8;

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

/** Also writes the members of a stored row, from where they lie. */
export class MemberWriter extends ByteWriter {
  /** Of the last call to `members`: how many came before the marked one. */
  beforeMarked = 0;

  /**
   * Writes the member at `from`, and with `further` the rest of its line too. Gives where it stopped reading, which is
   * before `limit`. It may read three bytes past that.
   */
  members(
    source: DataView,
    from: number,
    limit: number,
    first: readonly Phrase[],
    further?: readonly Phrase[],
    marked = 0,
  ): number {
    let at = from;
    for (let count = 0, starts: typeof further = first; starts && source.getUint8(at) !== NEWLINE; starts = further) {
      if (at === marked) this.beforeMarked = count;
      count++;
      const digits = source.getUint16(at, true);
      const start = starts[shortNumber(digits)]!;
      this.reserve(start.length + limit - at + SPARE_BYTES);
      const { view } = this;
      let to = start.copyTo(view, this.end);
      let spaces = 0;
      for (at += shortNumberBytes(digits); spaces === 0; at += 4, to += 4) {
        const word = source.getInt32(at, true);
        view.setInt32(to, word, true);
        spaces = marksOf(word, SPACES);
      }
      const beyond = 4 - firstMarked(spaces);
      this.end = to - beyond;
      at += 1 - beyond;
    }
    return at;
  }
}
