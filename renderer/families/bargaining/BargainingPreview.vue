<script setup lang="ts">
import { computed } from 'vue'
import { batnaIn } from '../../../engine/games/bargaining/game'
import { gameInFile } from '../../../engine/games/bargaining/game-file'
import { IDEAL, WALKAWAY } from '../../../engine/games/bargaining/redline/protocol'
import { formatAmount } from '../../../engine/games/bargaining/terms'
import { plural } from '../../../engine/input/words'
import { ink } from '../../app/theme'
import BaseChart from '../../common/BaseChart.vue'
import { describeLimits, describeValuation } from './board/briefing'
import { planeChart } from './board/plane-chart'

const props = defineProps<{ game: object }>()

const rules = computed(() => gameInFile(props.game))
const plane = computed(() =>
  rules.value.protocol === 'platform' ? planeChart(rules.value, [], ink.value) : null,
)
const facts = computed((): [string, string[]][] => {
  const game = rules.value
  if (game.protocol === 'redline') {
    const last =
      game.settlement === 'midpoint'
        ? 'The last splits the difference.'
        : 'A refusal in the last means no deal.'
    return [
      ['Rules', [`${plural(game.rounds, 'round')}. ${last}`]],
      [
        'buyer',
        [
          `Its reward runs from 0 at a cap of ${formatAmount(WALKAWAY)} to 1 at ${formatAmount(IDEAL)}, and is −1 with no deal.`,
        ],
      ],
      [
        'vendor',
        [`Played by ${game.vendor}. It opens at ${game.scenarios.map(formatAmount).join(' · ')}, by seed.`],
      ],
    ]
  }
  return [
    ['Rules', [`${plural(game.rounds, 'round')} of ${game.moves} moves. ${describeLimits(game.limits)}`]],
    ...game.sides.map((side, seat): [string, string[]] => [
      game.roles[seat],
      [
        `Its BATNA goes from ${formatAmount(side.batna)} to ${formatAmount(batnaIn(side, game.rounds))} by the last round.`,
        ...describeValuation(side.valuation),
      ],
    ]),
  ]
})
</script>

<template>
  <div>
    <BaseChart
      v-if="plane"
      :option="plane"
      :height="230"
      label="What the two sides can get in round 1, with the Pareto frontier."
    />
    <dl>
      <template v-for="([name, lines], place) in facts" :key="place">
        <dt class="bold">{{ name }}</dt>
        <dd>
          <p v-for="line in lines" :key="line">{{ line }}</p>
        </dd>
      </template>
    </dl>
  </div>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: fit-content(30%) minmax(0, 1fr);
  gap: 8px 16px;
  margin: 8px 0 0;
  overflow-wrap: anywhere;
}
</style>
