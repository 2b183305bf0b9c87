import { onTestFinished } from 'vitest'
import { KEEPING } from '../../experiments/store/kept-columns'

/** Until the test ends, the columns of any sweep are kept, in parts of three slots. */
export function keepEvenSmallSweeps() {
  const usual = { ...KEEPING }
  Object.assign(KEEPING, { fewestEpisodes: 0, fewestPerCell: 0, part: 3 })
  onTestFinished(() => void Object.assign(KEEPING, usual))
}
