import { HashEntries } from '../../../collections/hash-entries.js';
import { answerRequests } from '../../../threads/thread.js';
import type { BuilderRequest } from './index-builder.js';

answerRequests(
  (length: number) => {
    const table = new HashEntries(new Int32Array(length));
    return (request: BuilderRequest) => {
      // The system maps memory when it is first written to.
      if (typeof request === 'number') return new Uint8Array(request).fill(0).buffer;
      return request ? table.putAll(request) : table.slots.buffer;
    };
  },
  (memory) => (memory ? [memory as ArrayBuffer] : []),
);
