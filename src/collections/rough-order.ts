const MOST_BITS = 14;

/** The places of values that are not negative, in the order of their high bits. One pass gets near values together. */
export function roughOrder(values: Int32Array): Int32Array {
  let all = 0;
  for (let i = 0; i < values.length; i++) all |= values[i]!;
  const bits = Math.min(MOST_BITS, 32 - Math.clz32(values.length));
  const shift = Math.max(0, 32 - Math.clz32(all) - bits);
  const starts = new Int32Array((1 << bits) + 1);
  for (let i = 0; i < values.length; i++) starts[(values[i]! >>> shift) + 1]!++;
  for (let digit = 1; digit < starts.length; digit++) starts[digit]! += starts[digit - 1]!;
  const order = new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) order[starts[values[i]! >>> shift]!++] = i;
  return order;
}
