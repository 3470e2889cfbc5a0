export function download(name: string, content: string | Blob) {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  // Safari reads the blob some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}
