import type { Miss } from './expect.ts'

/** What the SDK and Postgres say of a beginner's usual slips, and what that means. */
const SLIPS: [RegExp, string][] = [
  [
    /Invalid (tools\/call result|result for)[^]*expected string, received (\w+)[^]*/,
    'a reply whose text is not a string (it is: $2). JSON.stringify turns data into one, unless it is undefined.',
  ],
  // Each browser words this in its own way.
  [/^(?=.*undefined).*['".](content|is)['"].*/, '$&. Is a return missing?'],
  [/undefined: undefined$/, 'a guard returned plain data. It must return next(), answer(…) or refuse(…).'],
  [/bind message supplies.*/, '$&. The array after the SQL needs one value for each $$ number.'],
]

export const explain = ({ expected, got }: Miss): Miss => ({
  expected,
  got: SLIPS.reduce((text, [slip, meaning]) => text.replace(slip, meaning), got),
})
