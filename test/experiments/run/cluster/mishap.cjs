// Loaded into a worker with --require, to make its pool slow, dead or wrong at a known moment.
/* global require, process, console, setInterval, clearInterval */
/* eslint-disable @typescript-eslint/no-require-imports */
const { existsSync } = require('node:fs')
const { isMainThread } = require('node:worker_threads')

const { after = 0, holdUntil, kill, garble } = JSON.parse(process.env.MISHAP)

if (process.send && isMainThread) {
  const send = process.send.bind(process)
  const worker = process.ppid
  let results = 0
  process.send = (reply, ...rest) => {
    if (results++ < after) return send(reply, ...rest)
    if (kill) return process.kill(kill === 'worker' ? worker : process.pid, 'SIGKILL')
    if (garble)
      return send({ ...reply, packed: { ...reply.packed, games: reply.packed.games.slice(1) } }, ...rest)
    console.error('Holding a result.')
    const timer = setInterval(() => existsSync(holdUntil) && (clearInterval(timer), send(reply, ...rest)), 50)
  }
}
