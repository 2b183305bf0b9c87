import { schemaOf, seedSchema } from '../../engine/core/parameter'
import { RECIPE_PARAMETERS, recipeProblems, type Recipe } from '../../engine/games/commitment/rules/generator'
import { generateFile } from '../../engine/games/commitment/rules/source'
import { InputError } from '../../engine/input/errors'
import { flagOf } from './flags'
import { asFlags, parseFlag } from './inputs'
import { printJson, type OutOption } from './output'

export async function generate(options: OutOption & Record<string, unknown>): Promise<void> {
  const recipe = Object.fromEntries(
    RECIPE_PARAMETERS.map((parameter) => [
      parameter.name,
      parseFlag(flagOf(parameter.name), schemaOf(parameter), options[parameter.name]),
    ]),
  ) as Recipe
  const seed = parseFlag('--seed', seedSchema, options.seed)
  asFlags(() => {
    const problems = recipeProblems(recipe)
    if (problems.length > 0) throw new InputError(problems)
  })
  await printJson(await generateFile(recipe, seed), options)
}
