import { medianSeconds, type Measure } from './measure'
import { measureParley } from './process'

export default async (): Promise<Measure[]> => [
  {
    work: 'parley --help',
    value: await medianSeconds(5, () => measureParley(['--help'])),
    unit: 's',
    target: 0.3,
  },
]
