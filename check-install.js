// What an install in a clone does before it builds. npm cannot run a script on some Nodes only, so it is told to run
// none of SQLite's (see docs/install.md), and the one that older Nodes need is run here.
import { spawnSync } from 'node:child_process'
import { error } from 'node:console'
import { existsSync, readFileSync } from 'node:fs'
import { cwd, env, exit, versions } from 'node:process'

const OLDER_SQLITE = 'node_modules/better-sqlite3-node20'

// npm lets --global leak into the install that readies a git clone, which then gets no build tools. Fetching them
// here would not help: npm would go on to link the command to the clone, and delete the clone.
if (env.npm_config_global === 'true' && !existsSync('node_modules')) {
  error(
    'npm cannot build Parley during a global install. Run "npm pack" with the same git URL (or after "npm ci" ' +
      'in a clone), then "npm install --global" with the .tgz file that it makes.',
  )
  exit(1)
}

/** A clone that npm makes in its cache, for a git URL, is only built and packed. */
const needsOlderSqlite = Number(versions.napi) < 10 && !cwd().includes('_cacache')

if (
  needsOlderSqlite &&
  existsSync(OLDER_SQLITE) &&
  !existsSync(`${OLDER_SQLITE}/build/Release/better_sqlite3.node`)
) {
  error(
    `Node ${versions.node} needs an older SQLite. Downloading it, or else compiling it for a few minutes…`,
  )
  const { scripts } = JSON.parse(readFileSync(`${OLDER_SQLITE}/package.json`, 'utf8'))
  const { status, stderr } = spawnSync(scripts.install, {
    cwd: OLDER_SQLITE,
    shell: true,
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
    maxBuffer: Infinity,
  })
  if (status !== 0) {
    error(
      `${stderr}\nSQLite could be neither downloaded nor compiled. Install Node 22.14 or later, which needs no ` +
        'compiler, or else Python, make and a C++ compiler. Then run "npm ci" again.',
    )
    exit(1)
  }
}
