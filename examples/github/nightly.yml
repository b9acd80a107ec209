# Runs one campaign in four shards each night, and merges them. This workflow
# assumes that it runs in a copy of the redcheck repository.
name: redcheck nightly
on:
  schedule: [{cron: "17 1 * * *"}]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  shard:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix: {shard: [0, 1, 2, 3]}
    steps:
      - uses: actions/checkout@v4
      # Exit status 1 means a finding. The merge job reports it, so this step succeeds.
      - run: >
          scripts/run fuzz --seed ${{ github.run_number }} --time 2h
          --shard ${{ matrix.shard }}/4 --out results || [ $? = 1 ]
      - uses: actions/upload-artifact@v4
        if: ${{ always() }}
        with: {name: "shard-${{ matrix.shard }}", path: results}
  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: {pattern: "shard-*", path: shards}
      - run: scripts/run merge shards/* --out night
      - if: ${{ !cancelled() }}
        run: |
          scripts/run report night --format md >> "$GITHUB_STEP_SUMMARY"
          scripts/run report night --format html -o night/report.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: night, path: night}
