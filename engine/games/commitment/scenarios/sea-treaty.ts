import type { GameFile } from '../rules/game-file'
import { SEA_TREATY_GOALS } from './sea-treaty-goals'

export const seaTreaty: GameFile = {
  name: 'The inland sea convention',
  description:
    'An invented illustration of a treaty among 12 parties that share a shrinking sea: water for power, ' +
    'quotas, clean-up and finance, with three either-or choices and one poison pill. The seed draws the turn ' +
    'order, and the order decides whether the shelf is drilled or protected. Myopic parties beat no negotiation, ' +
    'and pessimists (the lower lens) reach more welfare still, though they swallow the pill.',
  players: [
    {
      name: 'Highmark',
      briefing:
        'You hold the headwaters. A high dam would light your cities, but you would give it up for a ' +
        'buyer of your power.',
      actions: ['release the spring flood', 'build the high dam', 'export winter power'],
    },
    {
      name: 'Corvane',
      briefing: 'Your cotton drinks a third of the river. You will save water only if others pay for it.',
      actions: ['line the canals', 'cap cotton acreage', 'limit fertiliser'],
    },
    {
      name: 'Ostrel',
      briefing:
        'You are the delta, and all that is done upstream ends in your fields and wells. You have little ' +
        'money.',
      actions: ['protect the reed beds', 'treat city sewage', 'host the commission'],
    },
    {
      name: 'Brannock',
      briefing:
        'Your smelters foul the sea and run short of power each winter. You can afford to clean up, at a ' +
        'price.',
      actions: ['filter smelter waste', 'buy upland power', 'pay into the sea fund'],
    },
    {
      name: 'Sarnesse',
      briefing: 'Oil under the northern shelf is your future. You would rather not be liable for a spill.',
      actions: ['drill the northern shelf', 'accept spill liability', 'sell gas upstream'],
    },
    {
      name: 'Tolmere',
      briefing:
        'Your fleet is the largest, and the sturgeon are failing. Quotas are pointless unless your rival ' +
        'keeps them too.',
      actions: ['accept sturgeon quotas', 'open the catch records', 'waive pollution claims'],
    },
    {
      name: 'Veyra',
      briefing: 'Your islands live on fish and visitors. One spill on the northern shelf would end both.',
      actions: ['end bottom trawling', 'declare the shelf a reserve', 'patrol for poachers'],
    },
    {
      name: 'Dunmarrow',
      briefing:
        'You own the only canal to the ocean. Its tolls pay for your state, and its ships bring in alien ' +
        'species.',
      actions: ['cut canal tolls', 'inspect ballast water', 'deepen the canal'],
    },
    {
      name: 'Kethra',
      briefing: 'You are landlocked, and your grain needs a way out. Your mine tailings sit above the river.',
      actions: ['seal the tailings ponds', 'build the grain railway', 'share river gauges'],
    },
    {
      name: 'Lissom',
      briefing: 'Your resorts need clean beaches, and your port needs cargo.',
      actions: ['open the port to transit', 'upgrade resort drains', 'fund the hatchery'],
    },
    {
      name: 'Development Bank',
      briefing:
        'You lend for lasting results. Every grant costs you, and your board wants a commission that can ' +
        'check them.',
      actions: ['finance canal lining', 'finance sewage works', 'fund the commission'],
    },
    {
      name: 'Wetlands Trust',
      briefing: 'You have no territory, only scientists and a good name. You want the sea alive.',
      actions: ['run the monitoring', 'certify the fishery'],
    },
  ],
  goals: SEA_TREATY_GOALS,
  exclusive: [
    [
      { player: 'Highmark', action: 'build the high dam' },
      { player: 'Highmark', action: 'release the spring flood' },
    ],
    [
      { player: 'Highmark', action: 'build the high dam' },
      { player: 'Highmark', action: 'export winter power' },
    ],
    [
      { player: 'Sarnesse', action: 'drill the northern shelf' },
      { player: 'Veyra', action: 'declare the shelf a reserve' },
    ],
  ],
}
