import { assets } from 'virtual:data'
import { create } from 'zustand'
import { startBrowserPostgres } from '../db/browser.ts'

export const db = startBrowserPostgres(assets)

export const usePostgres = create(() => db.state)
db.subscribe(() => usePostgres.setState(db.state))
