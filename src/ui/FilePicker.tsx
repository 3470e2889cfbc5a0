import { useState, type ReactNode } from 'react'

interface Props {
  accept?: string
  onPick: (file: File) => unknown
  /** The button that opens the browser's dialog. */
  children: (open: () => void) => ReactNode
}

export function FilePicker({ accept = '.json', onPick, children }: Props) {
  const [picker, setPicker] = useState<HTMLInputElement | null>(null)

  function take(input: HTMLInputElement) {
    const file = input.files?.[0]
    if (file) onPick(file)
    // Otherwise the same file could not be picked twice.
    input.value = ''
  }

  return (
    <>
      {children(() => picker?.click())}
      <input ref={setPicker} type="file" accept={accept} hidden onChange={({ target }) => take(target)} />
    </>
  )
}
