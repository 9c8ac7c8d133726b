const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';
const ID_LENGTH = 7;
// Inverse to each other modulo 2^32, so that neighbouring terms get ids that no slip of the finger confuses.
const SCRAMBLE = 0x9e3779b1;
const UNSCRAMBLE = 0x0e8b2f51;

/** A URI's id is its term number in disguise. Terms are never renumbered or removed, so ids last. */
export function idOfTerm(term: number): string {
  const bits = Math.imul(term, SCRAMBLE);
  let id = '';
  for (let shift = (ID_LENGTH - 1) * 5; shift >= 0; shift -= 5) id += ALPHABET[(bits >>> shift) & 31];
  return id;
}

export function termOfId(id: string): number | undefined {
  if (id.length !== ID_LENGTH) return undefined;
  let bits = 0;
  for (const character of id) bits = (bits << 5) | ALPHABET.indexOf(character);
  const term = Math.imul(bits, UNSCRAMBLE);
  return term > 0 && idOfTerm(term) === id ? term : undefined;
}
