/**
 * Every bundle of at most `budget` out of some number of actions, in offer order. Bundle 0 is empty, and
 * each other one is an earlier bundle plus one action, so that sums over bundles take one step each.
 */
export interface Bundles {
  count: number
  parent: Int32Array
  /** The added action, as a place in the owner's list. */
  added: Int32Array
  size: Int32Array
}

const tables: Bundles[][] = []

function enumerate(actions: number, budget: number): Bundles {
  const [parent, added, size] = [[0], [0], [0]]
  // The first action is the highest bit, so the last one is the first to appear.
  for (let action = actions - 1; action >= 0; action--) {
    for (let bundle = 0, earlier = size.length; bundle < earlier; bundle++) {
      if (size[bundle] === budget) continue
      parent.push(bundle)
      added.push(action)
      size.push(size[bundle] + 1)
    }
  }
  return {
    count: size.length,
    parent: Int32Array.from(parent),
    added: Int32Array.from(added),
    size: Int32Array.from(size),
  }
}

export function bundlesOf(actions: number, budget: number): Bundles {
  return ((tables[budget] ??= [])[actions] ??= enumerate(actions, budget))
}

export function countBundles(actions: number, budget: number): number {
  let [total, ofSize] = [1, 1]
  for (let size = 1; size <= Math.min(actions, budget); size++)
    total += ofSize = (ofSize * (actions - size + 1)) / size
  return Math.round(total)
}

/** Appends a bundle's members, taken from `actions`, to `into`. */
export function pushMembers(
  bundles: Bundles,
  bundle: number,
  actions: ArrayLike<number>,
  into: number[],
): void {
  for (let rest = bundle; rest !== 0; rest = bundles.parent[rest]) into.push(actions[bundles.added[rest]])
}
