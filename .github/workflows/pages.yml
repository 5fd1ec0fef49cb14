# Tests the site, and publishes it with GitHub Pages if it passes. In the
# repository's settings, set the source of Pages to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version: "1.26" # its latest patch, where go.mod names the earliest
          check-latest: true
      - id: pages
        uses: actions/configure-pages@v5
      - run: make lint test dist
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
          FIELDLAB_CHROME: google-chrome
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
