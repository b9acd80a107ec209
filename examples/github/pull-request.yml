# Compares the compiler of a pull request with that of its base commit. Replace the
# redcheck repository, the build commands and the pipeline at the marked steps.
name: redcheck
on: pull_request
permissions:
  contents: read
jobs:
  compare:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git
      - uses: actions/checkout@v4
        with: {path: head}
      - uses: actions/checkout@v4
        with: {path: base, ref: "${{ github.event.pull_request.base.sha }}"}
      - uses: actions/checkout@v4
        # Set `repository` to your copy of redcheck. Use a literal, because pull requests
        # from forks cannot read repository variables.
        with: {path: redcheck, repository: OWNER/redcheck}
      - name: Build
        # Replace the cmake and ninja commands with your own.
        run: |
          redcheck/scripts/build
          for side in base head; do
            cmake -S $side -B $side/build -G Ninja && ninja -C $side/build my-opt
          done
      - name: Compare
        # Replace --pipeline with the pipeline under test.
        run: >
          redcheck/build/bin/redcheck compare --time 5m --out results
          --base-opt base/build/bin/my-opt --head-opt head/build/bin/my-opt
          --pipeline 'func.func(my-pass)'
      - name: Report
        if: ${{ !cancelled() }}
        run: |
          redcheck/build/bin/redcheck report results --format md >> "$GITHUB_STEP_SUMMARY"
          redcheck/build/bin/redcheck report results --format html -o results/report.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: redcheck, path: results}
