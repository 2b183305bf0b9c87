/** Two values this close are equal, in every comparison that the rules make. */
export const TOLERANCE = 1e-9

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0)

export function range(length: number): number[] {
  const indices: number[] = []
  for (let index = 0; index < length; index++) indices.push(index)
  return indices
}

/** For a base of at least 0. The last digit of `**` differs between versions of Node. */
export function power(base: number, exponent: number): number {
  if (!Number.isSafeInteger(exponent) || exponent < 0)
    return base === 1 ? 1 : Math.exp(exponent * Math.log(base))
  if (exponent === 0) return 1
  const half = power(base, Math.floor(exponent / 2))
  return exponent % 2 === 0 ? half * half : half * half * base
}
