/** The part of a buffer that the remaining arguments of `readSync` or `writeSync` point at. */
export function regionOf(data: NodeJS.ArrayBufferView, [first, second]: unknown[]): Uint8Array {
  const given =
    typeof first === "object" && first !== null ? first : { offset: first, length: second };
  const { offset, length } = given as { offset?: number | null; length?: number | null };
  return asBytes(data).subarray(
    offset ?? 0,
    typeof length === "number" ? (offset ?? 0) + length : undefined,
  );
}

export function asBytes(data: NodeJS.ArrayBufferView): Uint8Array {
  if (!ArrayBuffer.isView(data))
    throw new TypeError(`Only text can be written, and this is of type ${typeof data}`);
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
}
