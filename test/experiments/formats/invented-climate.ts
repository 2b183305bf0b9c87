/** An invented game with every oddity of the authors' files. */
export const invented = (): any => ({
  countries: ['Atoll', 'Boreal'],
  goals: ['Cooler seas', 'Cheap power'],
  country_actions: {
    Boreal: ['cap coal', 'cap\u0002 coal', 'fund: sea walls', 'cap coal'],
    Atoll: ['host talks', 'host talks '],
  },
  country_data: { Atoll: { goals_value: [9, -1.5], notes: 'ignored' }, Boreal: { goals_value: [2, 7] } },
  goal_satisfaction: {
    0: {
      '25%': { Boreal: ['cap coal', 'cap coal'] },
      '100%': { Boreal: ['cap coal', 'fund: sea walls'], Atoll: ['host talks'] },
    },
    1: { '50%': { Boreal: ['cap\u0002 coal'], Atoll: [] } },
  },
  mutually_exclusive_agreements: [
    ['Boreal: fund: sea walls', 'Boreal: cap\u0002 coal'],
    ['Boreal: cap\u0002 coal', 'Boreal: fund: sea walls'],
    ['Atoll: host talks', 'Boreal: ban cars'],
    ['Atoll: host talks', 'Tundra: cap coal'],
  ],
})
