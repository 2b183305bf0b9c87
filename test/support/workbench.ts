import { openPage } from './browser'
import { scratchStorePath } from './folder'
import { serve } from './processes'

/** `parley serve` with a browser on it. The caller closes it. */
export async function openWorkbench({
  db = scratchStorePath(),
  colorScheme = 'light' as 'light' | 'dark',
} = {}) {
  const server = await serve(db)
  const { browser, page, faults } = await openPage(server.address, colorScheme)
  return {
    db,
    server,
    page,
    faults,
    /** Takes a route, such as "/compare?sweep=1". */
    go: (route: string) => page.goto(`${server.origin}/#${route}`),
    async close() {
      await browser.close()
      await server.stop()
    },
  }
}

export type OpenWorkbench = Awaited<ReturnType<typeof openWorkbench>>
