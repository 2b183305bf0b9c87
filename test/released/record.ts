// Records a release: the files that it writes, and what it gives for each promise.
//
//   npm run fixture            this clone's build
//   npm run fixture -- FOLDER  the build in FOLDER/out
//
// To add a promise about an earlier release, build that release and name its folder. Only new promises are recorded.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { writeFiles } from './files'
import { observe, PROMISES } from './promises'
import { FIXTURES, openWorkspace } from './workspace'

const build = resolve(process.argv[2] ?? '.')
const { version } = JSON.parse(readFileSync(join(build, 'package.json'), 'utf8'))
const release = join(FIXTURES, version)
const path = join(release, 'record.json.gz')

if (!existsSync(release)) {
  const workspace = await openWorkspace(build)
  mkdirSync(release)
  try {
    await writeFiles(workspace, release)
  } catch (error) {
    rmSync(release, { recursive: true })
    throw error
  } finally {
    await workspace.close()
  }
}

const record = existsSync(path) ? JSON.parse(gunzipSync(readFileSync(path)).toString()) : {}
for (const promise of Object.keys(PROMISES).filter((name) => !(name in record))) {
  record[promise] = await observe(promise, build, release)
  writeFileSync(path, gzipSync(JSON.stringify(record), { level: 9 }))
  console.log(`Recorded for ${version}: ${PROMISES[promise].title}.`)
}
