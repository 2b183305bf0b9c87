const PURPOSES = { order: 1, noise: 2, advice: 3, roles: 4, agent: 5, variant: 6 } as const

/** MurmurHash3's finaliser. */
function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b)
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35)
  return bits ^ (bits >>> 16)
}

/**
 * A uniform draw from [0, 1) that depends on its arguments alone. So a branch meets the same luck as its
 * trunk, however many draws either has made.
 */
export function draw(purpose: keyof typeof PURPOSES, ...keys: number[]): number {
  const bits = keys.reduce((hash, key) => scramble((hash ^ key) + 0x9e3779b9), scramble(PURPOSES[purpose]))
  return (bits >>> 0) / 2 ** 32
}
