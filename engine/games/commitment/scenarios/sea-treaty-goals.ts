import type { GoalEntry } from '../rules/game-file'

export const SEA_TREATY_GOALS: GoalEntry[] = [
  {
    name: 'Sea level held',
    requires: { Highmark: ['release the spring flood'], Corvane: ['line the canals', 'cap cotton acreage'] },
    utilities: {
      Ostrel: 24,
      Tolmere: 12,
      Veyra: 6,
      Lissom: 9,
      Dunmarrow: 6,
      'Wetlands Trust': 15,
      'Development Bank': 6,
    },
  },
  {
    name: 'Winter power lost',
    requires: { Highmark: ['release the spring flood'] },
    utilities: { Highmark: -7, Corvane: 4 },
  },
  {
    name: 'High dam built',
    requires: { Highmark: ['build the high dam'] },
    utilities: { Highmark: 6, Corvane: -9, Ostrel: -12, 'Wetlands Trust': -6 },
  },
  {
    name: 'Power for gas',
    kind: 'all-or-nothing',
    requires: {
      Highmark: ['export winter power'],
      Brannock: ['buy upland power'],
      Sarnesse: ['sell gas upstream'],
    },
    utilities: { Highmark: 18, Brannock: 10, Sarnesse: 7 },
  },
  {
    name: 'Canals modernised',
    kind: 'all-or-nothing',
    requires: { Corvane: ['line the canals'], 'Development Bank': ['finance canal lining'] },
    utilities: { Corvane: 12, 'Development Bank': 7 },
  },
  {
    name: 'Farm incomes cut',
    requires: { Corvane: ['line the canals', 'cap cotton acreage', 'limit fertiliser'] },
    utilities: { Corvane: -15 },
  },
  {
    name: 'Algal blooms ended',
    requires: {
      Corvane: ['limit fertiliser'],
      Ostrel: ['treat city sewage'],
      Lissom: ['upgrade resort drains'],
    },
    utilities: { Lissom: 18, Veyra: 9, Tolmere: 9, Ostrel: 6, 'Wetlands Trust': 9 },
  },
  {
    name: 'Safe water in the delta',
    kind: 'all-or-nothing',
    requires: { Ostrel: ['treat city sewage'], 'Development Bank': ['finance sewage works'] },
    utilities: { Ostrel: 12, 'Development Bank': 9 },
  },
  {
    name: 'Sewage works paid for',
    requires: { Ostrel: ['treat city sewage'], Lissom: ['upgrade resort drains'] },
    utilities: { Ostrel: -8, Lissom: -8 },
  },
  {
    name: 'Heavy metals out of the sea',
    requires: { Brannock: ['filter smelter waste'], Kethra: ['seal the tailings ponds'] },
    utilities: { Ostrel: 10, Tolmere: 10, Lissom: 6, 'Wetlands Trust': 8, Brannock: 4 },
  },
  {
    name: 'Industry pays to clean up',
    requires: { Brannock: ['filter smelter waste'], Kethra: ['seal the tailings ponds'] },
    utilities: { Brannock: -12, Kethra: -8 },
  },
  {
    name: 'Polluters immune',
    pill: true,
    requires: { Tolmere: ['waive pollution claims'] },
    utilities: { Brannock: 9, Sarnesse: 5, Tolmere: -11 },
  },
  {
    name: 'Shelf oil flowing',
    requires: { Sarnesse: ['drill the northern shelf'] },
    utilities: { Sarnesse: 14, Dunmarrow: 4, Veyra: -14, Tolmere: -5, Lissom: -5, 'Wetlands Trust': -8 },
  },
  {
    name: 'Spills insured',
    requires: { Sarnesse: ['accept spill liability'] },
    utilities: { Sarnesse: -5, Veyra: 6, Lissom: 4, Tolmere: 3 },
  },
  {
    name: 'Breeding grounds protected',
    requires: { Veyra: ['declare the shelf a reserve'], Ostrel: ['protect the reed beds'] },
    utilities: { 'Wetlands Trust': 14, Tolmere: 8, Veyra: 4, Ostrel: -4 },
  },
  {
    name: 'Sturgeon recover',
    kind: 'all-or-nothing',
    requires: {
      Tolmere: ['accept sturgeon quotas'],
      Veyra: ['end bottom trawling', 'patrol for poachers'],
      Lissom: ['fund the hatchery'],
    },
    utilities: { Tolmere: 22, Veyra: 16, Lissom: 8, Ostrel: 5, 'Wetlands Trust': 12 },
  },
  {
    name: 'Catches cut',
    requires: { Tolmere: ['accept sturgeon quotas'], Veyra: ['end bottom trawling'] },
    utilities: { Tolmere: -8, Veyra: -6, 'Wetlands Trust': 6 },
  },
  {
    name: 'Certified caviar',
    kind: 'all-or-nothing',
    requires: {
      Tolmere: ['accept sturgeon quotas', 'open the catch records'],
      'Wetlands Trust': ['certify the fishery'],
    },
    utilities: { Tolmere: 10, 'Wetlands Trust': 4 },
  },
  {
    name: 'Grain corridor',
    kind: 'all-or-nothing',
    requires: {
      Kethra: ['build the grain railway'],
      Lissom: ['open the port to transit'],
      Dunmarrow: ['cut canal tolls'],
    },
    utilities: { Kethra: 20, Lissom: 8, Dunmarrow: 9, Corvane: 4 },
  },
  {
    name: 'Tolls forgone',
    requires: { Dunmarrow: ['cut canal tolls'] },
    utilities: { Dunmarrow: -5, Sarnesse: 3, Brannock: 3, Kethra: 2 },
  },
  {
    name: 'Ocean tankers admitted',
    requires: { Dunmarrow: ['deepen the canal'] },
    utilities: { Dunmarrow: 5, Sarnesse: 6, Brannock: 3, Tolmere: -4, 'Wetlands Trust': -5 },
  },
  {
    name: 'Alien species kept out',
    requires: { Dunmarrow: ['inspect ballast water'] },
    utilities: { Dunmarrow: -3, Tolmere: 6, Veyra: 4, 'Wetlands Trust': 5 },
  },
  {
    name: 'A commission with teeth',
    kind: 'all-or-nothing',
    requires: {
      Ostrel: ['host the commission'],
      'Development Bank': ['fund the commission'],
      Kethra: ['share river gauges'],
      'Wetlands Trust': ['run the monitoring'],
    },
    utilities: {
      'Development Bank': 18,
      'Wetlands Trust': 10,
      Ostrel: 9,
      Kethra: 3,
      Corvane: -3,
      Highmark: -3,
    },
  },
  {
    name: 'Sea fund endowed',
    requires: { Brannock: ['pay into the sea fund'] },
    utilities: { Brannock: -4, 'Development Bank': 5, Ostrel: 3, Veyra: 2 },
  },
  {
    name: 'Grants spent',
    requires: { 'Development Bank': ['finance canal lining', 'finance sewage works', 'fund the commission'] },
    utilities: { 'Development Bank': -12 },
  },
]
