name: Test and deploy

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 4 * * 5"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages-${{ github.ref }}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      ATTRITION_URL: ${{ vars.SITE_URL || format('https://{0}.github.io/{1}/', github.repository_owner, github.event.repository.name) }}
    steps:
      - uses: actions/checkout@v4
      # A newer Clippy brings new lints, which should not stop a deployment.
      - run: rustup toolchain install 1.96.0 --profile default && rustup default 1.96.0
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/attrition
            ~/.cargo/registry
            target
          key: build-${{ hashFiles('Cargo.lock', 'scripts/setup') }}
          restore-keys: build-
      - run: scripts/test
      # The tests ran on the built-in data. The site that is deployed has the current data, unless the repository
      # variable BUILT_IN_DATA is "true". Data that fails the converter's checks fails the run, and the last site stays.
      - if: vars.BUILT_IN_DATA != 'true' && github.event_name != 'pull_request'
        uses: actions/checkout@v4
        with:
          repository: game-datacards/datasources
          path: datasources
          sparse-checkout: |
            10th/gdc
            11th/gdc
          persist-credentials: false
      - if: vars.BUILT_IN_DATA != 'true' && github.event_name != 'pull_request'
        run: scripts/package --data datasources/11th/gdc dist
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  deploy:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
