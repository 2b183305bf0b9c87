import type { GameFile } from '../rules/game-file'

export const poisonPill: GameFile = {
  name: 'The harbour waiver',
  description:
    'An invented illustration of a poison pill. The port and the fishers both want a deeper channel, so the ' +
    'port attaches a waiver to the deal. Myopic fishers sign, since the package beats having nothing. Exact ' +
    'play refuses, knowing that the channel will be dug anyway.',
  players: [
    {
      name: 'Port',
      briefing:
        'Larger ships are passing you by, so you need the channel whatever the fishers do. Dredging stirs up ' +
        'silt, and you would like never to be sued for it.',
      actions: ['dredge the channel', 'lower the berth fees'],
    },
    {
      name: 'Fishers',
      briefing:
        'A deeper channel lets you land at any tide. Your right to claim for spoiled shellfish beds is worth ' +
        'nearly as much.',
      actions: ['move the moorings', 'waive damage claims'],
    },
    {
      name: 'Town',
      briefing: 'You want trade back on the quay. A new road is no use unless the port lowers its fees.',
      actions: ['rebuild the quay road'],
    },
  ],
  goals: [
    {
      name: 'Deeper channel',
      requires: { Port: ['dredge the channel'], Fishers: ['move the moorings'] },
      utilities: { Port: 30, Fishers: 30, Town: 4 },
    },
    {
      name: 'Port freed of liability',
      pill: true,
      requires: { Fishers: ['waive damage claims'] },
      utilities: { Port: 10, Fishers: -22 },
    },
    {
      name: 'Busier quay',
      kind: 'all-or-nothing',
      requires: { Port: ['lower the berth fees'], Town: ['rebuild the quay road'] },
      utilities: { Port: 3, Fishers: 2, Town: 9 },
    },
  ],
  order: ['Port', 'Fishers', 'Town'],
}
