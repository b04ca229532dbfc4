name: Release
on:
  push:
    tags: ["v*"]
jobs:
  bundle:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, system: linux }
          - { runner: windows-latest, system: windows }
          - { runner: macos-latest, system: macos }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python scripts/bundle.py -o dist/rasterfront
      - run: test "$(dist/rasterfront/rasterfront --version | tr -d '\r')" = "rasterfront ${GITHUB_REF_NAME#v}"
      - run: dist/rasterfront/rasterfront modes verify || test $? = 3  # 3: the runner has no OpenGL
      - if: matrix.system == 'windows'
        run: cd dist && python -m zipfile -c "rasterfront-$GITHUB_REF_NAME-windows.zip" rasterfront
      - if: matrix.system != 'windows'
        run: tar -C dist -czf "dist/rasterfront-$GITHUB_REF_NAME-${{ matrix.system }}.tar.gz" rasterfront
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/rasterfront-*
  publish:
    needs: bundle
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md." rasterfront-*
        env:
          GH_TOKEN: ${{ github.token }}
