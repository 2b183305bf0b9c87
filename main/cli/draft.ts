import { InputError, inSource } from '../../engine/input/errors'
import { MAX_FILE_BYTES } from '../../engine/input/limits'
import * as schema from '../../engine/input/schema'
import { plural } from '../../engine/input/words'
import { findModel } from '../../experiments/agents/endpoints'
import { readSettings } from '../../experiments/agents/settings'
import { readStart } from '../../experiments/formats/document'
import { gameFromData } from '../../experiments/formats/game'
import { exportGame } from '../../experiments/formats/game-export'
import { parsePaper, type Paper } from '../../experiments/formats/paper'
import type { Store } from '../../experiments/store/database'
import { draftGame, type DraftingOptions } from '../../experiments/studies/drafting/draft'
import { checkPapers, describeCost, partSizeSchema } from '../../experiments/studies/drafting/plan'
import { explainStop } from '../../experiments/studies/drafting/stop'
import { capFrom, type CapFlags } from './cap'
import { notify, parseFlag, readEach, withStore, type StoreOption } from './inputs'
import { print, printLine, type OutOption } from './output'
import { ProgressLine } from './progress'

interface DraftingFlags extends StoreOption, OutOption, CapFlags {
  model: string
  party?: string[]
  partSize?: string
  json?: boolean
  dryRun?: boolean
}

async function readPapers(files: string[], parties?: string[]): Promise<Paper[]> {
  if (parties && parties.length !== files.length)
    throw new InputError(
      `--party: Give it once for each of the ${plural(files.length, 'file')}, in their order.`,
    )
  const papers = await readEach(files, async (file, index) => {
    const paper = await parsePaper(
      file,
      inSource(file, () => readStart(file, MAX_FILE_BYTES + 1)),
    )
    return parties ? { ...paper, party: parseFlag('--party', schema.name, parties[index]) } : paper
  })
  return checkPapers(papers)
}

async function printDraft(
  store: Store,
  papers: Paper[],
  options: DraftingOptions,
  flags: DraftingFlags,
): Promise<void> {
  const line = new ProgressLine()
  const stop = new AbortController()
  const cancel = (): void => stop.abort()
  process.once('SIGINT', cancel).once('SIGTERM', cancel)
  try {
    const drafted = await draftGame(store, papers, {
      ...options,
      signal: stop.signal,
      onWait: (wait) => line.tell({ wait }),
      onNotice: (notice) => line.tell({ notice }),
      onProgress: ({ stage, answered, total }) =>
        line.say(() => `Drafting ${stage}: ${answered} of ${total} questions answered`),
    }).finally(() => line.clear())
    const { text } = exportGame(gameFromData(drafted.file, 'draft'), flags.json ? 'json' : 'yaml')
    await print(text, flags)
    drafted.forgetReplies()
    notify([...drafted.notices, 'The game is model-labelled. Check it before you rely on it.'])
  } catch (error) {
    if (error instanceof InputError) throw error
    throw new Error(explainStop(error, stop.signal.aborted), { cause: error })
  } finally {
    process.off('SIGINT', cancel).off('SIGTERM', cancel)
  }
}

export async function draft(files: string[], flags: DraftingFlags): Promise<void> {
  const partSize = parseFlag('--part-size', partSizeSchema, flags.partSize)
  const options = { model: flags.model, cap: capFrom(flags), partSize }
  findModel(readSettings(), flags.model)
  const papers = await readPapers(files, flags.party)
  const cost = describeCost(
    papers.map(({ text }) => text),
    partSize,
  )
  if (flags.dryRun) {
    notify(papers.flatMap(({ source, notices }) => notices.map((notice) => `${source}: ${notice}`)))
    return printLine(cost)
  }
  console.error(cost)
  await withStore(flags, (store) => printDraft(store, papers, options, flags), { create: true })
}
