/** The views of the navigation, in its order, by the names that links use. */
export const VIEW_LABELS = { learn: 'Learn', explore: 'Explore', compare: 'Compare', build: 'Build', evals: 'Evals' }
