import type { Maximise, IntegerProgram } from '../../engine/core/integer-program'

const SECONDS = 120
const OPTIONS = {
  output_flag: false,
  mip_rel_gap: 0,
  mip_abs_gap: 0,
  mip_feasibility_tolerance: 1e-9,
  time_limit: SECONDS,
}

const sumOf = (variables: readonly number[], weights: readonly number[]): string =>
  variables
    .flatMap((v, i) =>
      weights[i] === 0 ? [] : `${weights[i] < 0 ? '-' : '+'} ${Math.abs(weights[i])} x${v}`,
    )
    .join('\n') || '0 x0'

/** In the CPLEX LP format. */
function write({ objective, constraints }: IntegerProgram): string {
  const all = [...objective.keys()]
  return [
    `Maximize\n${sumOf(all, objective)}`,
    'Subject To',
    ...constraints.map(
      ({ variables, weights, atLeast }, i) => `c${i}: ${sumOf(variables, weights)} >= ${atLeast}`,
    ),
    'Binary',
    ...all.map((v) => `x${v}`),
    'End',
  ].join('\n')
}

async function load(): Promise<Maximise> {
  const highs = await (await import('highs')).default()
  return (program) => {
    const solution = highs.solve(write(program), OPTIONS)
    if (solution.Status !== 'Optimal')
      throw new Error(
        `The ceiling was not found within ${SECONDS} s (${solution.Status}). Set ceiling to false for this game.`,
      )
    return program.objective.map((_, v) => Math.round(solution.Columns[`x${v}`]?.Primal ?? 0))
  }
}

let loading: Promise<Maximise> | undefined

/** HiGHS, loaded on first use, since most sweeps never need it. */
export const loadSolver = (): Promise<Maximise> => (loading ??= load())
