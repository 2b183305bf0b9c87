import type { Dataset } from '../store/dataset'
import { judgeClaims, type Claims } from './claims'
import { tabulate } from './frontier'
import type { Tabulation } from './frontier/views'
import { comparePair, type PairedComparison } from './paired'
import { mapRegimes, type RegimeMap } from './regime-map'
import { summarise, type Breakdown, type Summary } from './summary'
import { answerTournament, type TournamentResult } from './tournament'

export type Result = Summary | RegimeMap | PairedComparison | Claims | TournamentResult | Tabulation
export type View = Result['view']

export interface Question extends Breakdown {
  view: View
  /** The labels of the two series of a paired comparison. */
  a?: string
  b?: string
  ownScales?: boolean
}

export function answer(data: Dataset, question: Question): Result {
  switch (question.view) {
    case 'means':
    case 'distribution':
      return { ...summarise(data, question, question.view), ownScales: question.ownScales }
    case 'map':
      return mapRegimes(data, question)
    case 'paired':
      return comparePair(data, question)
    case 'claims':
      return judgeClaims(data)
    case 'deviation':
    case 'targets':
      return tabulate(data, question.view, question)
    default:
      return answerTournament(data, question.view, question)
  }
}
