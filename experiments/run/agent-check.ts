// Tries one of the user's agents on small games, and says what it gets wrong.
import { mean } from 'd3-array'
import { InputError, messageOf } from '../../engine/input/errors'
import { FAMILIES, familyNamed } from '../../engine/games'
import type { Family } from '../../engine/core/family'
import { range } from '../../engine/input/numbers'
import { foldCase, quote } from '../../engine/input/words'
import { playTimed } from './batch'
import { planSweep, type PlannedCell } from '../spec/plan'
import type { GameShelf } from '../spec/shelf-games'
import { parseSpec } from '../spec/spec'
import type { Host } from './host'
import { lensGuests, loadLens } from '../agents/lens-file'
import { declarationOf } from '../agents/program'
import { nameIn, readSettings, spelling } from '../agents/settings'

const LENS_GAMES = 10

export interface Finding {
  title: string
  /** Null where all is well. */
  fault: string | null
}

export interface LensFigures {
  lens: string
  /** The mean size of the gap between its value and the exact value, for one player in one state. */
  error: number
  /** The mean gap with its sign: above 0 for an optimist. */
  bias: number
  /** Choosing a partner and an offer, with the answer to it. */
  secondsPerDecision: number
}

export interface AgentCheck {
  findings: Finding[]
  /** For a lens: its own first, and then those of the built-in lenses on the same states. */
  lenses: LensFigures[]
}

async function finding(title: string, trial: () => unknown): Promise<Finding> {
  try {
    await trial()
    return { title, fault: null }
  } catch (error) {
    return { title, fault: messageOf(error) }
  }
}

const cellsOf = (spec: object, shelf: GameShelf): PlannedCell[] =>
  planSweep('check', parseSpec(spec, shelf), shelf).cells

async function measure({ setup, source }: PlannedCell): Promise<LensFigures> {
  const [family, guests] = [familyNamed(setup.family), lensGuests(setup)]
  const gaps: number[][] = []
  let seconds = 0
  for (const seed of range(LENS_GAMES)) {
    gaps.push(await family.hosting.lenses!.errors(setup, source, seed, guests))
    const { moves, metrics } = await playTimed(await family.open(source, seed), setup, 0, guests)
    seconds += metrics.seconds! / (JSON.parse(moves) as unknown[]).length
  }
  return {
    lens: setup.agent.use,
    error: mean(gaps.flat(), Math.abs) ?? 0,
    bias: mean(gaps.flat()) ?? 0,
    secondsPerDecision: seconds / LENS_GAMES,
  }
}

async function checkLens(
  name: string,
  { hosting }: Family,
  shelf: GameShelf,
  game?: object,
): Promise<AgentCheck> {
  const { builtIn, sample } = hosting.lenses!
  const cells = cellsOf(
    { games: [game ?? sample], agents: [...new Set([name, ...builtIn])], exact: true },
    shelf,
  )
  const lenses: LensFigures[] = []
  const played = await finding('gives one number a player, and plays', async () => {
    for (const cell of cells) lenses.push(await measure(cell))
  })
  return { findings: [played], lenses }
}

/** Each game is played twice, which also shows whether a process can go on to another episode. */
async function trial(host: Host, name: string, entry: object, deterministic: boolean): Promise<void> {
  const games = JSON.parse(JSON.stringify([entry]).replaceAll('"AGENT"', JSON.stringify(name))) as object[]
  for (const { setup, source } of cellsOf({ games, agents: [name] }, { folder: '.' })) {
    const table = await familyNamed(setup.family).open(source, 0)
    const [first, second] = [await host.play(table, setup, 0, 0), await host.play(table, setup, 0, 0)]
    if (deterministic && first.moves !== second.moves)
      throw new Error('It declares that it is deterministic, but played the same episode in two ways.')
  }
}

/** `game` is an entry of a spec's `games`, on which to measure a lens. */
export async function checkAgent(
  given: string,
  host: Host,
  shelf: GameShelf,
  game?: object,
): Promise<AgentCheck> {
  const { agents, models } = readSettings()
  const withLenses = FAMILIES.find(({ hosting }) => hosting.lenses)!
  if (withLenses.hosting.lenses!.builtIn.includes(foldCase(given)))
    return checkLens(foldCase(given), withLenses, shelf, game)
  if (spelling(models, given)) throw new InputError(`${quote(given)} is a model. Try "parley models test".`)
  const name = nameIn(agents, given, 'agent')
  const entry = agents[name]
  const opening = await ('lens' in entry
    ? finding('loads', () => loadLens(entry))
    : finding('says hello', () => declarationOf(name, entry)))
  if (opening.fault) return { findings: [opening], lenses: [] }
  if ('lens' in entry) {
    const { findings, lenses } = await checkLens(name, withLenses, shelf, game)
    return { findings: [opening, ...findings], lenses }
  }
  if (game)
    throw new InputError(
      '--game: Only a lens is measured on a game. To try a program on one, use "parley play".',
    )
  const {
    families = FAMILIES.map((family) => family.name),
    deterministic,
    lingers,
  } = declarationOf(name, entry)
  const findings = [opening]
  if (lingers)
    findings.push({
      title: 'exits when its input ends',
      fault: 'It had to be killed. Stop at the end of standard input.',
    })
  for (const declared of families) {
    const family = FAMILIES.find((known) => known.name === declared)
    if (!family)
      findings.push({
        title: `plays ${quote(declared)} games`,
        fault: `The families are ${FAMILIES.map((known) => known.name).join(' and ')}.`,
      })
    const trials = family?.hosting.trials.map(({ title, entry }) =>
      finding(`plays ${title}`, () => trial(host, name, entry, deterministic)),
    )
    findings.push(...(await Promise.all(trials ?? [])))
  }
  return { findings, lenses: [] }
}
