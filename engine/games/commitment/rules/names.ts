import type { Path, Problem } from '../../../input/errors'
import { nameFinder, quote, suggest } from '../../../input/words'

interface Named {
  players: { name: string; actions: string[] }[]
  goals: { name: string }[]
}

/** Where a name stands, or a function that is asked that only if the name is at fault. */
type Place = Path | (() => Path)

/** Turns names into indices, collecting a problem for each that it cannot. */
export class Names {
  readonly problems: Problem[] = []
  private readonly players: string[]
  private readonly findPlayer: (name: string) => number
  private findGoal?: (name: string) => number
  private readonly findAction: ((name: string) => number)[]

  constructor(
    private readonly file: Named,
    private readonly owned: number[][],
  ) {
    this.players = file.players.map((player) => player.name)
    this.findPlayer = nameFinder(this.players)
    this.findAction = file.players.map((player) => nameFinder(player.actions))
  }

  refuse(place: Place, message: string): void {
    this.problems.push({ path: typeof place === 'function' ? place() : place, message })
  }

  requireDistinct(names: readonly string[], what: string, pathOf: (index: number) => Path): void {
    const seen = new Set<string>()
    names.forEach((name, index) => {
      if (seen.has(name)) this.refuse(pathOf(index), `Two ${what} are named ${quote(name)}. Rename one.`)
      seen.add(name)
    })
  }

  player(name: string, path: Place): number {
    const player = this.findPlayer(name)
    if (player < 0) this.refuse(path, `Unknown player ${quote(name)}. ${suggest(name, this.players)}`)
    return player
  }

  goal(name: string, path: Path): number {
    const goals = (): string[] => this.file.goals.map((goal) => goal.name)
    const goal = (this.findGoal ??= nameFinder(goals()))(name)
    if (goal < 0) this.refuse(path, `Unknown goal ${quote(name)}. ${suggest(name, goals())}`)
    return goal
  }

  action(player: number, name: string, path: Place): number {
    if (player < 0) return -1
    const index = this.findAction[player](name)
    if (index >= 0) return this.owned[player][index]
    const owner = this.file.players[player]
    this.refuse(path, `${owner.name} has no action ${quote(name)}. ${suggest(name, owner.actions)}`)
    return -1
  }
}
