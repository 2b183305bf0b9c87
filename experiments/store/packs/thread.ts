// A thread that checks stretches of one pack.
import { workerData } from 'piscina'
import { PackChecker, type Declarations } from './checker'
import { checkStretch, type Checked, type Stretch } from './stretch'

const checker = new PackChecker(workerData as Declarations)

export default (stretch: Stretch): Checked => checkStretch(checker, stretch)
