<script setup lang="ts">
import { groups } from 'd3-array'
import { computed } from 'vue'
import type { Replayed } from '../../../../engine/games/commitment/replay/replayed'
import { needsAnswer } from '../../../../engine/games/commitment/rules/protocol'
import { shorten } from '../../../../engine/input/words'
import BoardPanel from '../../../pages/replay/BoardPanel.vue'
import { useSession } from '../../../pages/replay/session'
import { partiesTo, playerColour, useSpotlight } from './reading'

const props = defineProps<{ replayed: Replayed; turn: number }>()

const { cursor } = useSession()
const spotlight = useSpotlight()
const players = computed(() => props.replayed.negotiation.game.players)
/** A crowd has its names set along the spokes. */
const crowded = computed(() => players.value.length > 10)

const nodes = computed(() => {
  const short = players.value.every(({ name }) => name.length <= 3)
  const radius = short ? 70 : crowded.value ? 52 : 62
  return players.value.map(({ name }, p) => {
    const angle = (2 * Math.PI * p) / players.value.length - Math.PI / 2
    const [x, y] = [radius * Math.cos(angle), radius * Math.sin(angle)]
    const west = x < -1
    const label = crowded.value
      ? {
          transform: `rotate(${(angle * 180) / Math.PI + (west ? 180 : 0)}) translate(${west ? -7 : 7})`,
          'text-anchor': west ? 'end' : 'start',
        }
      : {
          transform: short ? `translate(${x / 4.2} ${y / 4.6})` : `translate(0 ${y < 1 ? -14 : 16})`,
          'text-anchor': 'middle',
        }
    return { x, y, label, text: shorten(name, crowded.value ? 8 : 12) }
  })
})

function curve(from: number, to: number): string {
  const [a, b] = [nodes.value[from], nodes.value[to]]
  return `M${a.x},${a.y}Q${(a.x + b.x) * 0.3},${(a.y + b.y) * 0.3} ${b.x},${b.y}`
}

const offers = computed(() =>
  props.replayed.turns
    .map((turn, t) => ({ ...turn, place: t + 1 }))
    .filter(({ actions }) => actions.length > 0),
)
const pairs = computed(() =>
  groups(offers.value.filter(needsAnswer), (offer) =>
    partiesTo(offer)
      .sort((a, b) => a - b)
      .join(),
  ),
)
const edges = computed(() =>
  pairs.value.flatMap(([key, all]) => {
    const past = all.filter(({ place }) => place <= props.turn)
    const [ends, deals] = [partiesTo(all[0]), past.filter(({ accepted }) => accepted).length]
    return past.length > 0 ? { key, all, ends, deals, current: past.at(-1)!.place === props.turn } : []
  }),
)
const parties = computed(() => partiesTo(props.replayed.turns[props.turn - 1]))

/** Each click moves on to the next of these offers, and round again. */
function visit(among: readonly { place: number }[]): void {
  cursor.go((among.find(({ place }) => place > props.turn) ?? among[0])?.place ?? props.turn)
}
</script>

<template>
  <BoardPanel title="Deals">
    <template #note>who dealt with whom</template>
    <svg viewBox="-106 -106 212 212" role="img" aria-label="Who has dealt with whom so far">
      <g
        v-for="{ key, all, ends, deals, current } in edges"
        :key
        v-memo="[deals, current, all, spotlight.player]"
        class="edge"
        @click="visit(all)"
      >
        <title>{{ players[ends[0]].name }} and {{ players[ends[1]].name }}: {{ deals }} agreed</title>
        <path class="reach" :d="curve(ends[0], ends[1])" />
        <path
          :d="curve(ends[0], ends[1])"
          :class="{
            current: spotlight.player === null ? current : ends.includes(spotlight.player),
            fruitless: deals === 0,
          }"
          :stroke-width="Math.min(6, (crowded ? 0 : 1) + Math.max(1, deals) + +current)"
        />
      </g>
      <g
        v-for="({ x, y, label, text }, p) in nodes"
        :key="p"
        class="node"
        :class="{ party: parties.includes(p) || spotlight.player === p, crowded }"
        :transform="`translate(${x} ${y})`"
        @pointerenter="spotlight.player = p"
        @pointerleave="spotlight.player = null"
        @click="visit(offers.filter((offer) => partiesTo(offer).includes(p)))"
      >
        <title>{{ players[p].name }}</title>
        <circle :r="crowded ? 4 : 6.5" :fill="playerColour(p)" />
        <text v-bind="label" dy="0.32em">{{ text }}</text>
      </g>
    </svg>
  </BoardPanel>
</template>

<style scoped>
svg {
  position: absolute;
  width: 100%;
  height: 100%;
  user-select: none;
}
.edge,
.node {
  cursor: pointer;
}
path {
  fill: none;
  stroke: color-mix(in srgb, var(--muted) 45%, transparent);
}
.reach {
  stroke: transparent;
  stroke-width: 8;
}
.current,
.edge:hover path:not(.reach) {
  stroke: var(--accent);
}
.fruitless {
  stroke-dasharray: 3 3;
}
circle {
  stroke: var(--surface);
  stroke-width: 1.5;
}
text {
  fill: var(--muted);
  font-size: 11px;
}
.crowded text {
  font-size: 9.5px;
}
.party circle {
  stroke: var(--text);
}
.party text {
  fill: var(--text);
  font-weight: 600;
}
</style>
