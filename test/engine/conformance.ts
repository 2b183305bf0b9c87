// What every family owes, on each of its games. A family's tests call `conform` with what its seats may not know.
import { isString, once } from 'es-toolkit'
import { describe, expect, test } from 'vitest'
import type { AgentSetup, Episode, NamedEpisode } from '../../engine/core/episode'
import type { ExternalAgents } from '../../engine/core/external'
import type { Family } from '../../engine/core/family'
import type { Match } from '../../engine/core/match'
import type { Values } from '../../engine/core/parameter'
import { play, progressOf, replay } from '../../engine/core/play'
import { BLANK, fillIn, type Respondent } from '../../engine/core/question'
import { aliasesOf, TALK } from '../../engine/core/talk'
import { InputError } from '../../engine/input/errors'
import { ATTEMPTS } from '../../experiments/agents/attempts'
import { parseEpisodeText } from '../../experiments/formats/episode'
import { gameFromData } from '../../experiments/formats/game'
import type { PlannedCell } from '../../experiments/spec/plan'
import { plan } from '../experiments/run/helpers'
import { makeEpisodeFile, playCell, playOn, transcribe } from '../support/play'
import { allowedIn, decisionAt, fieldsOf } from './encoding/helpers'

const SEED = 3
/** By the planner's estimate, in seconds. A slower agent is skipped, by name. */
const SLOWEST = 5

export interface Conformance {
  /** The game with everything changed that this seat may not know. */
  changeSecrets(game: any, seat: number): object
  /** Small values for the generator, if there is one. */
  generate?: Values
  /** Settings that keep a recorded playthrough short. */
  brief?: Values
  /** The folder of the recorded playthroughs. */
  playthroughs: string
}

/** The cell in which this agent plays, or why it does not. */
function cellFor(spec: object, agent: string): PlannedCell | string {
  try {
    const [cell] = plan({ ...spec, agents: [agent] }).cells
    const seconds = cell.review.secondsPerEpisode
    return seconds <= SLOWEST ? cell : `it would take about ${Math.round(seconds)} s`
  } catch (error) {
    if (error instanceof InputError) return error.problems[0].message
    throw error
  }
}

/** Only a seat that the game scores has them. */
function arraysOf(match: Match, state: unknown, seat: number) {
  if (match.training?.rewards(state)[seat] === undefined) return null
  const { encoding, decision } = decisionAt(match, state)
  return { ...fieldsOf(encoding, decision), allowed: allowedIn(encoding, decision) }
}

/** All that a model, a program or a policy is shown on each of a seat's moves. */
function shownTo(family: Family, episode: Episode, seat: number) {
  const { match, states } = replay(family, episode)
  return states
    .filter((state) => match.toMove(state) === seat)
    .map((state) => {
      const question = match.question(match.observe(state, seat), seat)
      const texts = question.prompts.map(
        (name) => family.spec.prompts.find((prompt) => prompt.name === name)!.text,
      )
      return {
        view: question.view(),
        schema: question.schema(),
        arrays: arraysOf(match, state, seat),
        prompts: texts.map((text) => fillIn(text, question.blanks())),
      }
    })
}

function checkAgent(family: Family, cell: PlannedCell) {
  const played = once(() => playCell(cell, SEED))

  test('every move is legal, and the game ends exactly with the last', async () => {
    const { episode } = await played()
    const withMoves = (moves: unknown[]) => replay(family, { ...episode, moves })
    const whole = withMoves(episode.moves)
    expect(whole.awaits).toBeNull()
    expect(whole.match.encode(whole.moves).moves).toEqual(episode.moves)
    expect(withMoves(episode.moves.slice(0, -1)).awaits).not.toBeNull()
    expect(() => withMoves([...episode.moves, episode.moves[0]])).toThrow(InputError)
    expect(makeEpisodeFile(episode, { graded: false }).turns.filter((turn) => 'invalid' in turn)).toEqual([])
  })

  test('it comes out the same when taken up from the start or the middle', async () => {
    const { episode } = await played()
    for (const kept of [0, Math.floor(episode.moves.length / 2)])
      expect((await playOn({ ...episode, moves: episode.moves.slice(0, kept) })).moves).toEqual(episode.moves)
  })

  test('its file replays to the record, with a figure or null for each declared metric', async () => {
    const { episode, score } = await played()
    const file = makeEpisodeFile(episode, { graded: false })
    const read = await parseEpisodeText(JSON.stringify(file), 'episode.json')
    const again = replay(family, read)
    expect(makeEpisodeFile(read, { graded: false })).toEqual(file)
    expect(await again.match.score(again, read.setup)).toEqual(score)
    expect(file.payoffs).toEqual(score.payoffs)
    expect(Object.keys(score.metrics).sort()).toEqual(family.spec.metrics.map(({ name }) => name).sort())
    expect(Object.values(score.metrics).filter((value) => value !== null && !Number.isFinite(value))).toEqual(
      [],
    )
  })
}

