# Checks the game at every push, and ships it: the archives are among the run's artifacts.
#
# Set the variable TICKWORK_REPOSITORY to the address that you cloned the engine from, under
# Settings > Secrets and variables > Actions > Variables. TICKWORK_REF may name a tag, a branch or a
# whole commit hash; without it, each run takes the newest engine.
name: Check and ship

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  ship:
    runs-on: ubuntu-latest
    # A Linux game needs a C library as new as the one that it was built with, so this one is old.
    container: debian:12
    timeout-minutes: 60
    env:
      TICKWORK_REPOSITORY: ${{ vars.TICKWORK_REPOSITORY }}
      TICKWORK_REF: ${{ vars.TICKWORK_REF }}
      ENGINE: /opt/tickwork-source
      PREFIX: /opt/tickwork
    steps:
      - name: Install Git and make
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates git make

      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          submodules: recursive

      - name: Fetch the engine
        id: engine
        run: |
          if [ -z "$TICKWORK_REPOSITORY" ]; then
            echo "::error::Set the variable TICKWORK_REPOSITORY, as the top of ship.yml says."
            exit 1
          fi
          git init --quiet "$ENGINE"
          git -C "$ENGINE" fetch --depth 1 -- "$TICKWORK_REPOSITORY" "${TICKWORK_REF:-HEAD}"
          git -C "$ENGINE" checkout --quiet FETCH_HEAD
          echo "commit=$(git -C "$ENGINE" rev-parse HEAD)" >>"$GITHUB_OUTPUT"

      - name: Keep the engine's libraries and tool chains
        uses: actions/cache@v4
        with:
          path: ${{ env.ENGINE }}/.deps
          key: tickwork-${{ steps.engine.outputs.commit }}
          restore-keys: tickwork-

      - name: Install the engine
        run: make -C "$ENGINE" install PREFIX="$PREFIX" TARGETS="web windows"

      - name: Check
        run: |
          cmake -B build -DCMAKE_PREFIX_PATH="$PREFIX"
          cmake --build build --parallel "$(nproc)"
          ctest --test-dir build --output-on-failure --no-tests=error --parallel "$(nproc)"

      - name: Keep the pictures and replays of a failed check
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: failed-checks
          path: build/checks/
          if-no-files-found: ignore

      - name: Ship
        run: |
          "$PREFIX/bin/tickwork" ship

      # Away from the source, whose assets would make up for any that the archive lacks.
      - name: Run what was shipped
        run: |
          for archive in "$PWD"/dist/*-linux.tar.gz; do
            game=$(basename "$archive" -linux.tar.gz)
            cd "$(mktemp -d)"
            tar -xf "$archive"
            "./$game/$game" --headless --steps 60 --frame frame.png
          done

      - name: Keep the archives
        uses: actions/upload-artifact@v4
        with:
          name: archives
          path: dist/
          if-no-files-found: error
