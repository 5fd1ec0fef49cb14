# When a tag such as v1.2.0 is pushed: tests it, and attaches the archives, the wheels,
# the one-file page and the module to a release of that name.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: "1.26" # its latest patch, where go.mod names the earliest
          check-latest: true
      - run: make test release wheel
        env:
          FIELDLAB_CHROME: google-chrome
      # A release that was made on GitHub's own page is there already.
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes --prerelease="$CANDIDATE"
          gh release upload "$GITHUB_REF_NAME" --clobber dist/fieldlab*
        env:
          CANDIDATE: ${{ contains(github.ref_name, '-') }} # as in v1.2.0-rc.1
          GH_TOKEN: ${{ github.token }}
