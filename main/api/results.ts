import { z } from 'zod'
import { filtersSchema, levelsSchema } from '../../experiments/analysis/axes'
import { detectionSchema } from '../../experiments/analysis/detection'
import { pageOfEpisodes } from '../../experiments/analysis/episode-page'
import type { Question, Result } from '../../experiments/analysis/view'
import { fullReport } from '../../experiments/reports/digest'
import { EPISODE_FORMATS, exportPieces } from '../../experiments/reports/episode-export'
import { REPORT_FORMATS, REPORT_WRITERS, type Report } from '../../experiments/reports/report'
import { answer, outlineOf, rowsBehind, VIEW_NAMES } from '../../experiments/reports/views'
import { completeMetrics } from '../../experiments/run/rescore'
import { withDataset, type StoredDataset } from '../../experiments/store/columns'
import type { Store } from '../../experiments/store/database'
import { episodeDetails } from '../../experiments/store/episode-rows'
import { keepColumnsAtRest } from '../../experiments/store/kept-columns'
import { getSweep } from '../../experiments/store/sweeps'
import { download, query, rowId } from './procedure'

const sweeps = z.array(rowId).min(1).max(2)

const side = z.union([z.string(), levelsSchema]).optional()

const question = z.object({
  view: z.enum(VIEW_NAMES),
  metric: z.string(),
  by: z.array(z.string()).max(3),
  filters: filtersSchema,
  a: side,
  b: side,
  detect: detectionSchema.optional(),
  ownScales: z.boolean().optional(),
})

async function withResults<Found>(
  store: Store,
  ids: number[],
  look: (data: StoredDataset) => Found,
): Promise<Found> {
  for (const id of ids) await completeMetrics(store, id)
  // It is only for speed, and any fault that it meets will be met by the reading too.
  for (const id of ids) void keepColumnsAtRest(store, id).catch(() => {})
  return withDataset(store, ids, look)
}

/** Without a question, the whole report. */
function reportOn(store: Store, ids: number[], asked?: Question): Promise<Report> {
  return withResults(store, ids, (data) => ({
    store,
    sweeps: ids.map((id) => getSweep(store, id)),
    results: asked ? [answer(data, asked)] : fullReport(data),
  }))
}

export const results = {
  resultOutline: query(z.object({ sweeps }), async (input, { store }) => ({
    sweeps: input.sweeps,
    ...(await withResults(store, input.sweeps, outlineOf)),
  })),
  result: query(z.object({ sweeps, question }), (input, { store }): Promise<Result> =>
    withResults(store, input.sweeps, (data) => answer(data, input.question)),
  ),
  episodePage: query(
    z.object({
      sweeps,
      filters: filtersSchema,
      /** With the filters, it names one figure of the answer to a question. */
      behind: z.object({ question, figure: z.string(), metric: z.string().optional() }).optional(),
      ordering: z.object({ by: z.string(), descending: z.boolean() }).optional(),
      offset: z.int().min(0),
      count: z.int().min(1).max(500),
    }),
    ({ behind, ...input }, { store }) =>
      withResults(store, input.sweeps, (data) => {
        const figure = behind && {
          ...behind,
          listRows: () => rowsBehind(data, behind.question, { ...behind, filters: input.filters }),
        }
        return pageOfEpisodes(data, { ...input, figure }, (row) =>
          episodeDetails(store, data.episodeIds[row], data.measured),
        )
      }),
  ),
  /** On the query thread, where the sweep is already loaded. */
  reportFile: query(
    z.object({ sweeps, question: question.optional(), format: z.enum(REPORT_FORMATS) }),
    async (input, { store }) =>
      REPORT_WRITERS[input.format](await reportOn(store, input.sweeps, input.question)),
  ),
  episodesFile: download(
    z.object({ sweep: rowId, format: z.enum(EPISODE_FORMATS), table: z.string().optional() }),
    async (input, { store }) => {
      await completeMetrics(store, input.sweep)
      return exportPieces(store, getSweep(store, input.sweep), input)
    },
  ),
}
