/** Two values this close are equal, in every comparison that the rules make. */
export const TOLERANCE = 1e-9

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0)

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index)
