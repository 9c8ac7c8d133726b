const WORTH_RELEASING_BYTES = 1 << 23;

let isReleasing = false;

/**
 * Turns `release` on for good. Once a thread has given away one buffer, V8 checks for that at every use of any typed
 * array there, which makes an import a tenth slower. So this waits until memory is short.
 */
export function startReleasing(): void {
  isReleasing = true;
}

/**
 * Frees large arrays at the next turn of the event loop, by sending them nowhere. The garbage collector may wait until
 * gigabytes have piled up. Nothing may use them, or other views of their memory, afterwards.
 */
export function release(...arrays: (Int32Array | Uint32Array)[]): void {
  if (!isReleasing) return;
  const large = arrays
    .map(({ buffer }) => buffer as ArrayBuffer)
    .filter((one) => one.byteLength >= WORTH_RELEASING_BYTES);
  if (large.length === 0) return;
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(undefined, large);
  port1.close();
  port2.close();
}
