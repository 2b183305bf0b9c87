import type { GameFile } from '../rules/game-file'

export const costlySetup: GameFile = {
  name: 'The island cable',
  description:
    'An invented illustration of a costly set-up move. Wind power would repay all three parties, but only once ' +
    'each has paid for its part, and an offer binds two at most. Somebody must take a loss first. Myopic players ' +
    'never do, and settle for a small side deal. Exact play takes the loss, and everybody ends better off.',
  players: [
    {
      name: 'Island',
      briefing:
        'You burn shipped diesel and have wind to spare. Turbines earn nothing until the power is sold.',
      actions: ['raise the turbines', 'lease the old pier'],
    },
    {
      name: 'Grid',
      briefing:
        'The cable is the dearest part. It earns nothing without power at one end and a buyer at the other.',
      actions: ['lay the cable'],
    },
    {
      name: 'Foundry',
      briefing:
        'Cheap power would halve your costs, if you refit first. You could also use a pier for your barges.',
      actions: ['refit the furnaces', 'ship through the island'],
    },
  ],
  goals: [
    {
      name: 'Wind power sold',
      kind: 'all-or-nothing',
      requires: { Island: ['raise the turbines'], Grid: ['lay the cable'], Foundry: ['refit the furnaces'] },
      utilities: { Island: 24, Grid: 26, Foundry: 20 },
    },
    { name: 'Turbine loan', requires: { Island: ['raise the turbines'] }, utilities: { Island: -8 } },
    { name: 'Cable bill', requires: { Grid: ['lay the cable'] }, utilities: { Grid: -12 } },
    { name: 'Furnaces idle', requires: { Foundry: ['refit the furnaces'] }, utilities: { Foundry: -6 } },
    {
      name: 'Barge traffic',
      kind: 'all-or-nothing',
      requires: { Island: ['lease the old pier'], Foundry: ['ship through the island'] },
      utilities: { Island: 3, Foundry: 2 },
    },
  ],
  order: ['Island', 'Grid', 'Foundry'],
}