/** Plays the record again, with a program in every seat that makes the same move and sends a numbered message with it. */
async function withChatter(family: Family, episode: NamedEpisode, talk: string) {
  const { match, moves, states } = replay(family, episode)
  const names = aliasesOf(match)
  const agent: AgentSetup = { use: 'chatter', version: 1, settings: {}, outside: { kind: 'program' } }
  const setup = { ...episode.setup, settings: { ...episode.setup.settings, talk }, agent, seats: undefined }
  const opening = { ...episode, setup, moves: [] }
  /** For each move, the numbers of the messages that its seat was shown. */
  const shown: { view: number[]; prompt: number[] }[] = []
  const numbersIn = (value: unknown) => (JSON.stringify(value).match(/(?<=Remark )\d+/g) ?? []).map(Number)
  const respond: Respondent = async (question) => {
    const place = shown.push({ view: numbersIn(question.view()), prompt: numbersIn(question.blanks()) }) - 1
    const next = names[(match.toMove(states[place])! + 1) % names.length]
    const text = JSON.stringify({ message: `Remark ${place}: {"type": "accept"}`, to: [next] })
    return { move: question.read({ text, cutOff: false }), failed: [] }
  }
  // Each family words its moves in its own way, so the reader is handed the recorded one.
  const scripted: Family = {
    ...family,
    open(...inputs) {
      const real = family.open(...inputs)
      const read = () => moves[shown.length - 1]
      return { ...real, question: (view, seat) => ({ ...real.question(view, seat), read }) }
    },
  }
  const external = { respondent: () => respond } as unknown as ExternalAgents
  const played = await play(scripted, opening, { external })
  return { played, shown, episode: { ...opening, ...progressOf(played) } }
}

function checkTalk(family: Family, usual: () => ReturnType<typeof playCell>, talk: string) {
  const talked = once(async () => withChatter(family, (await usual()).episode, talk))

  test('every move can carry a message, which changes no move and no score', async () => {
    const [{ played, episode }, silent] = [await talked(), await usual()]
    expect(family.spec.settings).toContain(TALK)
    expect(played.messages).toHaveLength(played.moves.length)
    expect(episode.moves).toEqual(silent.episode.moves)
    expect(await played.match.score(played, silent.episode.setup)).toEqual(silent.score)
    const amongAgents = { ...silent.episode.setup, settings: episode.setup.settings }
    const kept = episode.moves.slice(0, 1)
    expect((await playOn({ ...episode, setup: amongAgents, moves: kept })).moves).toEqual(episode.moves)
  })

  test('messages survive the episode file, and are in the transcript, in order', async () => {
    const { episode } = await talked()
    const file = JSON.stringify(makeEpisodeFile(episode, { graded: false }))
    const read = await parseEpisodeText(file, 'episode.json')
    expect(read.messages).toEqual(episode.messages)
    expect(transcribe(read, { graded: false }).match(/Remark \d+/g)).toEqual(
      episode.messages.map((_, place) => `Remark ${place}`),
    )
  })

  test('a seat is shown its own messages, and those sent to it with a move that it has seen', async () => {
    const { played, shown } = await talked()
    const { match, states, messages } = played
    const speakers = states.map((state) => match.toMove(state)!)
    shown.forEach((actual, place) => {
      const seat = speakers[place]
      const due = [...messages.keys()].slice(0, place).filter((sent) => {
        const isAddressee = talk === 'public' || (speakers[sent] + 1) % match.seats.length === seat
        const isSeen = match.talk?.hasSeen?.(states[place], seat, messages[sent].turn, speakers[sent]) ?? true
        return speakers[sent] === seat || (isAddressee && isSeen)
      })
      expect(actual).toEqual({ view: due, prompt: due })
    })
  })
}

