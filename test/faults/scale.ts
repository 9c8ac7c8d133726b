/** `npm run test:faults` asks for the long run. A failure is repeated by giving its seed. */
export const ROUNDS = Number(process.env.FAULT_ROUNDS ?? 8);
export const SEED = Number(process.env.FAULT_SEED ?? 1);
export const TIMEOUT = 120_000 + ROUNDS * 30_000;
