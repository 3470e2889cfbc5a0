/** The pictures of the drawing, each 64 units square. `diagram.css` colours the classes `tint` and `solid`. */
const GLYPHS = {
  person: (
    <>
      <path className="tint" d="M11 57c0-13 8-20 21-20s21 7 21 20z" />
      <circle className="tint" cx="32" cy="19" r="12" />
      <path d="M27.5 22.5q4.5 4 9 0" />
    </>
  ),
  model: (
    <>
      <path d="M23 11V5m9 6V5m9 6V5M23 59v-6m9 6v-6m9 6v-6M11 23H5m6 9H5m6 9H5m54-18h-6m6 9h-6m6 9h-6" />
      <rect className="tint" x="11" y="11" width="42" height="42" rx="10" />
      <path className="solid" d="M32 19q2 11 13 13-11 2-13 13-2-11-13-13 11-2 13-13z" />
    </>
  ),
  host: (
    <>
      <rect className="tint" x="4" y="8" width="56" height="48" rx="8" />
      <path d="M4 20h56M11 14h.1M17 14h.1" />
      <rect className="solid" x="28" y="27" width="25" height="9" rx="4.5" />
      <rect x="12" y="41" width="27" height="8" rx="4" />
    </>
  ),
  client: (
    <>
      <path d="M4 32h12m28-9h14M44 41h14" />
      <path className="tint" d="M44 13v38H34a19 19 0 0 1 0-38z" />
    </>
  ),
  server: (
    <>
      <rect className="tint" x="6" y="8" width="52" height="21" rx="7" />
      <rect className="tint" x="6" y="35" width="52" height="21" rx="7" />
      <path d="M32 18.5h17M32 45.5h17M20 29v6m24-6v6" />
      <circle className="solid" cx="17" cy="18.5" r="3.5" />
      <circle className="solid" cx="17" cy="45.5" r="3.5" />
    </>
  ),
  database: (
    <>
      <path className="tint" d="M9 15v34c0 5 10 9 23 9s23-4 23-9V15" />
      <ellipse className="tint" cx="32" cy="15" rx="23" ry="9" />
      <path d="M9 32c0 5 10 9 23 9s23-4 23-9" />
    </>
  ),
}

export type Kind = keyof typeof GLYPHS

export const Glyph = ({ kind }: { kind: Kind }) => (
  <svg className="diagram-glyph" viewBox="0 0 64 64" aria-hidden>
    {GLYPHS[kind]}
  </svg>
)