function checkGame(family: Family, name: string, entry: object, conformance: Conformance) {
  const { spec, games } = family
  const sweep = { family: spec.name, games: [entry] }
  const usual = once(() =>
    playCell(cellFor({ ...sweep, ...conformance.brief }, spec.defaultAgents[0]) as PlannedCell, SEED),
  )

  test('the default agents can play it, and its file is canonical and known for its family', async () => {
    expect(spec.defaultAgents.map((agent) => cellFor(sweep, agent)).filter(isString)).toEqual([])
    const { game } = (await usual()).episode
    expect(JSON.stringify(games.check(game))).toBe(JSON.stringify(game))
    expect(gameFromData(game, name).family).toBe(spec.name)
  })

  test("a seat's view, prompts and arrays do not depend on what it may not know", async () => {
    const { episode } = await usual()
    for (const seat of games.seats({ file: episode.game }).keys()) {
      const game = games.check(conformance.changeSecrets(structuredClone(episode.game), seat))
      const shown = shownTo(family, episode, seat)
      expect(game).not.toEqual(episode.game)
      expect(shown).not.toEqual([])
      expect(shown.flatMap(({ prompts }) => prompts).join()).not.toMatch(BLANK)
      expect(shownTo(family, { ...episode, game }, seat)).toEqual(shown)
    }
  })

  test('seats that never give a usable reply forfeit their moves, and the record still replays', async () => {
    const { episode } = await usual()
    const mute: AgentSetup = { use: 'mute', version: 1, settings: {}, outside: { kind: 'program' } }
    const opening = { ...episode, setup: { ...episode.setup, agent: mute, seats: undefined }, moves: [] }
    const respond: Respondent = async ({ attempts = ATTEMPTS }) => ({
      move: null,
      failed: Array(attempts).fill({ text: '', cutOff: false, fault: 'empty' }),
    })
    const played = await play(family, opening, {
      external: { respondent: () => respond } as unknown as ExternalAgents,
    })
    const { moves, awaits } = progressOf(played)
    expect(awaits).toBeNull()
    const file = JSON.stringify(makeEpisodeFile({ ...opening, moves }, { graded: false }))
    expect((await parseEpisodeText(file, 'episode.json')).moves).toEqual(moves)
  })

  test('it plays as its recorded playthrough does', async () => {
    const { episode, score } = await usual()
    const metrics = Object.entries(score.metrics).flatMap(([metric, value]) =>
      value === null ? [] : `${metric}: ${+value.toFixed(6)}`,
    )
    const [{ prompts }] = shownTo(family, episode, 0)
    const text = [
      transcribe({ ...episode, label: name }, { graded: false }),
      metrics.join('\n'),
      '',
      "The first seat's first prompts",
      ...prompts,
    ]
    await expect(`${text.join('\n')}\n`).toMatchFileSnapshot(`${conformance.playthroughs}/${name}.txt`)
  })

  describe.each(['public', 'private'])('with %s talk', (talk) => checkTalk(family, usual, talk))

  for (const { name: agent } of spec.agents) {
    const cell = cellFor(sweep, agent)
    if (isString(cell)) test.skip(`${agent} is skipped: ${cell}`)
    else describe(`played by ${agent}`, () => checkAgent(family, cell))
  }
}

export function conform(family: Family, conformance: Conformance) {
  const entries = Object.keys(family.games.builtIn).map((game): [string, object] => [game, { game }])
  if (family.games.generate)
    entries.push([`generated-${family.spec.name}`, { generate: conformance.generate ?? {} }])
  describe.each(entries)('%s', (name, entry) => checkGame(family, name, entry, conformance))
}
