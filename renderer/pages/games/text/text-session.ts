import { computed, shallowRef, watch } from 'vue'
import type { Family } from '../../../../engine/core/family'
import { InputError } from '../../../../engine/input/errors'
import { GameSession, type GameStore } from '../../../app/game-session'
import { readSpec, spanOf, writeSpec, type Fields, type Span } from '../../design/spec-text'

type Fault = Span & { message: string }

function check(family: Family, text: string): { file: object } | { faults: Fault[] } {
  const parsed = readSpec(text)
  if ('fault' in parsed) return { faults: [parsed.fault] }
  try {
    return { file: family.games.check(parsed.data) }
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    return {
      faults: error.problems.map((one) => ({
        ...spanOf(parsed.document, one.path),
        message: new InputError([one]).message,
      })),
    }
  }
}

/** Edits a game of any family as YAML. */
export class TextSession extends GameSession {
  private readonly saved
  private readonly checked = computed(() => check(this.family, this.edited.value))

  readonly edited
  readonly faults = computed((): Fault[] => ('faults' in this.checked.value ? this.checked.value.faults : []))
  readonly unsaved = computed((): boolean => this.edited.value !== this.saved.value.text)
  /** The edited game or, while it has faults, the saved game. */
  readonly file = computed(
    (): object => ('file' in this.checked.value ? this.checked.value : this.saved.value).file,
  )

  constructor(
    readonly family: Family,
    file: object,
    kept: string | null,
    store: GameStore,
  ) {
    super(store)
    this.saved = shallowRef({ file, text: writeSpec('', file as Fields) })
    this.edited = shallowRef(kept === null ? this.saved.value.text : (JSON.parse(kept) as string))
    watch([this.edited, this.saved], () => this.keep())
  }

  discard(): void {
    this.edited.value = this.saved.value.text
  }

  async save(): Promise<void> {
    const saving = { file: this.file.value, text: this.edited.value }
    await this.inTurn(() => this.store.save(saving.file))
    this.saved.value = saving
  }
}
