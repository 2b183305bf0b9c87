// A module of its own, so that the bundler keeps only this part of the library and loads it on demand.
import { random } from 'numpy-ts'

export const defaultRng: typeof random.default_rng = random.default_rng
