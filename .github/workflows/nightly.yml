name: Nightly

on:
  schedule:
    - cron: '23 3 * * *'
  workflow_dispatch:
    inputs:
      seed:
        description: The seed. The date unless given.
        type: string

permissions:
  contents: read

jobs:
  evals:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        dataset: [ragmonsters, sample]
    env:
      DATASET: ${{ matrix.dataset }}
      SEED: ${{ inputs.seed }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 'lts/*'
          cache: npm
      - run: npm ci
      # A new seed each night asks about other monsters. The report names it, so a failure can be repeated.
      - run: npm run -s eval -- --seed "${SEED:-$(date -u +%Y%m%d)}"

  all-tests:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        node: ['20.19', 'lts/*']
        dataset: [ragmonsters, sample]
    env:
      DATASET: ${{ matrix.dataset }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci
      - run: sudo apt-get update && sudo apt-get install -y webkit2gtk-driver xvfb
      - run: sudo .ci/install-postgres
      - run: npm run test:all
        env:
          REQUIRE_POSTGRES: 1
