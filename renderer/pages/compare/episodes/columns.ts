import { formatNumber } from '../../../../engine/input/words'
import { levelText } from '../../../../experiments/analysis/axes'
import type { EpisodePage, ListedEpisode } from '../../../../experiments/analysis/episode-page'

export interface EpisodeColumn {
  /** What to order by. */
  name: string
  title: string
  numeric: boolean
  width: number
  /** Its figures are a model's answers, which have reasons. */
  judged?: boolean
  cell(episode: ListedEpisode): string
}

const WIDTH = { figure: 108, narrowest: 92, widest: 260, letter: 7.5, padding: 24 }

const FILE: EpisodeColumn = {
  name: 'file_name',
  title: 'File',
  numeric: false,
  width: 180,
  cell: ({ fileName }) => fileName ?? '–',
}

/** In letters. It fits over a figure. */
const SHORT_TITLE = 26

/** A title can take two lines. */
const firstLineOf = (title: string): string => title.slice(0, Math.ceil(title.length * 0.65))

function widthFor(texts: readonly string[]): number {
  const longest = texts.reduce((most, text) => Math.max(most, text.length), 0)
  return Math.min(WIDTH.widest, Math.max(WIDTH.narrowest, longest * WIDTH.letter + WIDTH.padding))
}

/** The agent, the seed and the metric in question come first, so that they are in view. */
export function columnsOf({ axes, metrics, hasFiles }: EpisodePage, featured: string): EpisodeColumn[] {
  const [agent, ...others] = axes.map(({ name, label, levels }, place): EpisodeColumn => ({
    name,
    title: label,
    numeric: levels.every((level) => typeof level === 'number'),
    width: widthFor([...levels.map(levelText), firstLineOf(label)]),
    cell: (episode) => levelText(episode.levels[place]),
  }))
  const figures = metrics.map(({ name, label, judge }): EpisodeColumn => ({
    name,
    judged: judge !== undefined,
    title: label,
    numeric: true,
    width: label.length > SHORT_TITLE ? widthFor([firstLineOf(label)]) : WIDTH.figure,
    cell: ({ metrics }) => {
      const value = metrics[name] ?? null
      return value === null ? '–' : formatNumber(value)
    },
  }))
  // A tournament's metric has a column for each side.
  const isFeatured = ({ name }: EpisodeColumn): boolean =>
    [name, name.replace(/_[a-z]$/, '')].includes(featured)
  return [
    ...(agent ? [agent] : []),
    ...(hasFiles ? [FILE] : []),
    { name: 'seed', title: 'Seed', numeric: true, width: WIDTH.narrowest, cell: ({ seed }) => String(seed) },
    ...figures.filter(isFeatured),
    { name: 'status', title: 'Status', numeric: false, width: WIDTH.narrowest, cell: ({ status }) => status },
    ...others,
    ...figures.filter((column) => !isFeatured(column)),
  ]
}
