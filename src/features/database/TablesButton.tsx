import { create } from 'zustand'

/** Whether the dialog of the visitor's own tables is open, and the files that were last dropped for it. */
export const useTablesDialog = create<{ open: boolean; dropped?: File[] }>(() => ({ open: false }))

export const openTables = (dropped?: File[]) => useTablesDialog.setState({ open: true, dropped })
export const closeTables = () => useTablesDialog.setState({ open: false }, true)

export const TablesButton = () => (
  <button className="button" aria-haspopup="dialog" onClick={() => openTables()}>
    My tables
  </button>
)
