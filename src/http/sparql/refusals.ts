import { Problem } from '../problems.js';

export const updateRefused = (): Problem =>
  new Problem('forbidden', 'This endpoint only reads. Write through /import, /resources or /equivalences.');

export const notAcceptable = (mediaTypes: readonly string[]): Problem =>
  new Problem('not-acceptable', `This answer comes as one of: ${mediaTypes.join(', ')}.`);
