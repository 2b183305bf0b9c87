import { CustomChart, LineChart, ScatterChart } from 'echarts/charts'
import { GraphicComponent, GridComponent, LegendComponent, TooltipComponent } from 'echarts/components'
import { use } from 'echarts/core'
import { CanvasRenderer, SVGRenderer } from 'echarts/renderers'

use([CustomChart, LineChart, ScatterChart])
use([GraphicComponent, GridComponent, LegendComponent, TooltipComponent])
use([CanvasRenderer, SVGRenderer])
