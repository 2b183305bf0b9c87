import type { NamedEpisode } from '../../engine/core/episode'
import type { Family } from '../../engine/core/family'
import { drive } from '../../engine/core/machine'
import { familyNamed } from '../../engine/games'
import { commitment } from '../../engine/games/commitment/family'
import { makeAccount } from '../../engine/games/commitment/replay/account'
import { ceilingDeals, type NamedDeal } from '../../engine/games/commitment/replay/ceiling-deals'
import { negotiationOf, replayedFrom } from '../../engine/games/commitment/replay/replayed'
import { makeTranscript } from '../../engine/games/commitment/replay/transcript'
import { openingState } from '../../engine/games/commitment/rules/game'
import { commitmentMachine } from '../../engine/games/commitment/rules/machine'
import { yardstickOf } from '../../engine/games/commitment/rules/protocol'
import { endgameCost, exactRefusal } from '../../engine/games/commitment/solvers/cost'
import { exactAgent } from '../../engine/games/commitment/solvers/solver'
import { InputError } from '../../engine/input/errors'
import { formatSigned, printableLines } from '../../engine/input/words'
import type { LoadedGame } from '../../experiments/formats/game'
import { loadSolver } from '../../experiments/run/solver'
import { helperThreads } from './helper-threads'
import { notify } from './inputs'
import { oneGame, openGame, warnIfSlow, type GameOptions } from './one-game'
import { print, printJson } from './output'
import { ProgressLine } from './progress'

type SolveOptions = GameOptions & { ceiling?: boolean }

/** Only the settings are wanted of the plan, so it seats the agent that costs least and needs no search. */
const BYSTANDER = { use: 'myopic', partner: 'greedy' }

async function printCeiling(episode: NamedEpisode, options: GameOptions): Promise<void> {
  const { game } = negotiationOf(episode)
  const deals = ceilingDeals(game, await loadSolver())
  if (options.json) return printJson(deals, options)
  const describe = (title: string, { committed, payoffs, welfare }: NamedDeal): string[] => [
    '',
    `${title}: welfare ${formatSigned(welfare)}`,
    ...game.players.map(
      ({ name }, p) => `  ${name} (${formatSigned(payoffs[p])}): ${committed[name].join('; ') || 'nothing'}`,
    ),
  ]
  const lines = [
    `The ceiling of ${episode.label}`,
    ...describe('The best outcome', deals.best),
    ...describe('The best that leaves nobody below no negotiation', deals.fair),
    ...describe('No negotiation', deals.noNegotiation),
  ]
  await print(printableLines(lines), options)
}

async function printSolution(
  family: Family,
  game: string,
  options: SolveOptions,
  loaded: LoadedGame,
): Promise<void> {
  if (options.ceiling)
    throw new InputError(`--ceiling: ${family.spec.label} always give their best deal. Leave it out.`)
  const episode = await openGame(game, { use: family.spec.defaultAgents[0] }, options, loaded)
  const { data, lines } = family.solve!(episode.game, episode.setup.settings)
  await (options.json ? printJson(data, options) : print(printableLines([episode.label, ...lines]), options))
}

export async function solve(game: string, options: SolveOptions): Promise<void> {
  const loaded = oneGame(game, options)
  const family = familyNamed(loaded.family)
  if (family.solve) return printSolution(family, game, options, loaded)
  if (family !== commitment)
    throw new InputError(
      `${family.spec.label} are not solved. Use "parley play" with --agent induction.`,
      game,
    )
  const episode = await openGame(game, BYSTANDER, options, loaded)
  if (options.ceiling) return printCeiling(episode, options)
  const negotiation = yardstickOf(negotiationOf(episode))
  const start = openingState(negotiation.game)
  const cost = endgameCost(negotiation, start, 0)
  const refusal = exactRefusal(cost)
  if (refusal)
    throw new InputError(`${refusal} Use fewer actions or rounds, or "parley play" with a lens.`, game)
  if (negotiation.rules.yardstick === 'linearised')
    notify(['These rules solve and score a copy of the game with every goal linear.'])
  warnIfSlow(cost.seconds)
  const line = new ProgressLine()
  const agent = exactAgent(negotiation, (doing) => line.say(() => `Solving (${doing})`), helperThreads())
  const history = await drive(commitmentMachine(negotiation), (_, state) => agent.move(state))
  line.clear()
  const replayed = replayedFrom(negotiation, history)
  if (options.json) return printJson(makeAccount(replayed), options)
  await print(printableLines([`Exact play of ${episode.label}`, '', ...makeTranscript(replayed)]), options)
}
