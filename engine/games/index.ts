import { bargaining } from './bargaining/family'
import { commitment } from './commitment/family'
import { InputError } from '../input/errors'
import type { Family } from '../core/family'
import { quote } from '../input/words'

/** The first is the family of any spec or game file that names no other. */
export const FAMILIES: readonly Family[] = [commitment, bargaining]

export function familyNamed(name: string): Family {
  const family = FAMILIES.find((known) => known.name === name)
  if (!family) throw new InputError(`This Parley has no game family ${quote(name)}. Update Parley.`)
  return family
}
