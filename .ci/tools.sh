# shellcheck shell=bash
# The real programs that tests, lint and benchmarks use. Source it from the top of the repository.

tools=${FABRIC_TOOLS:-${TMPDIR:-/tmp}/fabric-tools}
packages=(postgresql=18 pgvector=0.8.1 cosign=3.0.4 regal=0.39 golangci-lint=2.12.2 shellcheck biome=2.4.10)
modules=(axe-core@4.14.1 @modelcontextprotocol/sdk@1.32.3 @modelcontextprotocol/server-filesystem@2026.8.31
  typescript@7.1.2 @types/photoshop@25.0.4 @adobe/cc-ext-uxp-types@7.3.1 ag-psd@34.2.3)
plugin_packages=(dotnet-sdk=8 ruff=0.16 mypy=2.3 python=3.11 pip)
wheels=(fake-bpy-module-4.2==20260730 mcpforunityserver==10.3.0 openai==3.77.0)
ollama='ollama=0.24.0=cpu*'
# Each is a folder, a repository and its revision, and the files that Ollama imports.
models=(
  "chat HuggingFaceTB/SmolLM2-135M-Instruct 12fd25f77366fa6b3b4b768ec3050bf629380bac
    config.json,generation_config.json,model.safetensors,special_tokens_map.json,tokenizer.json,tokenizer_config.json"
  "embed sentence-transformers/all-MiniLM-L6-v2 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
    config.json,1_Pooling/config.json,modules.json,model.safetensors,special_tokens_map.json,tokenizer.json,tokenizer_config.json"
)
scratch=$(mktemp -d)
trap 'stop_postgres; rm -rf "$scratch"' EXIT

install_tools() {
  local opa wanted
  opa=github.com/open-policy-agent/opa@$(go list -m -f '{{.Version}}' github.com/open-policy-agent/opa)
  wanted="${packages[*]} $opa"
  if [[ $(cat "$tools/installed" 2>/dev/null) != "$wanted" ]]; then
    # Copies, not links into a cache that the database's user may be unable to read.
    micromamba create --yes --quiet --always-copy --prefix "$tools" --override-channels --channel conda-forge "${packages[@]}"
    GOBIN=$tools/bin go install "$opa"
    echo "$wanted" >"$tools/installed"
  fi
  export PATH=$tools/bin:$PATH
}

# The C# compiler, Unity's MCP server, OpenAI's client, and Python's checkers with Blender's typings.
# Their Python stays off the PATH, where Blender would take it for its own.
install_plugin_tools() {
  local prefix=$tools/plugins wanted="${plugin_packages[*]} ${wheels[*]}"
  if [[ $(cat "$prefix/installed" 2>/dev/null) != "$wanted" ]]; then
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${plugin_packages[@]}"
    "$prefix/bin/pip" install --quiet --root-user-action ignore --no-compile "${wheels[@]}"
    echo "$wanted" >"$prefix/installed"
  fi
  export DOTNET_ROOT=$prefix/lib/dotnet FABRIC_TEST_UNITY_MCP=$prefix/bin/mcp-for-unity FABRIC_TEST_OPENAI_PYTHON=$prefix/bin/python
  ln -sf "$DOTNET_ROOT/dotnet" "$prefix/bin/ruff" "$prefix/bin/mypy" "$tools/bin"
}

