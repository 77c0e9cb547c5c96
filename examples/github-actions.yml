# Copy this to .github/workflows/training-data.yml. It expects tracemend among the repository's
# devDependencies, the variables LABEL_STUDIO_URL and LABEL_STUDIO_PROJECT, and the secret
# LABEL_STUDIO_API_KEY.
name: Training data

on:
  workflow_dispatch:
  schedule:
    - cron: "17 3 * * *"

permissions:
  contents: read

jobs:
  export:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci

      - name: Download the project
        env:
          LABEL_STUDIO_URL: ${{ vars.LABEL_STUDIO_URL }}
          LABEL_STUDIO_API_KEY: ${{ secrets.LABEL_STUDIO_API_KEY }}
          PROJECT: ${{ vars.LABEL_STUDIO_PROJECT }}
        run: npx --no tracemend label-studio pull --project "$PROJECT" --out project.json

      - name: Make the training files
        run: >-
          npx --no tracemend export project.json --out data --format trl
          --min-rows 100 --max-problems 2% --max-unused-edits 50
          --summary "$GITHUB_STEP_SUMMARY"

      # Whoever can read the repository can download this, so keep private traces in a private one.
      - uses: actions/upload-artifact@v4
        with:
          name: training-data
          path: data
