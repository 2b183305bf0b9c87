// What a draft will ask, known before any call is made.
import { CHARACTERS_PER_TOKEN } from '../../../engine/core/models'
import { GAME_LIMITS } from '../../../engine/games/commitment/rules/game'
import { atField, InputError, inSource } from '../../../engine/input/errors'
import { PART_SIZE } from '../../../engine/input/limits'
import { sum } from '../../../engine/input/numbers'
import * as schema from '../../../engine/input/schema'
import { foldCase, formatCount, plural, quote } from '../../../engine/input/words'
import { ATTEMPTS } from '../../agents/attempts'
import type { Paper } from '../../formats/paper'
import { splitText } from './parts'

export const STAGES = ['actions', 'goals', 'utilities'] as const
export type Stage = (typeof STAGES)[number]

/** A guess at a call's instructions and its reply. */
const TOKENS_BESIDE_THE_PAPER = 700
/** Every part is shown the actions and goals of all parts. This is for those of one, at half the most allowed. */
const TOKENS_LISTED = 250

export const partSizeSchema = schema.wholeNumber(PART_SIZE.min, PART_SIZE.max).default(PART_SIZE.usual)

export interface Part {
  paper: Paper
  text: string
  /** From 1. */
  number: number
  of: number
}

export const partsOf = (paper: Paper, size: number): Part[] =>
  splitText(paper.text, size).map((text, index, { length }) => ({
    paper,
    text,
    number: index + 1,
    of: length,
  }))

export const placeOf = ({ paper, number, of }: Part): string =>
  of === 1 ? paper.source : `${paper.source}, part ${number} of ${of}`

/** Gives the papers with their parties' names as a game file would hold them. */
export function checkPapers(given: readonly Paper[]): Paper[] {
  if (given.length < 2 || given.length > GAME_LIMITS.players)
    throw new InputError(`Give one paper for each party, and from 2 to ${GAME_LIMITS.players} parties.`)
  const sources = new Map<string, string>()
  return given.map((paper) => {
    const party = inSource(paper.source, () =>
      atField(['party'], () => schema.parse(schema.name, paper.party)),
    )
    const other = sources.get(foldCase(party))
    if (other !== undefined)
      throw new InputError(`${other} and ${paper.source} both speak for ${quote(party)}. Rename one party.`)
    sources.set(foldCase(party), paper.source)
    return { ...paper, party }
  })
}

/** Each stage reads each part once. */
export function describeCost(texts: readonly string[], partSize: number): string {
  const parts = texts.flatMap((text) => splitText(text, partSize))
  const calls = STAGES.length * parts.length
  const read = STAGES.length * sum(parts.map(({ length }) => length / CHARACTERS_PER_TOKEN))
  const tokens = Number(
    (read + calls * TOKENS_BESIDE_THE_PAPER + TOKENS_LISTED * parts.length ** 2).toPrecision(2),
  )
  return (
    `${plural(texts.length, 'paper')} in ${plural(parts.length, 'part')}: ${plural(calls, 'call')} and about ` +
    `${formatCount(tokens)} tokens, or up to ${formatCount(ATTEMPTS * calls)} calls if replies need correcting.`
  )
}
