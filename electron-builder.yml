# The desktop packages: `npm run dist` builds those of the system that it runs on.
appId: parley.workbench
icon: main/shell/icon.png
artifactName: parley-${version}-${os}-${arch}.${ext}
files:
  - out/{main,preload,renderer}/**
  - '{docs,examples}/**'
  - '!node_modules/better-sqlite3-node20{,/**}'
  - '!node_modules/better-sqlite3/{deps,src}/**'

# Worker threads and native modules do not run inside an archive, and they are most of the app.
asar: false
# Every native module uses N-API, so Electron loads it as it is.
npmRebuild: false

electronFuses:
  # Sweeps run in a forked process, which is Electron acting as Node.
  runAsNode: true
  # The launch test drives the very package that is shipped.
  enableNodeCliInspectArguments: true
  grantFileProtocolExtraPrivileges: false

toolsets:
  # The default AppImage needs FUSE 2, which Ubuntu has left out since 22.04. This one brings its own.
  appimage: 1.0.3

linux:
  target: [deb, AppImage]
  # "parley" is the command-line program.
  executableName: parley-desktop
  syncDesktopName: true
  category: Science
  maintainer: Parley maintainers

mac:
  target: dmg
  category: public.app-category.education
  # An ad-hoc signature, without which Apple silicon runs nothing. It rules out the hardened runtime.
  identity: '-'
  hardenedRuntime: false

win:
  target: nsis
