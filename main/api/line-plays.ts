// Branches and saved games in which external agents are playing. Each has a process, which reads and writes the store.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Wait } from '../../engine/core/models'
import { messageOf } from '../../engine/input/errors'
import type { HostOrders } from '../../experiments/run/host-process'
import type { LineName } from '../../experiments/run/line-player'
import { LocalPool, type News } from '../../experiments/run/local-pool'
import { lineOf, loadTrunk } from '../../experiments/store/branches'
import type { Store } from '../../experiments/store/database'
import type { Line } from '../../experiments/store/saved-games'
import { builtFile } from '../scripts'

/** How long `follow` waits at most, so that the page can show the moves as they come. */
const FOLLOW_MS = 500
/** How many other lines keep their process, and so their programs, while a person thinks. */
const LINES_KEPT = 2
/** A line that nobody follows for this long is stopped: soon if it is playing, since that can cost money. */
const UNFOLLOWED_MS = { playing: 3000, idle: 3_600_000 }

interface LinePlay {
  process: LocalPool<null, { over: boolean }>
  /** Present while it plays. */
  playing?: Promise<unknown>
  fault?: string
  wait?: Wait
  notices: string[]
  expiry?: NodeJS.Timeout
}

export interface LineNews extends Line, Pick<LinePlay, 'fault' | 'notices'> {
  playing: boolean
  /** Why a server has it waiting. */
  waiting?: string
}

const idOf = ({ key, branch }: LineName): string => `${key}/${branch}`

export class LinePlays {
  /** In the order in which they were last started. */
  private readonly plays = new Map<string, LinePlay>()

  constructor(private readonly store: Store) {}

  /** A line that is being played just goes on. */
  start(line: LineName): void {
    const id = idOf(line)
    if (this.plays.get(id)?.fault) this.close(id)
    const play = this.plays.get(id) ?? this.open(line)
    this.plays.delete(id)
    for (const [idle] of [...this.plays].filter(([, { playing }]) => !playing).slice(0, -LINES_KEPT))
      this.close(idle)
    this.plays.set(id, play)
    play.playing ??= play.process
      .run(null)
      .then(({ over }) => over && this.close(id))
      .catch((error) => (play.fault = messageOf(error)))
      .finally(() => (play.playing = undefined))
    this.keep(id)
  }

  private keep(id: string): void {
    const play = this.plays.get(id)
    if (!play) return
    clearTimeout(play.expiry)
    play.expiry = setTimeout(() => this.close(id), UNFOLLOWED_MS[play.playing ? 'playing' : 'idle']).unref()
  }

  private open(line: LineName): LinePlay {
    const onNews = (news: News): unknown =>
      'wait' in news ? (play.wait = news.wait) : play.notices.push(news.notice)
    const orders: HostOrders = { storePath: this.store.path, line }
    const play: LinePlay = {
      process: new LocalPool(builtFile('host.js'), 1, { orders, onNews }),
      notices: [],
    }
    return play
  }

  /** The line as it stands when play stops, or a moment from now. */
  async follow(line: LineName): Promise<LineNews> {
    this.keep(idOf(line))
    await Promise.race([this.plays.get(idOf(line))?.playing, sleep(FOLLOW_MS)])
    this.keep(idOf(line))
    const { playing, fault, wait, notices = [] } = this.plays.get(idOf(line)) ?? {}
    const { moves, handovers, pending, messages } = lineOf(
      this.store,
      loadTrunk(this.store, line.key),
      line.branch,
    )
    const waiting = wait && wait.until > Date.now() ? wait.reason : undefined
    return {
      moves,
      handovers,
      pending,
      messages,
      playing: playing !== undefined,
      fault,
      waiting,
      notices: notices.splice(0),
    }
  }

  stop(line: LineName): void {
    this.close(idOf(line))
  }

  stopAll(): void {
    for (const id of this.plays.keys()) this.close(id)
  }

  private close(id: string): void {
    const play = this.plays.get(id)
    clearTimeout(play?.expiry)
    play?.process.close()
    this.plays.delete(id)
  }
}
