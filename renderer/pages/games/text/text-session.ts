import { computed, shallowRef, watch } from 'vue'
import { InputError, messageOf } from '../../../../engine/input/errors'
import type { Family } from '../../../../engine/core/family'
import { readSpec, spanOf, writeSpec, type Fields, type Span } from '../../design/spec-text'

interface Keeper {
  keepDraft(draft: string | null): Promise<unknown>
  save(file: object): Promise<unknown>
}

type Fault = Span & { message: string }

function check(family: Family, text: string): { file: object } | { faults: Fault[] } {
  const parsed = readSpec(text)
  if ('fault' in parsed) return { faults: [parsed.fault] }
  try {
    return { file: family.checkGame(parsed.data) }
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

/** The editing of a library game as YAML. Every change goes to the store at once as a draft, valid or not. */
export class TextSession {
  private readonly saved
  private writes: Promise<unknown> = Promise.resolve()
  private readonly checked = computed(() => check(this.family, this.draft.value))

  readonly draft
  readonly keepFailure = shallowRef<string>()
  readonly faults = computed((): Fault[] => ('faults' in this.checked.value ? this.checked.value.faults : []))
  readonly unsaved = computed((): boolean => this.draft.value !== this.saved.value.text)
  /** The draft as a game or, while it has faults, the saved game. */
  readonly file = computed(
    (): object => ('file' in this.checked.value ? this.checked.value : this.saved.value).file,
  )

  constructor(
    readonly family: Family,
    file: object,
    kept: string | null,
    private readonly keeper: Keeper,
  ) {
    this.saved = shallowRef({ file, text: writeSpec('', file as Fields) })
    this.draft = shallowRef(kept === null ? this.saved.value.text : (JSON.parse(kept) as string))
    watch([this.draft, this.saved], () => {
      this.inTurn(() => keeper.keepDraft(this.unsaved.value ? JSON.stringify(this.draft.value) : null)).then(
        () => (this.keepFailure.value = undefined),
        (error) => (this.keepFailure.value = messageOf(error)),
      )
    })
  }

  discard(): void {
    this.draft.value = this.saved.value.text
  }

  /** Only for a draft that has no faults. */
  async save(): Promise<void> {
    const saving = { file: this.file.value, text: this.draft.value }
    await this.inTurn(() => this.keeper.save(saving.file))
    this.saved.value = saving
  }

  inTurn<Result>(write: () => Promise<Result>): Promise<Result> {
    const result = this.writes.then(write)
    this.writes = result.catch(() => undefined)
    return result
  }
}
