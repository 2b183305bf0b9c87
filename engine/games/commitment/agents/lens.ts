/** Each is a way to estimate a player's final payoff. kernel/lens.as has their formulas. */
export const LENS_NAMES = ['myopic', 'upper', 'lower'] as const
export type LensName = (typeof LENS_NAMES)[number]
