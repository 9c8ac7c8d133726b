import type { Readable, Writable } from 'node:stream';
import { inSlices } from '../collections/maps.js';
import { shielded } from '../common/formulas.js';
import { maskPassword } from '../uri/index.js';

export interface Io {
  stdin: Readable;
  stdout: Writable;
  stderr: Writable & { isTTY?: boolean; columns?: number };
  env: NodeJS.ProcessEnv;
}

/** A line for people, or the cells of one, which tabs separate. */
export type Line = string | string[];

/** Whoever read the output has gone, as `head` does. */
export class ClosedOutput extends Error {}

const RESULTS_PER_WRITE = 1000;
const ERASE_LINE = '\r\x1b[K';
/** What a terminal would act on, or would reorder a line by. */
const CONTROL = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/u;
const CONTROLS = new RegExp(CONTROL, 'gu');

/** What `harmless` could change in a URI has one of these: `@` or `=` by a password, or the first byte of a separator. */
const MAY_HARM = [0x40, 0x3d, 0xe2];

export const escapeControls = (text: string): string =>
  CONTROL.test(text)
    ? text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`)
    : text;

const harmless = (text: string): string => escapeControls(maskPassword(text));
const harmlessCell = (text: string): string => shielded(harmless(text));

const render = (lines: Line[]): string =>
  lines.map((line) => `${typeof line === 'string' ? harmless(line) : line.map(harmlessCell).join('\t')}\n`).join('');

/** What `escapeControls` could change in JSON has one of these: a delete, or the first byte of a control or a separator. */
const MAY_BE_CONTROL = [0x7f, 0xc2, 0xe2];

/** Puts each line through `mend`, if any has one of these bytes. */
function mended(lines: Uint8Array, suspects: number[], mend: (line: string) => string): Uint8Array {
  const bytes = Buffer.from(lines.buffer, lines.byteOffset, lines.length);
  if (!suspects.some((byte) => bytes.includes(byte))) return bytes;
  return Buffer.from(bytes.toString().split('\n').map(mend).join('\n'));
}

const harmlessCells = (line: string): string => line.split('\t').map(harmless).join('\t');

function joined(pieces: (string | Uint8Array)[]): string | Uint8Array {
  if (pieces.length === 1) return pieces[0]!;
  if (pieces.every((piece) => typeof piece === 'string')) return pieces.join('');
  return Buffer.concat(pieces.map((piece) => (typeof piece === 'string' ? Buffer.from(piece) : piece)));
}

/** Results go to stdout, as JSON or for people. Messages and progress go to stderr. */
export class Output {
  private showsProgress = false;

  constructor(
    private readonly io: Io,
    private readonly wantsJson: () => boolean,
  ) {
    // A failed write reaches its caller through the callback, and a message that nobody reads is no failure.
    for (const stream of [io.stdout, io.stderr]) stream.on('error', () => {});
  }

  get isJson(): boolean {
    return this.wantsJson();
  }

  result<T>(value: T, present: (value: T) => Line[]): Promise<void> {
    return this.results([value], present);
  }

  /** Bytes among the values are whole lines for one or more: JSON, or for people cells that are URIs or plain words. */
  async results<T>(values: readonly (T | Uint8Array)[], present: (value: T) => Line[]): Promise<void> {
    const { isJson } = this;
    const pieceOf = (value: T | Uint8Array): string | Uint8Array => {
      if (value instanceof Uint8Array)
        return isJson ? mended(value, MAY_BE_CONTROL, escapeControls) : mended(value, MAY_HARM, harmlessCells);
      return isJson ? `${escapeControls(JSON.stringify(value))}\n` : render(present(value));
    };
    for (const some of inSlices(values, RESULTS_PER_WRITE)) await this.write(joined(some.map(pieceOf)));
  }

  /** Data in a format of its own, unchanged. */
  async data(pieces: AsyncIterable<string | Uint8Array>): Promise<void> {
    for await (const piece of pieces) await this.write(piece);
  }

  note(...lines: Line[]): void {
    this.endProgress();
    if (lines.length > 0) this.io.stderr.write(render(lines));
  }

  /** Says which cursor of the feed the results stand at. */
  noteCursor(cursor: string): void {
    this.note(this.isJson ? JSON.stringify({ cursor }) : `This is the registry at cursor ${cursor}.`);
  }

  /** One line on a terminal, which whatever comes next replaces. */
  progress(text: string): void {
    const { stderr } = this.io;
    if (!stderr.isTTY) return;
    stderr.write(ERASE_LINE + harmless(text).slice(0, (stderr.columns || 80) - 1));
    this.showsProgress = true;
  }

  private endProgress(): void {
    if (this.showsProgress) this.io.stderr.write(ERASE_LINE);
    this.showsProgress = false;
  }

  /** Waits until the text is taken, so that a slow reader slows the command and fills no memory. */
  private write(text: string | Uint8Array): Promise<void> {
    this.endProgress();
    return new Promise((resolve, reject) => {
      this.io.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
        if (!error) resolve();
        else reject(error.code === 'EPIPE' || error.code === 'ECONNRESET' ? new ClosedOutput() : error);
      });
    });
  }
}
