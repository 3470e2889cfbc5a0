/** The two ways in which a dialog of the sign-in ends. */
export interface Answers<T> {
  onAnswer: (answer: T) => void
  onCancel: () => void
}
