import { computed, shallowRef } from 'vue'
import type { GameFile } from '../../../../engine/games/commitment/rules/game-file'
import { messageOf } from '../../../../engine/input/errors'
import { draftOf, fileOf, type Draft } from './draft'
import type { Edit } from './edits'
import { faultsOf, type Section } from './faults'

const UNDO_STEPS = 500

/** Where a session's work goes. */
export interface Keeper {
  keepDraft(draft: string | null): Promise<unknown>
  save(file: GameFile): Promise<unknown>
}

/** The editing of one library game. Every change goes to the store at once as a draft, valid or not. */
export class EditingSession {
  private readonly saved
  private readonly history
  /** The field that the last change was typed into. */
  private typingIn?: string
  private writes: Promise<unknown> = Promise.resolve()
  private draftQueued = false
  private readonly madeIn = new WeakMap<Draft, Section>()

  /** The part of the game on show. Undo and redo turn to where their change was made. */
  readonly section = shallowRef<Section>('overview')
  /** Why the draft is not in the store, if it is not. */
  readonly keepFailure = shallowRef<string>()
  readonly draft = computed((): Draft => this.history.value.steps[this.history.value.at])
  readonly faults = computed(() => faultsOf(this.draft.value))
  readonly unsaved = computed((): boolean => this.draft.value !== this.saved.value)
  readonly canUndo = computed((): boolean => this.history.value.at > 0)
  readonly canRedo = computed((): boolean => this.history.value.at < this.history.value.steps.length - 1)
  /** The draft as a game or, while it has faults, the saved game. */
  readonly file = computed((): GameFile =>
    fileOf(this.faults.value.length > 0 ? this.saved.value : this.draft.value),
  )
  private readonly messages = computed(
    () => new Map(this.faults.value.map(({ field, message }) => [field, message])),
  )

  constructor(
    file: GameFile,
    kept: string | null,
    private readonly keeper: Keeper,
  ) {
    this.saved = shallowRef(draftOf(file))
    const steps = kept === null ? [this.saved.value] : [this.saved.value, JSON.parse(kept) as Draft]
    this.history = shallowRef({ steps, at: steps.length - 1 })
  }

  faultAt(field: string): string | undefined {
    return this.messages.value.get(field)
  }

  /** Changes in a row that name the same `field` undo as one. */
  apply(edit: Edit, field?: string): void {
    const next = edit(this.draft.value)
    this.madeIn.set(next, this.section.value)
    const { steps, at } = this.history.value
    const earlier = steps
      .slice(0, field !== undefined && field === this.typingIn ? at : at + 1)
      .slice(-UNDO_STEPS)
    this.show([...earlier, next], earlier.length)
    this.typingIn = field
  }

  undo(): void {
    if (this.canUndo.value) this.step(-1)
  }

  redo(): void {
    if (this.canRedo.value) this.step(1)
  }

  /** It can be undone like any other change. */
  discard(): void {
    this.apply(() => this.saved.value)
  }

  /** Only for a draft that has no faults. */
  save(): Promise<void> {
    const draft = this.draft.value
    this.typingIn = undefined
    return this.inTurn(async () => {
      await this.keeper.save(fileOf(draft))
      this.saved.value = draft
      // Saving clears the stored draft, and there may have been changes since.
      this.keep()
    })
  }

  /** Runs `write` after the session's earlier writes and before its later ones. */
  inTurn<Result>(write: () => Promise<Result>): Promise<Result> {
    const result = this.writes.then(write)
    this.writes = result.catch(() => undefined)
    return result
  }

  private step(by: 1 | -1): void {
    const { steps, at } = this.history.value
    this.section.value = this.madeIn.get(steps[Math.max(at, at + by)]) ?? this.section.value
    this.show(steps, at + by)
  }

  private show(steps: Draft[], at: number): void {
    this.history.value = { steps, at }
    this.typingIn = undefined
    this.keep()
  }

  private keep(): void {
    if (this.draftQueued) return
    this.draftQueued = true
    this.inTurn(() => {
      this.draftQueued = false
      return this.keeper.keepDraft(this.unsaved.value ? JSON.stringify(this.draft.value) : null)
    }).then(
      () => (this.keepFailure.value = undefined),
      (error) => (this.keepFailure.value = messageOf(error)),
    )
  }
}