# Debian's Chromium with a font, gcc, git, ImageMagick, ffmpeg, GIMP and Blender, and a desktop to run them on.
install_applications() {
  local missing=() as_root=()
  command -v chromium >/dev/null || missing+=(chromium fontconfig fonts-dejavu-core)
  command -v gcc >/dev/null || missing+=(gcc libc6-dev)
  command -v git >/dev/null || missing+=(git)
  command -v convert-im6 >/dev/null || missing+=(imagemagick)
  command -v ffmpeg >/dev/null || missing+=(ffmpeg)
  command -v gimp-console >/dev/null || missing+=(gimp)
  command -v blender >/dev/null || missing+=(blender python3-numpy)
  command -v Xvfb >/dev/null || missing+=(xvfb xauth)
  command -v openbox >/dev/null || missing+=(openbox)
  command -v xdotool >/dev/null || missing+=(xdotool)
  command -v xwininfo >/dev/null || missing+=(x11-utils)
  command -v xwd >/dev/null || missing+=(x11-apps)
  command -v mousepad >/dev/null || missing+=(mousepad)
  command -v dbus-launch >/dev/null || missing+=(dbus-x11)
  [[ -x /usr/libexec/at-spi-bus-launcher ]] || missing+=(at-spi2-core)
  # Blender's window needs OpenGL, which Mesa draws in software.
  compgen -G '/usr/lib/*/dri/swrast_dri.so' >/dev/null || missing+=(libgl1-mesa-dri libglx-mesa0 libgl1)
  if ((${#missing[@]})); then
    [[ $EUID == 0 ]] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
  fi
}

# axe-core, the official MCP client and filesystem server, and what builds and tests the Photoshop plug-in.
install_modules() {
  export FABRIC_TEST_NPM=$tools/npm
  export FABRIC_TEST_AXE=$FABRIC_TEST_NPM/node_modules/axe-core/axe.min.js
  if [[ $(cat "$FABRIC_TEST_NPM/installed" 2>/dev/null) != "${modules[*]}" ]]; then
    mkdir -p "$FABRIC_TEST_NPM"
    npm install --prefix "$FABRIC_TEST_NPM" --ignore-scripts --no-audit --no-fund --loglevel error "${modules[@]}" >/dev/null
    echo "${modules[*]}" >"$FABRIC_TEST_NPM/installed"
  fi
}

# Ollama, and two small real models for it.
install_models() {
  local prefix=$tools/models wanted="$ollama ${models[*]}" model folder repository revision files
  if [[ $(cat "$prefix/installed" 2>/dev/null) != "$wanted" ]]; then
    rm -rf "$prefix"
    for model in "${models[@]}"; do
      read -r folder repository revision files <<<"${model//$'\n'/}"
      curl --fail --fail-early --silent --show-error --location --retry 3 --create-dirs \
        --output "$prefix/$folder/#1" "https://huggingface.co/$repository/resolve/$revision/{$files}"
    done
    micromamba create --yes --quiet --prefix "$prefix/ollama" --override-channels --channel conda-forge "$ollama"
    echo "$wanted" >"$prefix/installed"
  fi
  ln -sf "$prefix/ollama/bin/ollama" "$tools/bin"
}

install_all() {
  install_applications &
  local applications=$!
  install_tools
  # Not sooner: making $tools empties it.
  install_models &
  local downloads=$!
  export FABRIC_TEST_MODELS=$tools/models
  install_plugin_tools
  install_modules
  wait "$downloads"
  wait "$applications"
  # Other programs go by the name convert too.
  ln -sf "$(command -v convert-im6)" "$tools/bin/convert"
}

# PostgreSQL refuses to run as root.
as_database_user() {
  if [[ $EUID == 0 ]]; then (cd / && runuser -u nobody -- "$@"); else "$@"; fi
}

start_postgres() {
  local port
  chmod 755 "$scratch"
  install -d -o "$(as_database_user id -u)" "$scratch/postgres"
  as_database_user "$tools/bin/initdb" --auth trust --username postgres --encoding UTF8 --no-locale "$scratch/postgres/data" >/dev/null
  for port in {15432..15452}; do
    if as_database_user "$tools/bin/pg_ctl" start --wait --silent -D "$scratch/postgres/data" --log "$scratch/postgres/log" \
      -o "-h 127.0.0.1 -p $port -k $scratch/postgres -c max_connections=300"; then
      export FABRIC_TEST_POSTGRES=postgres://postgres@127.0.0.1:$port/postgres
      return
    fi
  done
  cat "$scratch/postgres/log" >&2
  return 1
}

stop_postgres() {
  [[ -z ${FABRIC_TEST_POSTGRES:-} || ! -d $scratch/postgres ]] ||
    as_database_user "$tools/bin/pg_ctl" stop --silent --mode immediate -D "$scratch/postgres/data"
}
