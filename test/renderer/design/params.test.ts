import { expect, test } from 'vitest'
import { valueAt } from '../../../engine/core/parameter'
import { familyNamed } from '../../../engine/games'
import { InputError, type Problem } from '../../../engine/input/errors'
import { gamesWith } from '../../../experiments/spec/params'
import { paramText, refusedStrays, typedParam } from '../../../renderer/pages/design/params'

const family = familyNamed('bargaining')
const games = Object.entries(family.games.builtIn).map(([name, game]) => {
  const file = family.games.check(game)
  return { name, file, parameters: family.spec.params!.declared(file) }
})

function problemsOf(file: object, params: unknown): readonly Problem[] {
  try {
    gamesWith(family, file, params)
    return []
  } catch (error) {
    if (error instanceof InputError) return error.problems
    throw error
  }
}

test.each(games)('whatever was set for $name can be cleared once the game is changed', (first) => {
  const stuck = first.parameters.flatMap(({ path }) => {
    const params = path.reduceRight((inner, key) => ({ [key]: inner }), valueAt(first.file, path) ?? 1)
    return games.flatMap(({ name, file, parameters }) => {
      const problems = problemsOf(file, params)
      const hasField = parameters.some((other) => other.path.join() === path.join())
      const hasButton = refusedStrays(params, parameters, problems, []).length > 0
      return problems.length > 0 && !hasField && !hasButton ? `${path.join('.')} in ${name}` : []
    })
  })
  expect(stuck).toEqual([])
})

test.each(games)('each list of $name is read back as the form prints it', ({ file, parameters }) => {
  for (const parameter of parameters.filter(({ list }) => list)) {
    const value = valueAt(file, parameter.path)
    if (value === undefined) continue
    expect(typedParam(parameter, paramText(parameter, value))).toEqual(value)
  }
})
