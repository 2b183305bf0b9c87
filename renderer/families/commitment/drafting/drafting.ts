import { promiseTimeout } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, ref, shallowRef } from 'vue'
import { messageOf } from '../../../../engine/input/errors'
import { PART_SIZE } from '../../../../engine/input/limits'
import { foldCase } from '../../../../engine/input/words'
import type { DraftingStatus, Paper } from '../../../../main/api/drafting'
import { call } from '../../../app/api'
import { toUpload } from '../../../app/files'
import { useLibrary } from '../../../pages/games/library/library'

const POLL_MS = 300

/** Outlives the view, so that drafting goes on while the user is elsewhere. */
export const useDrafting = defineStore('drafting', () => {
  const library = useLibrary()
  const show = ref(false)
  const papers = ref<Paper[]>([])
  /** Why each of the last files that could not be read was left out. */
  const refusals = ref<string[]>([])
  const reading = ref(0)
  const name = ref('')
  const model = ref<string | null>(null)
  const partSize = ref<number | null>(PART_SIZE.usual)
  const status = shallowRef<DraftingStatus>()
  const running = computed((): boolean => status.value?.state === 'running')
  let started: Promise<string> | undefined

  async function add(files: File[]): Promise<void> {
    refusals.value = []
    reading.value += files.length
    for (const file of files) {
      try {
        const paper = await call('readPaper', await toUpload(file))
        if (!papers.value.some(({ source, text }) => source === paper.source && text === paper.text))
          papers.value.push(paper)
      } catch (error) {
        refusals.value.push(messageOf(error))
      }
      reading.value--
    }
  }

  function partyFault({ party }: Paper): string | undefined {
    if (party.trim() === '') return 'Name this party.'
    const namesakes = papers.value.filter((other) => foldCase(other.party) === foldCase(party))
    return namesakes.length > 1 ? 'Each party has one paper. Rename one, or remove one.' : undefined
  }

  async function start(): Promise<void> {
    status.value = { state: 'running', notices: [] }
    try {
      const order = {
        name: name.value,
        model: model.value!,
        partSize: partSize.value ?? undefined,
        papers: papers.value,
      }
      const id = await (started = call('startDraft', order))
      while (running.value) {
        await promiseTimeout(POLL_MS)
        const next = await call('draftStatus', { id })
        if (next.game) await library.reload()
        status.value = next
      }
    } catch (error) {
      status.value = { state: 'failed', notices: [], reason: messageOf(error) }
    }
  }

  const cancel = async (): Promise<unknown> => call('cancelDraft', { id: await started! })

  function reset(): void {
    papers.value = []
    refusals.value = []
    name.value = ''
    status.value = undefined
  }

  const form = { papers, refusals, reading, name, model, partSize, add, partyFault }
  return { ...form, show, status, running, start, cancel, reset }
})
