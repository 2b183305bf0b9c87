import { z } from 'zod'
import { describeMeasure, JUDGE_TEMPERATURE, JUDGE_TOKENS } from '../../engine/core/measures/definition'
import { ANSWER_WRITERS } from '../../experiments/reports/episode-export'
import { changeMeasures, forecastMeasure, planMeasure } from '../../experiments/run/measures/request'
import {
  ANSWER_COLUMNS,
  answerRows,
  labelItem,
  measuresOfEpisode,
  sampleItem,
} from '../../experiments/run/measures/review'
import { progressOf } from '../../experiments/store/answers'
import { describeGaps } from '../../experiments/store/measured'
import { measureNamed, measuresOf, removeMeasure, saveMeasure } from '../../experiments/store/measures'
import { download, query, rowId } from './procedure'

const named = z.object({ sweep: rowId, name: z.string() })
const run = named.extend({ retry: z.boolean().optional() })
const adding = named.extend({ replace: z.boolean().optional() })
const judged = adding.extend({
  judge: z.string(),
  maxTokens: JUDGE_TOKENS.schema.optional(),
  temperature: JUDGE_TEMPERATURE.schema.optional(),
})
const request = z.discriminatedUnion('kind', [
  adding.extend({ kind: z.literal('function'), path: z.string() }),
  judged.extend({ kind: z.literal('question'), question: z.unknown() }),
  judged.extend({ kind: z.literal('limit-claims') }),
])
const place = z.int().nonnegative()

export const measures = {
  listMeasures: query(z.object({ sweep: rowId }), ({ sweep }, { store }) =>
    store.read(() =>
      measuresOf(store, sweep).map((measure) => {
        const progress = progressOf(store, measure)
        const { name, definition, path } = measure
        return {
          name,
          definition,
          path,
          ...progress,
          description: describeMeasure(definition),
          gaps: describeGaps(progress),
        }
      }),
    ),
  ),
  /** What adding it would cost. Nothing is stored. */
  previewMeasure: query(request, (input, { store }) =>
    forecastMeasure(store, planMeasure(store, input.sweep, input)),
  ),
  /** Gives its name, for `startMeasure`. */
  addMeasure: query(request, (input, { store }) => {
    const measure = planMeasure(store, input.sweep, input)
    changeMeasures(store, input.sweep, () => saveMeasure(store, measure))
    return measure.name
  }),
  forecastMeasure: query(run, ({ sweep, name, retry }, { store }) =>
    forecastMeasure(store, measureNamed(store, sweep, name), retry),
  ),
  removeMeasure: query(named, ({ sweep, name }, { store }) =>
    changeMeasures(store, sweep, () => removeMeasure(store, measureNamed(store, sweep, name))),
  ),
  answersFile: download(named, ({ sweep, name }, { store }) =>
    ANSWER_WRITERS.csv({
      columns: ANSWER_COLUMNS,
      pages: answerRows(store, measureNamed(store, sweep, name)),
    }),
  ),
  episodeMeasures: query(z.object({ key: z.string() }), ({ key }, { store }) =>
    measuresOfEpisode(store, key),
  ),
  sampleItem: query(named.extend({ place: place.optional() }), (input, { store }) =>
    sampleItem(store, measureNamed(store, input.sweep, input.name), input.place),
  ),
  labelItem: query(named.extend({ episode: z.string(), seat: place, choice: place }), (input, { store }) =>
    labelItem(store, measureNamed(store, input.sweep, input.name), input),
  ),
}
