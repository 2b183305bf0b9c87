import { workerData } from 'node:worker_threads'
import { help } from '../../engine/games/commitment/solvers/ranked/schedule'

help(...(workerData as Parameters<typeof help>))
