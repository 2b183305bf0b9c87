import { expect, test } from 'vitest'
import { FAMILIES } from '../../../engine/games'
import { agentColour } from '../../../experiments/analysis/palette'

test.each(FAMILIES.map(({ spec }) => spec))(
  "$name: no two agents, a person and the user's own among them, share a colour",
  ({ agents }) => {
    const names = [...agents.map(({ name }) => name), 'person', 'my-model']
    for (const dark of [false, true]) {
      expect(new Set(names.map((name) => agentColour(name, dark))).size).toBe(names.length)
    }
  },
)
