# A rough check for machines without Node. It reads the input of the hook, and exits 10 with a reason for a plain case.
# What it cannot work out, it lets through. The guard supplies prepare, checkProgram, checkGit and checkRedirect.
# This text stands between single quotes in a shell script, so it must hold none.

function block(reason) {
  print reason
  exit 10
}

# The text of a string in the input, or "" if it has none of this name.
function readField(name,    source, size, i, char, text, chunk) {
  if (!match(input, "\"" name "\" *: *\"")) return ""
  size = split(substr(input, RSTART + RLENGTH), source, "")
  for (i = 1; i <= size && source[i] != "\""; i++) {
    char = source[i]
    if (char == "\\") {
      char = source[++i]
      if (char == "n") char = "\n"
      else if (char == "t" || char == "r") char = " "
    }
    # Appending to a long text takes ever longer.
    chunk = chunk char
    if (i % 1000 < 2) { text = text chunk; chunk = "" }
  }
  return text chunk
}

function readOption(name,    lines, count, i, value) {
  count = split(ENVIRON["options"], lines, "\n")
  for (i = 1; i <= count; i++) if (index(lines[i], "--" name "=") == 1) value = substr(lines[i], length(name) + 4)
  return value
}

# Of several values for a key, each is on a line of its own.
function readGitConfig(    lines, count, i, key) {
  count = split(ENVIRON["git_config"], lines, "\n")
  for (i = 1; i <= count; i++) {
    key = lines[i]
    sub(/ .*/, "", key)
    config[key] = (key ~ /\.push$/ && (key in config) ? config[key] "\n" : "") substr(lines[i], length(key) + 2)
  }
}

function baseName(file) {
  sub(/.*[\/\\]/, "", file)
  return file
}

function resolve(file) {
  gsub(/\\/, "/", file)
  if (file ~ /^~\//) file = ENVIRON["HOME"] substr(file, 2)
  if (file !~ /^([A-Za-z]:)?\//) file = folder "/" file
  file = file "/"
  while (sub(/\/\.?\//, "/", file) || sub(/\/[^\/]+\/\.\.\//, "/", file)) continue
  return substr(file, 1, length(file) - 1)
}

function joinWords(first, last,    text) {
  for (; first <= last; first++) text = text " " words[first]
  return text
}

function runLater(script) {
  if (scriptCount < 50) scripts[++scriptCount] = script
}

# The simple command is in words[first..last].
function run(first, last,    name, i) {
  while (first <= last && words[first] ~ /^([A-Za-z_][A-Za-z0-9_]*=|([!{}]|if|then|elif|else|do|while|until)$)/) first++
  if (first > last) return
  name = tolower(baseName(words[first]))
  sub(/\.exe$/, "", name)
  if (name == "command" && words[first + 1] ~ /^-[vV]$/) return
  if (name ~ /^(sudo|doas|env|command|builtin|exec|time|timeout|nice|nohup|setsid|stdbuf|xargs)$/) runWrapped(name, first + 1, last)
  else if (name ~ /^(ba|z|da|k)?sh$/) runShell(first + 1, last)
  else if (name == "eval") runLater(joinWords(first + 1, last))
  else if (name == "trap") runLater(words[first + 1])
  else if (name ~ /^(flock|retry|watch|direnv|mise|npx|uv|poetry|bundle|dotenv|op|doppler)$/) runFromGit(first + 1, last)
  else if (name == "$") runUnknown(first + 1, last)
  else if (name == "echo") output = joinWords(first + 1, last)
  else if (name == "cat" && first == last) output = standardInput
  else if (name == "unset") delete variables[words[last]]
  else if (name == "git") runGit(first + 1, last)
  else if (name == "find") runFind(first + 1, last)
  else checkProgram(name, first + 1, last)
}

function runWrapped(name, first, last) {
  for (; first <= last && words[first] ~ /^-/; first++) {
    if (name " " words[first] ~ /^((sudo|doas|env) -[ugC]|timeout -[sk]|nice -n|stdbuf -[ioe]|xargs -[nILP])$/) first++
  }
  run(first + (name == "timeout"), last)
}

# For a program that starts another after arguments of its own.
function runFromGit(first, last) {
  while (first <= last && words[first] != "git") first++
  run(first, last)
}

# `$GIT push` is git, and `$SUDO git push` is a wrapper or nothing.
function runUnknown(first, last) {
  if (first <= last && words[first] == "push") runGit(first, last)
  else run(first, last)
}

function runShell(first, last,    letters) {
  for (; first <= last && words[first] ~ /^-/; first++) {
    if (words[first] !~ /^--/) letters = letters words[first]
    if (words[first] ~ /^-[a-z]*[oO]$/) first++
  }
  if (letters ~ /n/) return
  if (letters ~ /c/) runLater(words[first])
  else if (first > last) runLater(standardInput)
}

function runFind(first, last,    start) {
  for (; first <= last; first++) {
    if (words[first] ~ /^-exec(dir)?$/) start = first + 1
    else if (start && words[first] ~ /^[;+]$/) run(start, first - 1)
  }
}

function runGit(first, last,    name, alias, i, quoted) {
  isOtherRepository = index(folder "/", startFolder "/") != 1 || folder ~ /\$/
  for (; first <= last && words[first] ~ /^[-$]/; first++) {
    if (words[first] ~ /^(-C|--git-dir)/) isOtherRepository = 1
    if (words[first] == "-c") setConfig(words[first + 1])
    if (words[first] ~ /^(-[Cc]|--git-dir|--work-tree)$/) first++
  }
  if (first > last) return
  name = words[first]
  if (joinWords(first, last) ~ /^ (branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref (-q )?--short (-q )?HEAD)$/ && !isOtherRepository) output = config["HEAD"]
  if (joinWords(first, last) == " rev-parse --show-toplevel") output = folder
  if (name == "config") runConfig(first + 1, last)
  if (name == "rebase") for (i = first; i < last; i++) if (words[i] ~ /^(-x|--exec)$/) runLater(words[i + 1])
  if (name == "submodule" && words[first + 1] == "foreach") runLater(joinWords(first + 2 + (words[first + 2] ~ /^-/), last))
  checkGit(name, first + 1, last)
  if (!(("alias." name) in config) || name ~ /^(add|branch|checkout|commit|diff|log|pull|push|status)$/) return
  alias = config["alias." name]
  for (i = first + 1; i <= last; i++) if (words[i] !~ /\047/) quoted = quoted " \047" words[i] "\047"
  runLater((alias ~ /^!/ ? substr(alias, 2) : "git " alias) quoted)
}

function setConfig(setting,    key) {
  key = setting
  if (sub(/=.*/, "", key)) config[tolower(key)] = substr(setting, length(key) + 2)
}

function runConfig(first, last,    mode) {
  for (; first <= last && words[first] !~ /\./; first++) mode = mode words[first]
  if (mode ~ /unset/) delete config[tolower(words[first])]
  else if (mode !~ /get/ && first < last) setConfig(words[first] "=" words[first + 1])
}

# include ./rough-parser.awk

{ input = input $0 }

END {
  if (input !~ /"tool_input"/) exit 3
  folder = startFolder = readField("cwd")
  readGitConfig()
  prepare()
  runLater(readField("command"))
  for (scriptIndex = 1; scriptIndex <= scriptCount; scriptIndex++) runScript(scripts[scriptIndex])
}
