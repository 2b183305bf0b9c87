// npm lets --global leak into the install that readies a git clone, which then gets no build tools. Fetching them
// here would not help: npm would go on to link the command to the clone, and delete the clone.
import { error } from 'node:console'
import { existsSync } from 'node:fs'
import { env, exit } from 'node:process'

if (env.npm_config_global === 'true' && !existsSync('node_modules')) {
  error(
    'npm cannot build Parley during a global install. Run "npm pack" with the same git URL (or after "npm ci" ' +
      'in a clone), then "npm install --global" with the .tgz file that it makes.',
  )
  exit(1)
}
