// An integer program, as data. The engine states them, and is handed a solver.

/** The weighted sum of some variables must reach `atLeast`. */
export interface Constraint {
  variables: readonly number[]
  weights: readonly number[]
  atLeast: number
}

/** Every variable is 0 or 1. */
export interface IntegerProgram {
  /** By variable: what it adds to the sum that is to be as high as possible. */
  objective: readonly number[]
  constraints: readonly Constraint[]
}

/** Gives the variables of a best solution, and throws if it cannot prove one best. */
export type Maximise = (program: IntegerProgram) => number[]
