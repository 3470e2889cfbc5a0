export const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0)
