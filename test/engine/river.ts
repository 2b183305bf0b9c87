import type { GameFile } from '../../engine/games/commitment/rules/game-file'

/** Actions 0 to 3 are Upland's, 4 is Delta's and 5 is Coast's. */
export const river = (): GameFile => ({
  name: 'River treaty',
  players: [
    { name: 'Upland', actions: ['limit dams', 'share data', 'plant banks', 'open locks'] },
    { name: 'Delta', actions: ['pay for upkeep'] },
    { name: 'Coast', actions: ['dredge'] },
  ],
  goals: [
    {
      name: 'Steady flow',
      kind: 'all-or-nothing',
      requires: { Upland: ['limit dams'], Delta: ['pay for upkeep'] },
      utilities: { Upland: -2, Delta: 10 },
    },
    {
      name: 'Shipping',
      requires: { Upland: ['open locks'], Coast: ['dredge'] },
      utilities: { Upland: 4, Delta: -1, Coast: 6 },
    },
  ],
  order: ['Upland', 'Delta', 'Coast'],
  exclusive: [
    [
      { player: 'Upland', action: 'share data' },
      { player: 'Delta', action: 'pay for upkeep' },
    ],
  ],
})
