import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { homedir } from 'node:os'
import { delimiter, join } from 'node:path'
import { chromium } from '@playwright/test'

/** The path of a Chrome or Chromium that starts, installing one if the machine has none. */
export function findBrowser() {
  const chosen = process.env.BROWSER_PATH
  if (chosen && !existsSync(chosen)) throw new Error(`BROWSER_PATH is ${chosen}, but there is no such file.`)
  const path = chosen || onThisMachine() || fromPlaywright() || fromDebian()
  if (!path) throw new Error('No browser could be found or installed. Install Chrome or Chromium, or set BROWSER_PATH.')
  return path
}

/** The headless shell opens no window for each test, which saves a third of the time. The benchmark needs the whole browser. */
export function findTestBrowser() {
  const shells = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium-headless-shell'))
  return (!process.env.BROWSER_PATH && shells.find(starts)) || findBrowser()
}

function onThisMachine() {
  return usualPaths().find(starts)
}

function usualPaths() {
  const { PATH = '', LOCALAPPDATA, PROGRAMFILES, 'PROGRAMFILES(X86)': PROGRAMFILES_X86 } = process.env
  const within = (folders, names) => names.flatMap((name) => folders.filter(Boolean).map((at) => join(at, name)))
  switch (process.platform) {
    case 'darwin':
      return within(
        ['/Applications', join(homedir(), 'Applications')],
        ['Google Chrome.app/Contents/MacOS/Google Chrome', 'Chromium.app/Contents/MacOS/Chromium'],
      )
    case 'win32':
      return within(
        [PROGRAMFILES, PROGRAMFILES_X86, LOCALAPPDATA],
        ['Google/Chrome/Application/chrome.exe', 'Chromium/Application/chrome.exe'],
      )
    default:
      return within(PATH.split(delimiter), ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser'])
  }
}

function fromPlaywright() {
  const path = chromium.executablePath()
  if (!existsSync(path)) {
    const cli = createRequire(import.meta.url).resolve('@playwright/test/cli')
    run(process.execPath, cli, 'install', '--no-shell', 'chromium')
  }
  return starts(path) ? path : undefined
}

function fromDebian() {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return undefined
  run('apt-get', 'update')
  run('apt-get', 'install', '-y', '--no-install-recommends', 'chromium')
  return onThisMachine()
}

// Ubuntu's `chromium-browser` can be a stub, and a download can lack its system libraries.
function starts(path) {
  if (!existsSync(path)) return false
  // On Windows, --version opens a window.
  return process.platform === 'win32' || spawnSync(path, ['--version']).status === 0
}

function run(command, ...args) {
  console.log(`No browser yet. Trying: ${command} ${args.join(' ')}`)
  spawnSync(command, args, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } })
}
