// The Mersenne Twister MT19937, seeded by a key as CPython seeds it. Most streams here give a dozen draws, so seeding
// starts from a state that is worked out once, and each word is twisted only when it is drawn.
const WORDS = 624
const MIDDLE = 397

const spread = (word: number, factor: number): number => Math.imul(word ^ (word >>> 30), factor)

const UNKEYED = new Int32Array(WORDS).fill(19650218)
for (let i = 1; i < WORDS; i++) UNKEYED[i] = spread(UNKEYED[i - 1], 1812433253) + i

export class Twister {
  private readonly state = UNKEYED.slice()
  private place = 0

  constructor(key: readonly number[]) {
    const { state } = this
    let word = state[0]
    let at = 1
    for (let left = Math.max(WORDS, key.length), part = 0; left > 0; left--) {
      state[at] = word = ((state[at] ^ spread(word, 1664525)) + (key[part] | 0) + part) | 0
      if (++at === WORDS) at = 1
      if (++part >= key.length) part = 0
    }
    for (let left = WORDS - 1; left > 0; left--) {
      state[at] = word = ((state[at] ^ spread(word, 1566083941)) - at) | 0
      if (++at === WORDS) at = 1
    }
    state[0] = 1 << 31
  }

  /** 32 random bits, as a signed integer. */
  next(): number {
    const { state, place } = this
    this.place = (place + 1) % WORDS
    const joined = (state[place] & (1 << 31)) | (state[this.place] & 0x7fffffff)
    let bits = (state[place] =
      state[(place + MIDDLE) % WORDS] ^ (joined >>> 1) ^ (-(joined & 1) & 0x9908b0df))
    bits ^= bits >>> 11
    bits ^= (bits << 7) & 0x9d2c5680
    bits ^= (bits << 15) & 0xefc60000
    return bits ^ (bits >>> 18)
  }
}
