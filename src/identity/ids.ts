const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';
const ID_LENGTH = 7;
// Scrambling keeps the ids of neighbouring terms far apart, so a typo finds nothing. The two are inverses modulo 2^32.
const SCRAMBLE = 0x9e3779b1;
const UNSCRAMBLE = 0x0e8b2f51;

const digitOf = (bits: number): number => ALPHABET.charCodeAt(bits & 31);

/** A URI's id is its term number in disguise. Terms are never renumbered or removed, so ids last. */
export function idOfTerm(term: number): string {
  const bits = Math.imul(term, SCRAMBLE);
  return String.fromCharCode(
    digitOf(bits >>> 30),
    digitOf(bits >>> 25),
    digitOf(bits >>> 20),
    digitOf(bits >>> 15),
    digitOf(bits >>> 10),
    digitOf(bits >>> 5),
    digitOf(bits),
  );
}

export function termOfId(id: string): number | undefined {
  if (id.length !== ID_LENGTH) return undefined;
  let bits = 0;
  for (let at = 0; at < ID_LENGTH; at++) bits = (bits << 5) | ALPHABET.indexOf(id[at]!);
  const term = Math.imul(bits, UNSCRAMBLE);
  return term > 0 && idOfTerm(term) === id ? term : undefined;
}
