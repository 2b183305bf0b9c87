<script setup lang="ts">
import { max } from 'd3-array'
import { computed, useTemplateRef } from 'vue'
import { proposerAt, type Offer } from '../../../engine/commitment/protocol'
import { isDeal } from '../../../engine/commitment/record'
import type { Story } from '../../../engine/commitment/replay/story'
import { sum } from '../../../engine/numbers'
import { formatNumber } from '../../../engine/words'
import BoardPanel from '../BoardPanel.vue'
import { useSession } from '../session'
import SignedNumber from '../SignedNumber.vue'
import { keepInView } from './keep-in-view'
import PlayerName from './PlayerName.vue'
import { partiesTo, playerColour, useSpotlight } from './reading'

const STATES = {
  open: 'open',
  done: 'committed',
  fresh: 'newly committed',
  refused: 'refused',
  offered: 'on offer',
}

const props = defineProps<{ story: Story; turn: number; pending?: Offer | null }>()

const { cursor } = useSession()
const spotlight = useSpotlight()
const game = computed(() => props.story.negotiation.game)
const played = computed(() => props.story.turns[props.turn - 1])
const parties = computed(() =>
  partiesTo(
    props.pending
      ? { ...props.pending, proposer: proposerAt(props.story.negotiation, props.turn) }
      : played.value,
  ),
)

/** Actions show their names where all of them fit, and are otherwise squares. Widths are rough, in pixels. */
const shape = computed(() => {
  const { players, actions } = game.value
  const widths = players.map((player) =>
    sum(player.actions.map((action) => 6.5 * actions[action].name.length + 16)),
  )
  const named = sum(widths) + 150 * players.length < 4200
  const name = Math.min(named ? 110 : 78, 18 + 7 * max(players, (player) => player.name.length)! + 4)
  const most = max(players, (player) => player.actions.length)!
  const square = most <= 6 ? 11 : 7
  const cells = named ? max(widths)! : Math.min((square + 3) * most, 80)
  return {
    named,
    style: { '--name': `${name}px`, '--square': `${square}px`, '--row': `${name + cells + 104}px` },
  }
})

const committedOn = computed(
  () =>
    new Map(
      props.story.turns.flatMap((turn, t) =>
        isDeal(turn) ? turn.actions.map((action) => [action, t + 1]) : [],
      ),
    ),
)
const needed = computed(
  () => new Set(spotlight.goal === null ? [] : game.value.goals[spotlight.goal].requires),
)

function stateOf(action: number): keyof typeof STATES {
  if (props.pending?.actions.includes(action)) return 'offered'
  if (played.value?.actions.includes(action)) return played.value.accepted ? 'fresh' : 'refused'
  return props.story.states[props.turn][action] ? 'done' : 'open'
}

const rows = computed(() =>
  game.value.players.map(({ actions }, p) => {
    const payoff = props.story.payoffs[props.turn][p]
    const change = payoff - props.story.payoffs[Math.max(0, props.turn - 1)][p]
    return { payoff, change, cells: actions.map((action) => ({ action, state: stateOf(action) })) }
  }),
)

keepInView(useTemplateRef('list'), '.party', () => props.turn)
</script>

<template>
  <BoardPanel title="Commitments">
    <template #note>
      <template v-if="spotlight.action !== null">{{ game.actions[spotlight.action].name }}</template>
      <template v-else>
        {{ sum([...story.states[turn]]) }} of {{ game.actions.length }} · welfare
        {{ formatNumber(sum(story.payoffs[turn])) }}
      </template>
    </template>
    <ul
      ref="list"
      :class="{ named: shape.named, roomy: shape.named && rows.length <= 5 }"
      :style="shape.style"
    >
      <li
        v-for="({ payoff, change, cells }, p) in rows"
        :key="p"
        :class="{ party: parties.includes(p), lit: spotlight.player === p }"
        :style="{ '--colour': playerColour(p) }"
        :aria-label="game.players[p].name"
        @pointerenter="spotlight.player = p"
        @pointerleave="spotlight.player = null"
      >
        <PlayerName :game="game" :player="p" />
        <span class="cells" @pointerleave="spotlight.action = null">
          <span
            v-for="{ action, state } in cells"
            :key="action"
            class="cell clipped"
            :class="[state, { needed: needed.has(action), dated: committedOn.has(action) }]"
            role="img"
            :aria-label="`${game.actions[action].name}: ${STATES[state]}`"
            :title="game.actions[action].name"
            @pointerenter="spotlight.action = action"
            @click="cursor.go(committedOn.get(action) ?? turn)"
            >{{ shape.named ? game.actions[action].name : '' }}</span
          >
        </span>
        <SignedNumber class="change" :value="change" />
        <span class="payoff numeric" title="Payoff">{{ formatNumber(payoff) }}</span>
      </li>
    </ul>
  </BoardPanel>
</template>

<style scoped>
ul {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(100%, var(--row)), 1fr));
  gap: 0 6px;
  margin: 0;
  padding: 0 5px 6px;
  font-size: 11px;
}
li {
  display: grid;
  grid-template-columns: var(--name) minmax(0, 1fr) 38px 40px;
  gap: 3px;
  align-items: center;
  min-height: 20px;
  padding: 1px 5px;
  border-radius: 5px;
}
.named li {
  grid-template-columns: var(--name) minmax(0, 1fr) 40px 44px;
  padding-block: 2px;
  line-height: 15px;
}
.roomy {
  font-size: 12px;
}
.roomy li {
  padding-block: 5px;
  line-height: 18px;
}
.party,
.lit {
  background: var(--raised);
}
.party > :first-child,
.payoff {
  font-weight: 600;
}
.change,
.payoff {
  justify-self: end;
  white-space: nowrap;
}
.cells {
  display: flex;
  flex-wrap: wrap;
  gap: 2px;
}
.cell {
  width: var(--square);
  height: var(--square);
  border: 1px solid color-mix(in srgb, var(--muted) 50%, transparent);
  border-radius: 2px;
}
.named .cells {
  gap: 4px;
}
.named .cell {
  width: auto;
  height: auto;
  padding: 0 5px;
  border-radius: 4px;
}
.roomy .cell {
  padding: 1px 7px;
}
.open {
  color: var(--muted);
}
.dated {
  cursor: pointer;
}
.cell.done,
.cell.fresh {
  border-color: transparent;
  background: color-mix(in srgb, var(--colour) var(--tint, 60%), transparent);
}
.named {
  --tint: 28%;
}
.cell.fresh {
  box-shadow: 0 0 0 1.5px var(--text);
}
ul:not(.named) .fresh {
  background: var(--colour);
}
.cell.refused {
  border: 1px dashed var(--loss);
  color: var(--loss);
  text-decoration: line-through;
}
.cell.offered {
  border: 1px dashed var(--accent);
  background: var(--accent-soft);
}
.cell.needed {
  box-shadow: 0 0 0 2px var(--accent);
}
</style>
