import { wire } from '../engines.ts'

/** Matches an API key that was pasted into code or a form. */
const API_KEY = /\b(sk-[\w-]{20,}|gh[pousr]_\w{30,}|github_pat_\w{30,}|AIza[\w-]{35})/

export const holdsSecret = (text: string) => API_KEY.test(text) || wire.secrets.showIn(text)
