/** `toLocaleString` loads locale data, which a cold start can feel. */
export const number = (value: number): string =>
  value < 1000 && value > -1000
    ? String(value)
    : String(value).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));

export const count = (value: number, one: string, many = `${one}s`): string =>
  `${number(value)} ${value === 1 ? one : many}`;

export const FAULTS_SHOWN = 5;

/** What a schema found wrong, each with its place. */
export const faultsInWords = (faults: readonly { path: PropertyKey[]; message: string }[]): string =>
  faults
    .slice(0, FAULTS_SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ')
    .replaceAll('.; ', '; ');
