/** The label of each view by its name in links, in the order of the navigation bar. */
export const VIEW_LABELS = { learn: 'Learn', explore: 'Explore', compare: 'Compare', build: 'Build', evals: 'Evals' }
