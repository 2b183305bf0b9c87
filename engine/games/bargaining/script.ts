// Plays a game from a script, which gives the speaking order and every attempt.
import { z } from 'zod'
import type { ScriptedPlay } from '../../core/family'
import { drive } from '../../core/machine'
import { atField } from '../../input/errors'
import { mergeOver } from '../../input/merge'
import * as schema from '../../input/schema'
import { plural } from '../../input/words'
import { transcriptOf, writeAccount } from './account'
import type { Move } from './action'
import type { BargainingAgent } from './agents'
import { scriptedVendor } from './agents/vendor'
import type { Game, PlatformGame, RedlineGame } from './game'
import { checkGame, gameInFile } from './game-file'
import { machineOf, openNegotiation, type Negotiation } from './negotiation'
import type { PlatformNegotiation } from './platform/state'
import { MAX_AMOUNT, type VendorView } from './redline/protocol'

const attempts = z.array(
  z.unknown().transform((move) => (move ?? 'null') as Move),
  schema.expecting('a list of attempts'),
)
const listOfRounds = <Round>(round: z.ZodType<Round>): z.ZodType<Round[]> =>
  z.array(round, schema.expecting('a list with one entry for each round'))

// A case holds other keys too, such as the result that it expects.
const caseOf = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> =>
  z.object(shape, schema.expecting('a mapping with config and script'))

interface Staging {
  negotiation: Negotiation
  seats: BargainingAgent[]
}

function stagePlatform(game: PlatformGame, data: unknown, seed: number, notices: Set<string>): Staging {
  const turn = schema.fields({ role: schema.choice(game.roles), attempts })
  const round = z
    .array(turn, schema.expecting('a list of turns, in speaking order'))
    .refine(
      (turns) => new Set(turns.map(({ role }) => role)).size === turns.length,
      'A role moves once in a round. Keep one of its turns.',
    )
  const { script } = schema.parse(caseOf({ script: listOfRounds(round) }), data)
  const drawn = openNegotiation(game, {}, seed) as PlatformNegotiation
  const firsts = drawn.firsts.map((first, r) =>
    script[r]?.length ? game.roles.indexOf(script[r][0].role) : first,
  )
  const seats = game.roles.map((role): BargainingAgent => ({
    move({ round, invalid }) {
      const move = script[round - 1]?.find((one) => one.role === role)?.attempts[invalid.length]
      if (move === undefined)
        notices.add('Where the script has no valid attempt for a turn, the player passes.')
      return move ?? { type: 'noop' }
    },
  }))
  return { negotiation: { ...drawn, firsts }, seats }
}

function stageRedline(game: RedlineGame, data: unknown, seed: number, notices: Set<string>): Staging {
  const { script, vendor_start } = schema.parse(
    caseOf({
      vendor_start: schema.wholeNumber(0, MAX_AMOUNT).optional(),
      script: listOfRounds(schema.fields({ buyer: attempts, vendor: attempts.optional() })),
    }),
    data,
  )
  const buyer: BargainingAgent = {
    move({ round, invalid }) {
      const move = script[round - 1]?.buyer[invalid.length]
      if (move === undefined)
        notices.add(`The script has no valid attempt for the buyer in round ${round}, so there is no deal.`)
      // The buyer cannot pass, so its silence is as many unreadable attempts as end its game.
      return move ?? '(no reply)'
    },
  }
  const vendor: BargainingAgent = {
    move(view) {
      const written = script[view.round - 1].vendor
      if (!written && game.vendor === 'scripted') {
        notices.add('Where the script has no vendor, the scripted vendor answers.')
        return scriptedVendor(view as VendorView)
      }
      const move = written?.[view.invalid.length]
      if (move === undefined)
        notices.add('Where the script has no valid attempt for the vendor, it keeps its figure.')
      return move ?? { type: 'reject' }
    },
  }
  const negotiation =
    vendor_start === undefined ? openNegotiation(game, {}, seed) : { game, vendorStart: vendor_start }
  return { negotiation, seats: [buyer, vendor] }
}

const isNoisy = (game: Game): boolean =>
  game.protocol === 'platform' && game.sides.some(({ noise }) => noise.some(Boolean))

function withoutNoise(file: object): object {
  const game = gameInFile(file)
  if (!isNoisy(game)) return file
  const none = game.roles.map((role) => [role, { uncertainty_min: 0, uncertainty_max: 0 }] as const)
  return mergeOver(file, { utility_functions: Object.fromEntries(none) }) as object
}

/** A script is there to check a result, so the game's own noise is drawn only if a seed is given. */
export async function playScript(given: object, data: unknown, chosenSeed?: number): Promise<ScriptedPlay> {
  const { config } = schema.parse(
    caseOf({ config: z.custom(schema.isMapping, schema.expecting('a mapping')).nullish() }),
    data,
  )
  const [base, seed] = [chosenSeed === undefined ? withoutNoise(given) : given, chosenSeed ?? 0]
  const file = atField(['config'], () => checkGame(mergeOver(base, config)))
  const game = gameInFile(file)
  const notices = new Set<string>()
  if (isNoisy(gameInFile(given)) && chosenSeed === undefined && !isNoisy(game))
    notices.add("The game's noise is left out. Give a seed to draw it.")
  const { negotiation, seats } =
    game.protocol === 'redline'
      ? stageRedline(game, data, seed, notices)
      : stagePlatform(game, data, seed, notices)
  const machine = machineOf(negotiation)
  const history = await drive(machine, (seat, state) => seats[seat].move(machine.observe(state, seat)))
  const unplayed = (data as { script: unknown[] }).script.length - history.states.at(-1)!.round
  if (unplayed > 0) notices.add(`The game ended with ${plural(unplayed, 'round')} of the script unplayed.`)
  return {
    file,
    config,
    account: writeAccount(negotiation, history),
    lines: transcriptOf(negotiation, history),
    notices: [...notices],
  }
}
