declare module '*/numpy-ts/dist/esm/common/wasm/rng.js' {
  export function initPCG64FromSeed(seed: number): void
  /** From `low` to `low + span`, both included. */
  export function pcg64BoundedUint64(low: number, span: number): bigint
  export function pcg64Float64(): number
  export function fillStandardNormalPCG(count: number): Float64Array
}
