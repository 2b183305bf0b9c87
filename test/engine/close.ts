import { expect } from 'vitest'

/** Matches a list of numbers to `digits` decimals. The default suits figures that were rounded to six. */
export const closeTo = (values: readonly number[], digits = 5) =>
  values.map((value) => expect.closeTo(value, digits))
