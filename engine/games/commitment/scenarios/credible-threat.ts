import type { GameFile } from '../rules/game-file'

export const credibleThreat: GameFile = {
  name: 'The mill stream',
  description:
    'An invented illustration of a credible threat. Two neighbours can each ruin the orchard, and each will ' +
    'forswear it for a price. The mill would gain by carrying out its threat, and the quarry would lose. In exact ' +
    'play the orchard pays the mill and not the quarry. A myopic orchard pays neither, and loses its water.',
  players: [
    {
      name: 'Mill',
      briefing:
        'Diverting the stream would turn your wheel a little faster. A new wheel, at the expense of the orchard, ' +
        'would be better still. Once you sign the covenant, you can never divert.',
      actions: ['divert the stream', 'sign the water covenant'],
    },
    {
      name: 'Orchard',
      briefing:
        'Your trees need the stream, and your fruit leaves by the quarry lane. Before you pay anybody, ask what ' +
        'they would really do if you refused.',
      actions: ['pay for a new wheel', 'pay a lane toll'],
    },
    {
      name: 'Quarry',
      briefing:
        'You can close the lane and would like a toll for keeping it open. But your own carts use it too.',
      actions: ['close the lane', 'grant a right of way'],
    },
  ],
  goals: [
    {
      name: 'Stream diverted',
      requires: { Mill: ['divert the stream'] },
      utilities: { Mill: 5, Orchard: -24 },
    },
    {
      name: 'New wheel',
      requires: { Orchard: ['pay for a new wheel'] },
      utilities: { Mill: 9, Orchard: -8 },
    },
    {
      name: 'Lane closed',
      requires: { Quarry: ['close the lane'] },
      utilities: { Quarry: -5, Orchard: -24 },
    },
    { name: 'Toll paid', requires: { Orchard: ['pay a lane toll'] }, utilities: { Quarry: 9, Orchard: -8 } },
    {
      name: 'Rights signed away',
      requires: { Mill: ['sign the water covenant'] },
      utilities: { Mill: -1 },
    },
    { name: 'Lane made public', requires: { Quarry: ['grant a right of way'] }, utilities: { Quarry: -1 } },
  ],
  order: ['Mill', 'Orchard', 'Quarry'],
  exclusive: [
    [
      { player: 'Mill', action: 'divert the stream' },
      { player: 'Mill', action: 'sign the water covenant' },
    ],
    [
      { player: 'Quarry', action: 'close the lane' },
      { player: 'Quarry', action: 'grant a right of way' },
    ],
  ],
}
