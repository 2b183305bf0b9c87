import { existsSync } from 'node:fs'
import { chromium, type Page } from 'playwright-core'

const INSTALLED = ['/usr/bin/chromium', '/usr/bin/chromium-browser']

/** Gathers a page's uncaught errors and policy violations. */
export function watchFaults(page: Page) {
  const faults: string[] = []
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message))
  page.on('console', (message) => {
    // The browser logs each refusal by the API, which the page shows in its own way.
    if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
      faults.push(message.text())
  })
  return faults
}

/** A page the size of a small laptop's. */
export async function openPage(address: string, colorScheme: 'light' | 'dark' = 'light') {
  const executablePath = process.env.PARLEY_CHROMIUM ?? INSTALLED.find((path) => existsSync(path))
  const browser = await chromium.launch(executablePath ? { executablePath } : { channel: 'chrome' })
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, colorScheme })
  const page = await context.newPage()
  page.setDefaultTimeout(60_000)
  const faults = watchFaults(page)
  await page.goto(address)
  // The router's first redirect would undo a navigation made before it.
  await page.getByRole('heading', { level: 1 }).waitFor()
  return { browser, page, faults }
}
