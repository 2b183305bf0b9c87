import { foldCase } from '../../engine/input/words'

/** What two spellings of one name have in common. */
export const spellingKey = (name: string): string => foldCase(name).replace(/\s+/g, ' ')

/** Finds a name as it is spelt, or else in any letter case and spacing. */
export class Register<Item> {
  readonly exact = new Map<string, Item>()
  private readonly loose = new Map<string, Item>()

  find(name: string): Item | undefined {
    return this.exact.get(name) ?? this.loose.get(spellingKey(name))
  }

  add(name: string, item: Item): Item {
    this.exact.set(name, item)
    this.loose.set(spellingKey(name), item)
    return item
  }
}
