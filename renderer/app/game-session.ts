import { shallowRef, type Ref } from 'vue'
import { messageOf } from '../../engine/input/errors'

/** Where a session's work goes. */
export interface GameStore {
  /** Null once there is nothing unsaved. */
  keepEdits(edits: string | null): Promise<unknown>
  save(file: object): Promise<unknown>
}

/** The editing of one library game. Unsaved edits go to the store at once, valid or not, so that none is lost. */
export abstract class GameSession {
  private writes: Promise<unknown> = Promise.resolve()
  private keepQueued = false

  /** Why the edits are not in the store, if they are not. */
  readonly keepFailure = shallowRef<string>()
  /** The game with its unsaved edits, in the editor's own form. The store keeps it as JSON. */
  abstract readonly edited: Readonly<Ref<unknown>>
  abstract readonly faults: Readonly<Ref<readonly unknown[]>>
  abstract readonly unsaved: Readonly<Ref<boolean>>

  constructor(protected readonly store: GameStore) {}

  /** Only while there are no faults. */
  abstract save(): Promise<void>

  /** Runs `write` after the session's earlier writes and before its later ones. */
  inTurn<Result>(write: () => Promise<Result>): Promise<Result> {
    const result = this.writes.then(write)
    this.writes = result.catch(() => undefined)
    return result
  }

  /** Call it after every change. Changes that come while a write is waiting share that write. */
  protected keep(): void {
    if (this.keepQueued) return
    this.keepQueued = true
    this.inTurn(() => {
      this.keepQueued = false
      return this.store.keepEdits(this.unsaved.value ? JSON.stringify(this.edited.value) : null)
    }).then(
      () => (this.keepFailure.value = undefined),
      (error) => (this.keepFailure.value = messageOf(error)),
    )
  }
}
