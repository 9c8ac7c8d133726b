import { totalmem } from 'node:os';

/** Node says 0, nothing or a huge number where there is no container. */
export const memoryOfMachine = (): number => Math.min(totalmem(), process.constrainedMemory() || Infinity);
