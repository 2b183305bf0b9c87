/** Two values this close are equal, in every comparison that the rules make. */
export const TOLERANCE = 1e-9

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0)

export function range(length: number): number[] {
  const indices: number[] = []
  for (let index = 0; index < length; index++) indices.push(index)
  return indices
}
