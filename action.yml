name: planhooks
description: Judges each commit of a pull request or push by planhooks.toml, and reports on it in the job summary.
inputs:
  range:
    description: The commits, as A..B. By default those of the pull request, merge group or push.
    default: ""
  branch:
    description: The branch, by which the current plan is found. By default that of the pull request or push.
    default: ""
  trust:
    description: With "true", rules may run programs such as tests, and so the pull request's code.
    default: "false"
  working-directory:
    description: The checkout to judge, with its whole history.
    default: "."
runs:
  using: composite
  # Values reach the scripts only as variables, since an expression in a script is run as shell.
  steps:
    - id: go
      name: Look for Go
      shell: bash
      run: if command -v go >/dev/null; then echo found=true; else echo found=false; fi >>"$GITHUB_OUTPUT"

    # It would replace the Go that the job has chosen for itself.
    - if: steps.go.outputs.found == 'false'
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build planhooks
      shell: bash
      env:
        # The job's own settings are for its own code.
        CGO_ENABLED: "0"
        GOARCH: ""
        GOFLAGS: ""
        GOOS: ""
        GOTOOLCHAIN: auto
        GOWORK: "off"
      run: |
        cd "$GITHUB_ACTION_PATH"
        go build -trimpath -buildvcs=false -o "$RUNNER_TEMP/planhooks-bin/" ./cmd/planhooks
        echo "$RUNNER_TEMP/planhooks-bin" >>"$GITHUB_PATH"

    - name: Judge the commits, and report on them
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        RANGE: ${{ inputs.range }}
        BRANCH: ${{ inputs.branch }}
        TRUST: ${{ inputs.trust }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        GROUP_BASE: ${{ github.event.merge_group.base_sha }}
        PUSH_BEFORE: ${{ github.event.before }}
      run: |
        refuse() { echo "::error title=planhooks::$1"; exit 1; }
        case $TRUST in true | false) ;; *) refuse 'The input trust must be true or false.' ;; esac

        if [ -n "$RANGE" ]; then
          range=$RANGE branch=
        elif [ -n "$PULL_HEAD" ]; then
          range=origin/$GITHUB_BASE_REF..$PULL_HEAD branch=$GITHUB_HEAD_REF
        elif [ -n "$GROUP_BASE" ]; then
          range=$GROUP_BASE..$GITHUB_SHA branch=
        elif [ -n "$PUSH_BEFORE" ]; then
          # After a force push no clone has the old tip. Zeros stand for where the branch left its base.
          git cat-file -e "$PUSH_BEFORE^{commit}" 2>/dev/null || PUSH_BEFORE=${PUSH_BEFORE//?/0}
          range=$PUSH_BEFORE..$GITHUB_SHA branch=
          if [ "$GITHUB_REF_TYPE" = branch ]; then branch=$GITHUB_REF_NAME; fi
        else
          refuse 'This event names no commits, so give the input range, such as origin/main..HEAD.'
        fi

        commits=(--range="$range" --branch="${BRANCH:-$branch}")
        status=0
        planhooks gate "${commits[@]}" --trust="$TRUST" --format github || status=$?
        # Only the gate decides whether the job fails.
        planhooks report "${commits[@]}" >>"$GITHUB_STEP_SUMMARY" ||
          echo '::warning title=planhooks::The job summary is not whole; the log of this step says why.'
        exit "$status"
