/** The steps behind `Bunzip.decode`, which itself cannot pause. They are why package.json pins the exact version. */
declare module 'seek-bzip' {
  export default class Bunzip {
    constructor(
      input: { readByte(): number; read(target: Uint8Array, offset: number, length: number): number },
      output: { writeByte(byte: number): void },
    );
    reader: { read(bits: number): number };
    streamCRC: number;
    /** False at the end of a stream, where its checksum follows. */
    _init_block(): boolean;
    _read_bunzip(): void;
  }
}
