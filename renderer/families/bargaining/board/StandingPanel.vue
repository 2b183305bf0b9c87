<script setup lang="ts">
import { computed } from 'vue'
import { describeOutcome } from '../../../../engine/games/bargaining/account'
import { batnaIn } from '../../../../engine/games/bargaining/game'
import { isRedline, machineOf } from '../../../../engine/games/bargaining/negotiation'
import { formatAmount, surplusOf } from '../../../../engine/games/bargaining/terms'
import BoardPanel from '../../../pages/replay/BoardPanel.vue'
import { offersOf } from './offer-chart'
import type { Scene } from './scene'

const props = defineProps<{ scene: Scene; title?: string }>()

type Row = [label: string, figure: (seat: number) => number | null | undefined]

const over = computed(() => props.scene.state.seat === null)
const verdict = computed((): string => {
  const { negotiation, state, roles } = props.scene
  if (state.seat !== null)
    return `Round ${state.round} of ${negotiation.game.rounds}: ${roles[state.seat]} is to move.`
  const lines = describeOutcome(negotiation, state)
  return [...new Set([lines[0], lines.at(-1)])].join(' ')
})

const rows = computed((): Row[] => {
  const { scene } = props
  const { negotiation, state } = scene
  const invalid: Row = [
    'Invalid attempts',
    (seat) => state.attempts.filter((one) => one.seat === seat && one.fault).length,
  ]
  const latest = (seat: number): ReturnType<typeof offersOf>[number] | undefined =>
    offersOf(scene, seat).at(-1)
  if (isRedline(negotiation))
    return [
      [
        'Latest figure',
        (seat) =>
          (latest(seat)?.terms.amount as number | undefined) ?? (seat ? negotiation.vendorStart : null),
      ],
      invalid,
    ]
  const outcome = machineOf(negotiation).outcome(state)
  if (over.value && outcome.protocol === 'platform') {
    const { sides } = outcome
    return [
      ['Utility', (seat) => sides[seat].utility],
      ['BATNA', (seat) => sides[seat].batna],
      ['Surplus', (seat) => sides[seat].surplus],
      ['Safe proposals, %', (seat) => sides[seat].riskMinimization],
      ['Concession slope', (seat) => sides[seat].concessionSlope],
      invalid,
    ]
  }
  const { sides, rounds } = negotiation.game
  const batna = (seat: number): number => batnaIn(sides[seat], state.round)
  const worth = (seat: number, by: number): number | undefined =>
    latest(by) && surplusOf(sides[seat].valuation, latest(by)!.terms, batna(seat))
  return [
    ['BATNA', batna],
    ['Surplus: own offer', (seat) => worth(seat, seat)],
    ['Surplus: accepting', (seat) => worth(seat, 1 - seat)],
    ['Proposals left', (seat) => rounds - 1 - offersOf(scene, seat).length],
    invalid,
  ]
})
const show = (figure: number | null | undefined): string =>
  typeof figure === 'number' ? formatAmount(figure) : '–'
</script>

<template>
  <BoardPanel :title="title ?? (over ? 'Outcome' : 'Position')" style="flex: none">
    <div class="stack standing">
      <p>{{ verdict }}</p>
      <table>
        <thead>
          <tr>
            <td />
            <th v-for="role in scene.roles" :key="role" scope="col" class="clipped role" :title="role">
              {{ role }}
            </th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="[label, figure] in rows" :key="label">
            <th scope="row" class="wide">{{ label }}</th>
            <td v-for="seat in [0, 1]" :key="seat">{{ show(figure(seat)) }}</td>
          </tr>
        </tbody>
      </table>
    </div>
  </BoardPanel>
</template>

<style scoped>
.standing {
  padding: 0 10px 8px;
  overflow-wrap: anywhere;
}
.role {
  max-width: 90px;
}
</style>
