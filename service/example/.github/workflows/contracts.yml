# Checks the contracts on every change and once a day, and publishes them for a tag such as v1.2.0.
# Charter's docs/backend-team/pact.md lists the variables and secrets that it takes.
name: Contracts

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  schedule:
    - cron: '17 5 * * *'

permissions:
  contents: read

jobs:
  contracts:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      CATALOGUE: 'library'
      KIT: target/kit/charter-pact.jar
      MAVEN_REPOSITORY_URL: ${{ vars.MAVEN_REPOSITORY_URL }}
      MAVEN_USERNAME: ${{ secrets.MAVEN_USERNAME }}
      MAVEN_PASSWORD: ${{ secrets.MAVEN_PASSWORD }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # The gate reads the last release from the history.
          persist-credentials: false

      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven

      - name: Fetch Charter's kit
        run: |
          : "${MAVEN_REPOSITORY_URL:?Set this variable to a Maven repository that has Charter.}"
          mvn -B -ntp -gs .github/maven-settings.xml dependency:copy \
            -Dartifact="dev.chartermcp:charter-pact:\${charter.version}" -DoutputDirectory=target/kit -Dmdep.stripVersion

      - name: Lint
        run: java -jar "$KIT" lint contracts

      - name: Check that the catalogue is in step with the API
        env:
          API_DESCRIPTION: ${{ vars.API_DESCRIPTION }}
        run: |
          : "${API_DESCRIPTION:?Set this variable to the URL or file that describes the API.}"
          java -jar "$KIT" sync --check -- "contracts/$CATALOGUE" "$API_DESCRIPTION"

      - name: Check that no client of the last release breaks
        if: hashFiles('contracts/RELEASE') != ''
        run: java -jar "$KIT" diff released contracts

      - name: Build, run the consumer tests and write the pacts
        run: mvn -B -ntp -gs .github/maven-settings.xml verify

      # With a state URL this writes and deletes data, so give it a disposable backend. Without one it only reads.
      - name: Verify the backend
        if: vars.PACT_BACKEND_URL != ''
        env:
          PACT_BACKEND_URL: ${{ vars.PACT_BACKEND_URL }}
          PACT_STATE_URL: ${{ vars.PACT_STATE_URL }}
          LIBRARY_TOKEN: ${{ secrets.PACT_BACKEND_TOKEN }}
        run: |
          java -jar "$KIT" verify --contracts "contracts/$CATALOGUE" --pacts pacts --report target/charter-pact.xml \
            --url="$PACT_BACKEND_URL" ${PACT_STATE_URL:+"--state-url=$PACT_STATE_URL"}

      - name: Publish the pact
        if: github.event_name == 'push' && vars.PACT_BROKER_URL != ''
        env:
          PACT_BROKER_URL: ${{ vars.PACT_BROKER_URL }}
          PACT_BROKER_TOKEN: ${{ secrets.PACT_BROKER_TOKEN }}
        run: |
          java -jar "$KIT" publish --contracts "contracts/$CATALOGUE" --pacts pacts \
            --broker-url="$PACT_BROKER_URL" --consumer-version="$GITHUB_SHA" --branch="$GITHUB_REF_NAME"

      - name: Publish the schema archive and the npm types
        if: github.ref_type == 'tag'
        env:
          NPM_REGISTRY_URL: ${{ vars.NPM_REGISTRY_URL }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          : "${NPM_REGISTRY_URL:?Set this variable to the registry that is to hold the types.}"
          version=$(jq -r .version target/npm/package.json)
          if [ "$GITHUB_REF_NAME" != "v$version" ] || [ "$(tr -d "[:space:]" < contracts/RELEASE)" != "$version" ]; then
            echo "The tag, the POM ($version) and contracts/RELEASE must name one version." >&2
            exit 1
          fi

          jar --create --file target/kit/contracts.jar -C target/classes META-INF/charter/contracts
          mvn -B -ntp -gs .github/maven-settings.xml deploy:deploy-file -Dfile=target/kit/contracts.jar \
            -DgroupId='com.example.library' -DartifactId="$CATALOGUE-contracts" -Dversion="$version" \
            -DrepositoryId=team -Durl="$MAVEN_REPOSITORY_URL"

          registry=${NPM_REGISTRY_URL%/}/
          echo "${registry#*:}:_authToken=\${NPM_TOKEN}" > "$RUNNER_TEMP/npmrc"
          npm publish ./target/npm --registry "$registry" --userconfig "$RUNNER_TEMP/npmrc"
