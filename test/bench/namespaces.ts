// A private network on this machine, from Linux's network namespaces: a hub, and spokes joined to its bridge.
import { execFileSync, spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { range } from '../../engine/input/numbers'

/** No namespace has a link to this machine's own network, so any addresses would do. */
export const HUB_ADDRESS = '10.0.0.1'

export interface Started {
  pid: number
  /** All that it has printed. */
  output(): string
  /** With its exit code. */
  ended: Promise<number | null>
}

export interface Network {
  /** Starts a program in the hub, or in a spoke from 1 up. It is killed when the network is closed. */
  start(node: number, command: string[], env?: Record<string, string>): Started
  close(): void
}

const ip = (words: string) => execFileSync('ip', words.split(' '), { stdio: ['ignore', 'ignore', 'pipe'] })

/** Throws where namespaces cannot be made, which takes Linux, iproute2 and root. */
export function openNetwork(spokes: number): Network {
  const names: string[] = []
  const children: ChildProcess[] = []
  const onInterrupt = () => (close(), process.exit(130))
  function close() {
    process.off('SIGINT', onInterrupt)
    for (const child of children) child.kill('SIGKILL')
    for (const name of names.splice(0)) ip(`netns delete ${name}`)
  }
  process.on('SIGINT', onInterrupt)
  try {
    for (const name of range(spokes + 1).map((node) => `parley-${process.pid}-${node}`)) {
      ip(`netns add ${name}`)
      names.push(name)
      ip(`-n ${name} link set lo up`)
    }
    const [hub, ...others] = names
    ip(`-n ${hub} link add hub up type bridge`)
    ip(`-n ${hub} address add ${HUB_ADDRESS}/24 dev hub`)
    others.forEach((name, spoke) => {
      ip(`-n ${hub} link add spoke${spoke} type veth peer name uplink netns ${name}`)
      ip(`-n ${hub} link set spoke${spoke} master hub up`)
      ip(`-n ${name} address add 10.0.0.${spoke + 2}/24 dev uplink`)
      ip(`-n ${name} link set uplink up`)
    })
  } catch (error) {
    close()
    throw error
  }
  return {
    close,
    start(node, command, env) {
      const child = spawn('ip', ['netns', 'exec', names[node], ...command], {
        env: { ...process.env, ...env },
      })
      children.push(child)
      let output = ''
      for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text))
      return { pid: child.pid!, output: () => output, ended: once(child, 'close').then(([code]) => code) }
    },
  }
}
