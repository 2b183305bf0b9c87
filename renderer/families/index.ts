import type { FamilyViews } from '../app/families'
import { bargaining } from './bargaining'
import { commitment } from './commitment'

export const FAMILY_VIEWS: FamilyViews[] = [commitment, bargaining]
