/** Its constructor returns the object that it is given, so a subclass's private fields are added to that object. */
class Host {
  constructor(object: object) {
    return object
  }
}

/**
 * Remembers what is worked out from an object that never changes, for as long as that object lives. It is kept in a
 * private field of the object, which no copy or comparison sees. In a `WeakMap` it would outlive the object until a
 * full collection, and a sweep makes thousands of games a second.
 */
export function perObject<Given extends object, Found>(
  work: (given: Given) => Found,
): (given: Given) => Found {
  class Memo extends Host {
    readonly #found: Found

    constructor(given: Given, found: Found) {
      super(given)
      this.#found = found
    }

    static of(this: void, given: Given): Found {
      return (#found in given ? given : new Memo(given, work(given))).#found
    }
  }
  return Memo.of
}
