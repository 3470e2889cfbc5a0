import { LazyDialog } from '../../ui/Dialog.tsx'
import { lazyWithRetry } from '../../ui/lazy.tsx'
import { closeTables, useTablesDialog } from '../database/TablesButton.tsx'
import { useConsent } from './start.ts'

const MyTables = lazyWithRetry(() => import('./MyTables.tsx'))
const Consent = lazyWithRetry(() => import('./Consent.tsx'))

export function TablesDialogs() {
  const { open } = useTablesDialog()
  const { asking } = useConsent()
  if (!asking && !open) return null
  return (
    <LazyDialog name="My tables" onClose={asking ? () => asking.answer('refuse') : closeTables}>
      {asking ? <Consent {...asking} /> : <MyTables />}
    </LazyDialog>
  )
}
