import type { Monster } from './monster.ts'

const escape = (text: string) => text.replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`)

/** A chart of a monster's ratings, as SVG. It never pictures the creature. */
export function drawCard({ name, kind, keywords, flaws }: Monster) {
  const ratings = [
    ...keywords.map(({ name, rating }) => ({ label: name, rating, colour: '#b7a4ff' })),
    ...flaws.map(({ name, rating }) => ({ label: `Flaw: ${name}`, rating, colour: '#ff948c' })),
  ]
  const highest = Math.max(20, ...ratings.map(({ rating }) => rating))
  const bars = ratings.map(
    ({ label, rating, colour }, row) => `
  <g transform="translate(24 ${100 + row * 44})">
    <text>${escape(label)}</text><text x="372" text-anchor="end">${rating}</text>
    <rect y="8" width="372" height="8" rx="4" fill="#2a313c"/>
    <rect y="8" width="${Math.round((372 * Math.max(0, rating)) / highest)}" height="8" rx="4" fill="${colour}"/>
  </g>`,
  )
  const height = 100 + ratings.length * 44
  return `<svg xmlns="http://www.w3.org/2000/svg" width="420" height="${height}" viewBox="0 0 420 ${height}" font-family="sans-serif" font-size="15" fill="#e8ebf0">
  <rect width="420" height="${height}" rx="14" fill="#161a21"/>
  <text x="24" y="42" font-size="24" font-weight="700">${escape(name)}</text>
  <text x="24" y="64" fill="#a0aab9">${escape(kind)}</text>${bars.join('')}
</svg>`
}
