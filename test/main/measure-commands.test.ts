import { expect, test, vi } from 'vitest'
import { fileWith } from '../experiments/agents/helpers'
import { chat, isJudging, rateWarmth, talking } from '../experiments/measures/helpers'
import { parley, startParley } from '../support/cli'
import { scratchStorePath } from '../support/folder'
import { useModel } from '../support/settings'

test('a measure is forecast, stopped, capped, resumed, reported and removed from the command line', async () => {
  let holdsFrom = 2
  const judged = () => server.requests.filter(isJudging).length
  const server = await useModel(
    (request) =>
      !isJudging(request)
        ? chat(request)
        : judged() > holdsFrom
          ? new Promise(() => {})
          : rateWarmth(request),
    { concurrency: 1 },
  )
  const db = ['--db', scratchStorePath()]
  const run = (...args: string[]) => parley([...db, ...args])
  await run('run', fileWith('talks.json', JSON.stringify(talking({ name: 'talks' }))))
  const played = server.requests.length
  const question = ['--question', 'How friendly?', '--scale', '1..5', '--about', 'speaker']
  const adding = ['measure', 'add', 'talks', 'warmth', '--judge', 'puppet']

  expect((await run(...adding, ...question, '--dry-run')).stdout).toMatch(
    /^warmth: 4 episodes to measure\. About 8 model calls/,
  )
  expect(await run('measure', 'run', 'talks', 'warmth')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no measure "warmth"'),
  })

  const first = startParley([...db, ...adding, ...question])
  await vi.waitUntil(() => judged() === 3, { timeout: 120_000 })
  expect(await run('measure', 'run', 'talks', 'warmth')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('is being played or measured'),
  })
  first.child.kill('SIGINT')
  expect(await first.ended).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('same command resumes'),
  })

  holdsFrom = Infinity
  expect(await run('measure', 'run', 'talks', 'warmth', '--max-calls', `${played + 4}`)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/cap of \d+ calls is reached.*measure can resume/),
  })
  const file = fileWith('warmth.yaml', 'question: How friendly?\nabout: speaker\nscale: { from: 1, to: 5 }\n')
  expect((await run(...adding, '--question-file', file)).stdout).toMatch(
    /^warmth \(model-labelled\): 4 of 4 episodes measured/,
  )
  expect(judged()).toBe(9)

  expect((await run('report', 'talks', '--metric', 'warmth')).stdout).toMatch(
    /warmth \(model-labelled\)[^]*persona=warm\D+5\.00/,
  )
  expect((await run('measure', 'answers', 'talks', 'warmth')).stdout).toMatch(
    /k\w+,seller,2,by script-1 at [^,]+,It is curt\./,
  )

  const count = fileWith('count.mjs', 'export const measure = ({ messages }) => messages.length')
  expect((await run('measure', 'add', 'talks', 'said', '--function', count)).code).toBe(0)
  await run('measure', 'remove', 'talks', 'warmth')
  expect(JSON.parse((await run('measure', 'list', 'talks', '--json')).stdout)).toMatchObject([
    { name: 'said', measured: 4, faults: [] },
  ])
})
