// The bridge's requests about sweeps. Each is a command, whose flags are its fields, so the two cannot differ.
import { pick } from 'es-toolkit'
import { z } from 'zod'
import * as schema from '../../engine/input/schema'
import { sweepNamed } from '../../experiments/store/sweeps'
import { inChunks } from '../chunks'
import { writeExport } from '../cli/export'
import { notify, withStore, type StoreOption } from '../cli/inputs'
import { writeReport } from '../cli/report'
import { runTarget } from '../cli/run'
import type { Watcher } from '../cli/running'
import { request, type Handler, type Tell } from './request'

const PROGRESS_EVERY_MS = 100

/** Flags are text, in which YAML can be written, and so JSON. */
const flag = z
  .unknown()
  .transform((value) => (typeof value === 'string' ? value : JSON.stringify(value)))
  .optional()
const flags = <Name extends string>(...names: Name[]): Record<Name, typeof flag> =>
  Object.fromEntries(names.map((name) => [name, flag])) as Record<Name, typeof flag>

const values = schema.oneOrMore(z.union([z.string(), z.number(), z.boolean()], schema.expecting('a value')))

function progressTo(tell: Tell): Watcher['line'] {
  let toldAt = -Infinity
  return {
    show(progress) {
      if (progress.played < progress.missing && performance.now() - toldAt < PROGRESS_EVERY_MS) return
      toldAt = performance.now()
      tell({ progress })
    },
    tell: (news) => ('notice' in news ? notify([news.notice]) : tell({ waiting: news.wait.reason })),
    clear() {},
  }
}

export const sweepRequests = (store: StoreOption, signal: AbortSignal): Record<string, Handler> => ({
  run: request(
    {
      spec: z.union([z.string(), schema.anyMapping('a spec')], schema.expecting('a spec, or its name')),
      ...flags(
        'name',
        'seeds',
        'rules',
        'data',
        'model',
        'workers',
        'queue',
        'maxCalls',
        'maxTokens',
        'maxMoney',
      ),
      playAgain: schema.yesOrNo.optional(),
    },
    async ({ spec, ...given }, tell) => {
      const name = await runTarget(spec, { ...given, ...store }, { line: progressTo(tell), signal })
      return withStore(store, (opened) => ({
        ...pick(sweepNamed(opened, name!), ['name', 'planned', 'done', 'failed']),
        db: opened.path,
      }))
    },
  ),

  read: request(
    { sweep: schema.name, ...flags('table', 'format'), timing: schema.yesOrNo.optional() },
    async ({ sweep, ...given }, tell) => {
      await writeExport(sweep, { ...given, ...store }, async (pieces) => {
        for await (const bytes of inChunks(pieces)) tell({ bytes })
      })
      return {}
    },
  ),

  report: request(
    {
      sweep: schema.name,
      ...flags('view', 'metric', 'agent', 'against', 'detect', 'power'),
      by: schema.oneOrMore(schema.name).optional(),
      where: z.record(z.string(), values, schema.expecting('a mapping from axes to values')).optional(),
    },
    async ({ sweep, by, where, ...given }) => {
      const conditions =
        where && Object.entries(where).flatMap(([axis, kept]) => kept.map((value) => `${axis}=${value}`))
      let report = {}
      const asked = { ...given, ...store, by: by?.join(), where: conditions, format: 'json' }
      await writeReport(sweep, asked, (text, axes) => {
        const wholeAxes = axes.flatMap(({ name, parameter }) =>
          parameter?.domain.kind === 'whole' ? name : [],
        )
        report = { ...(JSON.parse(text) as object), wholeAxes }
      })
      return report
    },
  ),
})
