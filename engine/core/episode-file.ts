// An episode as one portable file, and as a transcript.
import { familyNamed } from '../games'
import { printableLines } from '../input/words'
import type { AgentSetup, Episode, Handover, NamedEpisode } from './episode'
import type { Account } from './family'
import { describeLineup, lineupAt } from './lineup'
import type { Values } from './parameter'

export const EPISODE_FORMAT = 'parley-episode'

export interface EpisodeFile extends Account {
  format: typeof EPISODE_FORMAT
  version: 1
  episode: string
  label: string
  family: string
  rulesVersion: number
  settings: Values
  seed: number
  repeat: number
  agent: AgentSetup
  seats?: Record<string, AgentSetup>
  handovers?: Handover[]
  generate?: Values
  game: object
}

const laterHandovers = ({ handovers = [], moves }: Episode): Handover[] =>
  handovers.filter(({ after }) => after > 0 && after <= moves.length)

export async function makeEpisodeFile(
  episode: NamedEpisode,
  options = { graded: true },
): Promise<EpisodeFile> {
  const { setup, origin, label, seed, repeat, game } = episode
  const handovers = laterHandovers(episode)
  return {
    format: EPISODE_FORMAT,
    version: 1,
    episode: origin,
    label,
    family: setup.family,
    rulesVersion: setup.version,
    settings: setup.settings,
    seed,
    repeat,
    ...lineupAt(episode, 0),
    ...(handovers.length > 0 && { handovers }),
    ...(await familyNamed(setup.family).records.write(episode, options)),
    ...('generate' in setup.game && setup.game),
    game,
  }
}

const listValues = (values: Values): string =>
  Object.entries(values)
    .flatMap(([name, value]) => (value === false ? [] : `${name}=${value}`))
    .join(', ')

export async function transcribe(episode: NamedEpisode, options = { graded: true }): Promise<string> {
  const { setup, label, seed } = episode
  const { agents, records } = familyNamed(setup.family)
  const lines = [
    `${label}, seed ${seed}`,
    `Played by ${describeLineup(agents, lineupAt(episode, 0))}`,
    ...laterHandovers(episode).map((next) => `From turn ${next.after + 1}: ${describeLineup(agents, next)}`),
    ...('generate' in setup.game ? [`Generated with ${listValues(setup.game.generate)}`] : []),
    `Settings: ${listValues(setup.settings)}`,
    '',
    ...(await records.transcribe(episode, options)),
  ]
  return printableLines(lines)
}
