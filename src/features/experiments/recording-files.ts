/** The recordings that ship, each as a function that downloads it. */
export const RECORDING_FILES = import.meta.glob<unknown>('../../../recordings/*.json', { import: 'default' })
