name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { node: '20.19', dataset: sample, script: test }
          - { node: 'lts/*', dataset: sample, script: test }
          - { node: 'lts/*', dataset: ragmonsters, script: 'test:data' }
    env:
      DATASET: ${{ matrix.dataset }}
      REQUIRE_POSTGRES: 1
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci
      - run: sudo .ci/install-postgres
      - run: npm run ${{ matrix.script }}
      # Screenshots of RAGmonsters would be copies of it without its licence.
      - if: failure() && matrix.dataset == 'sample'
        uses: actions/upload-artifact@v5
        with:
          name: test-results-${{ strategy.job-index }}
          path: test-results
