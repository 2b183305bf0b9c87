// Colours that stay apart under the common kinds of colour blindness, after Okabe and Ito, and Paul Tol.

const SERIES = {
  light: [
    '#0072b2',
    '#e69f00',
    '#009e73',
    '#cc79a7',
    '#d55e00',
    '#56b4e9',
    '#332288',
    '#999933',
    '#882255',
    '#777777',
  ],
  dark: [
    '#4ba3dd',
    '#f0b03c',
    '#2fbf95',
    '#dc93bb',
    '#ef7c33',
    '#97d3f5',
    '#9a8cf0',
    '#c2c25c',
    '#d4628f',
    '#aaaaaa',
  ],
}

/** These agents have the same colour in every chart. Any other takes one from its name. */
const AGENT_SLOTS = ['myopic', 'upper', 'lower', 'exact', 'person', 'adaptive', 'learned', 'planner']
/** Families never meet in a chart, so the bargainers take the same colours again. */
const BARGAINER_SLOTS = [
  'boulware',
  'linear',
  'conceder',
  'induction',
  'person',
  'tit-for-tat',
  'hardliner',
  'threshold',
  'random',
]
/** Others keep clear of the lenses' colours, and of those of exact play and people. */
const RESERVED = 5

/** For players, goals and other things that are told apart by their place in a list. */
export function seriesColour(index: number, dark = false): string {
  const colours = dark ? SERIES.dark : SERIES.light
  return colours[index % colours.length]
}

function slotOf(agent: string): number {
  const slots = [AGENT_SLOTS, BARGAINER_SLOTS].find((known) => known.includes(agent))
  if (slots) return slots.indexOf(agent)
  const hash = [...agent].reduce((total, letter) => (total * 31 + letter.codePointAt(0)!) >>> 0, 0)
  return RESERVED + (hash % (SERIES.light.length - RESERVED))
}

export const agentColour = (agent: string, dark = false): string => seriesColour(slotOf(agent), dark)

/** What a chart draws with, apart from its data. */
export interface Ink {
  dark: boolean
  font: string
  background: string
  text: string
  muted: string
  axis: string
  grid: string
  /** The ends and the middle of a diverging scale. */
  gain: string
  loss: string
  neutral: string
}

// No name here may need quotes, which ECharts would write into an SVG attribute unescaped.
// No name here may need quotes: ECharts writes the list into SVG attributes as it is.
const font = 'Helvetica, Arial, sans-serif'

const LIGHT: Ink = {
  dark: false,
  font,
  background: '#ffffff',
  text: '#1f2328',
  muted: '#59636e',
  axis: '#8c959f',
  grid: '#e6e9ed',
  gain: '#2166ac',
  loss: '#c2531a',
  neutral: '#f3f4f6',
}

const DARK: Ink = {
  dark: true,
  font,
  background: '#18181c',
  text: '#e6e6e9',
  muted: '#a3a7b0',
  axis: '#6b7079',
  grid: '#2d2e34',
  gain: '#5aa9e6',
  loss: '#f08a4b',
  neutral: '#27282e',
}

export const inkFor = (dark: boolean): Ink => (dark ? DARK : LIGHT)
