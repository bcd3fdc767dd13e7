name: e2e

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: e2e-${{ github.ref }}
  cancel-in-progress: true

env:
  E2E_RUNTIME: docker

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
        with:
          node: ${{ matrix.node }}
          browser: true
      - run: npm run lint
      - run: npm run typecheck
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq --no-install-recommends ffmpeg
      - run: npm run unit
      - run: sudo apt-get install -y -qq --no-install-recommends fzf less vim
      - run: npm run e2e:terminal

  # Built once for all shards, and not at all while their sources stay the same.
  images:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    outputs:
      tag: ${{ steps.tag.outputs.tag }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - id: tag
        run: node -e "import('./scripts/setup/images.mjs').then((images) => console.log('tag=' + images.imageTag()))" >> "$GITHUB_OUTPUT"
      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/images.tar
          key: images-${{ steps.tag.outputs.tag }}
          lookup-only: true
      - if: steps.cache.outputs.cache-hit != 'true'
        run: |
          npm run e2e:images
          docker image ls --filter 'reference=ainventory-e2e-*' --format '{{.Repository}}:{{.Tag}}' | xargs docker save --output ~/images.tar

  e2e:
    needs: images
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - { shard: 1, node: 20 }
          - { shard: 2, node: 24 }
          - { shard: 3, node: 20 }
          - { shard: 4, node: 24 }
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
        with:
          node: ${{ matrix.node }}
          browser: true
      - id: images
        uses: actions/cache/restore@v4
        with:
          path: ~/images.tar
          key: images-${{ needs.images.outputs.tag }}
      - if: steps.images.outputs.cache-hit == 'true'
        run: docker load --input ~/images.tar
      - run: npm run e2e -- --shard=${{ matrix.shard }}/${{ strategy.job-total }} --reporter=list,blob
      - if: matrix.shard == 1
        run: npm run check:flows
      - name: Upload this shard's report and the logs of its stacks
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: |
            blob-report/
            test-results/stacks/
          retention-days: 14

  # As a newcomer runs it: one system package, no caches, and the set-up of `npm run e2e` itself.
  without-docker:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            node: 20
            openldap: sudo apt-get update -qq && sudo DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends slapd
          - os: macos-latest
            node: 24
            openldap: brew install openldap
    env:
      E2E_RUNTIME: process
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          package-manager-cache: false
      - run: ${{ matrix.openldap }}
      - run: npm run e2e
      - name: Upload the report and the logs of the stacks
        if: ${{ failure() }}
        uses: actions/upload-artifact@v4
        with:
          name: without-docker-${{ matrix.os }}
          path: |
            playwright-report/
            test-results/stacks/
          retention-days: 14

  report:
    needs: e2e
    if: ${{ !cancelled() && needs.e2e.result != 'skipped' }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-*
          merge-multiple: true
      - name: Merge the shards' reports, and put their triage in the job summary
        run: |
          npm run prepare
          npx playwright merge-reports --reporter=html,./dist/triage/reporter.js blob-report
      - uses: actions/upload-artifact@v4
        with:
          name: e2e-report
          path: playwright-report/
          retention-days: 14
      - name: Check that each test was in one shard, and record the times
        run: npm run soundstage -- durations
      - name: Upload the times. Commit this file to balance the shards anew.
        uses: actions/upload-artifact@v4
        with:
          name: durations
          path: soundstage.durations.json
          retention-days: 14
