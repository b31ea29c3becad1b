# Builds what a release consists of, as the run's artifacts. It publishes nothing.
# Checked with actionlint, and never run on GitHub.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: azure/setup-helm@v4
      - name: Require the tag's version everywhere
        run: |
          version=${GITHUB_REF_NAME#v}
          grep -Fx "version = \"$version\"" pyproject.toml
          grep -F "\"version\": \"$version\"" web/package.json
          grep -Fx "version: $version" deploy/helm/sabia/Chart.yaml
          grep -Fx "appVersion: $version" deploy/helm/sabia/Chart.yaml
          echo "VERSION=$version" >> "$GITHUB_ENV"
      - name: Wheel
        run: pip wheel --no-deps --wheel-dir dist .
      - name: npm package
        run: npm pack --pack-destination ../dist
        working-directory: web
      - name: Chart
        run: helm package deploy/helm/sabia --destination dist
      - name: Images
        run: |
          docker build --tag "sabia:$VERSION" .
          docker build --tag "sabia:$VERSION-load" --target load .
          docker save "sabia:$VERSION" "sabia:$VERSION-load" | gzip > "dist/sabia-images-$VERSION.tar.gz"
      - name: SBOM
        uses: anchore/sbom-action@v0
        with:
          image: sabia:${{ env.VERSION }}
          output-file: dist/sabia-image-${{ env.VERSION }}.spdx.json
          upload-artifact: false
          upload-release-assets: false
      - uses: actions/upload-artifact@v4
        with:
          name: sabia-${{ env.VERSION }}
          path: dist
          if-no-files-found: error
