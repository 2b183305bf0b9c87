import { init } from 'echarts/core'
import type { Figure } from '../../../experiments/analysis/charts/figure'
import '../../common/echarts'

/** Over 300 dots an inch across a page. */
const PIXEL_RATIO = 3

export async function figurePng({ option, width, height }: Figure): Promise<Blob> {
  const canvas = document.createElement('canvas')
  const chart = init(canvas, null, { width, height, devicePixelRatio: PIXEL_RATIO })
  try {
    chart.setOption(option)
    chart.getZr().flush()
    const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve))
    if (!png) throw new Error('The figure is too large for a PNG. Export it as SVG.')
    return png
  } finally {
    chart.dispose()
  }
}
