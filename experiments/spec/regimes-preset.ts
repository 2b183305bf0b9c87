// The paper's regimes, with as much of its grid as about ten minutes of one core allow.

const LENSES = ['myopic', 'upper', 'lower']
const ALIGNMENTS = ['adversarial', 'cooperative']

const REGIMES = {
  players: 10,
  goals: 15,
  alignment: ALIGNMENTS,
  payoffs: ['balanced', 'negative', 'positive'],
}
const LARGE = { ...REGIMES, actions: 5 }
const WITH_PILLS = { ...LARGE, payoffs: 'negative', poisonPill: true }

const GRID = { allOrNothing: [0, 0.15, 0.3, 0.5], factors: 5, zipf: [1.6, 3] }
const ONE_POINT = { allOrNothing: 0.3, factors: 5, zipf: 1.6 }

const large = (structure: object, conditions: object): object[] =>
  [LARGE, WITH_PILLS].map((regimes) => ({
    generate: { ...regimes, ...structure },
    ceiling: true,
    ...conditions,
  }))

export function regimesSpec(climateFiles: readonly string[]): object {
  const small = {
    generate: { ...REGIMES, actions: 1, ...GRID },
    agents: [...LENSES, 'adaptive', 'learned', { use: 'planner', effort: 1000, exactEnding: false }],
  }
  const solvablePills = {
    generate: { ...WITH_PILLS, ...GRID, players: 5, actions: 2, goals: 8 },
    agents: [{ use: 'planner', exactEnding: false }, 'myopic'],
    seating: 'challenge',
  }
  return {
    name: 'frontier',
    games: [
      small,
      ...large(GRID, { agents: [...LENSES, 'adaptive'] }),
      ...large(ONE_POINT, { agents: ['planner', ...LENSES], seating: 'challenge' }),
      ...large(ONE_POINT, { agents: 'learned' }),
      ...large(ONE_POINT, { agents: 'planner', seeds: 10 }),
      solvablePills,
      ...climateFiles.map((file) => ({
        file,
        agents: [...LENSES, 'adaptive', 'learned', 'planner'],
        seeds: 1,
      })),
    ],
    rules: 'standard',
    seeds: 50,
  }
}
