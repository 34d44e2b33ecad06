# Paths are taken as they are written: links, globs and the contents of folders are not looked at.
function prepare(    paths, file) {
  project = ENVIRON["CLAUDE_PROJECT_DIR"] == "" ? folder : ENVIRON["CLAUDE_PROJECT_DIR"]
  paths = readOption("paths")
  readPaths(paths == "" ? "@defaults" : paths)
  file = readField("file_path") readField("notebook_path")
  if (file != "") checkFile(file)
  mayTestForAbsence = readField("command") ~ /! +((test|\[+) +)?-[ef] |-[ef] +[^ ]+( +\]+)? *(\|\||;.*[; ]else )/
}

# Sets groups[NAME], and the regular expressions ownPatterns and exceptions.
function readPaths(paths,    i, char, braces, item) {
  for (i = 1; i <= length(paths) + 1; i++) {
    char = substr(paths, i, 1)
    braces += (char == "{") - (char == "}")
    if (char != "" && (char != "," || braces > 0)) { item = item char; continue }
    gsub(/^ +| +$/, "", item)
    if (item ~ /^@(defaults|env|locks|keys|git)$/) groups[item] = 1
    else if (item ~ /^!/) exceptions = exceptions "|" toRegExp(substr(item, 2))
    else if (item != "") ownPatterns = ownPatterns "|" toRegExp(item)
    item = ""
  }
}

function toRegExp(glob,    start) {
  sub(/\/$/, "", glob)
  start = glob ~ /\// ? "^" : "(^|/)"
  sub(/^\.?\//, "", glob)
  gsub(/[.+$()|]/, "[&]", glob)
  gsub(/\*\*\//, "\001", glob)
  gsub(/\*\*/, "\002", glob)
  gsub(/\*/, "[^/]*", glob)
  gsub(/\?/, "[^/]", glob)
  gsub(/\001/, "(.*/)?", glob)
  gsub(/\002/, ".*", glob)
  gsub(/\{/, "(", glob)
  gsub(/\}/, ")", glob)
  gsub(/,/, "|", glob)
  return start glob "(/|$)"
}

function isInGroup(group) {
  return (group in groups) || ("@defaults" in groups)
}

function isCertificate(file,    line, hasCertificate, hasKey) {
  while ((getline line < file) > 0) {
    if (line ~ /BEGIN (CERTIFICATE|(RSA )?PUBLIC KEY)/) hasCertificate = 1
    if (line ~ /PRIVATE KEY/) hasKey = 1
  }
  close(file)
  return hasCertificate && !hasKey
}

function isProtected(file, path,    name, line, isGenerated) {
  name = baseName(path)
  if (exceptions != "" && path ~ substr(exceptions, 2)) return 0
  if (ownPatterns != "" && path ~ substr(ownPatterns, 2)) return 1
  isGenerated = path ~ /(^|\/)(node_modules|vendor|\.?venv|dist|build|out|target|\.next)\//
  if (isGenerated && isDeleting) return 0
  if (isInGroup("@git") && path ~ /(^|\/)\.git(\/|$)/) return 1
  if (isInGroup("@env") && name ~ /^\.env(\.|$)/) {
    if (name ~ /\.(examples?|sample|template|tmpl|tpl|dist|defaults?|schema)(\.|$)|\.([cm]?js|ts|md)$/) return 0
    return (getline line < (file "/pyvenv.cfg")) < 0
  }
  if (isInGroup("@keys") && name ~ /^id_(rsa|dsa|ecdsa|ed25519)([-_]|$)|\.(pem|key|p12|pfx|ppk|jks)$/) {
    return name !~ /\.pub$/ && !isCertificate(file)
  }
  if (!isInGroup("@locks") || isGenerated) return 0
  if (name ~ /^(yarn|bun|deno|Cargo|Gemfile|composer|poetry|uv|pdm|pixi|Pipfile|mix|pubspec|Podfile|flake|renv|Chart)\.lock$/) return 1
  if (name ~ /^(package-lock|npm-shrinkwrap|packages\.lock)\.json$|^go(\.work)?\.sum$|^pnpm-lock\.yaml$/) return 1
  return name ~ /^(bun\.lockb|Package\.resolved|gradle\.lockfile|\.terraform\.lock\.hcl|pylock\.toml)$/
}

function checkFile(file,    path) {
  sub(/\.env\.?\*$/, ".env", file)
  path = file = resolve(file)
  if (file ~ /[*?$]/ || (!isDeleting && file in testedFiles)) return
  if (index(file, project "/") == 1) path = substr(file, length(project) + 2)
  else if (index(file, ENVIRON["HOME"] "/") == 1) path = "~" substr(file, length(ENVIRON["HOME"]) + 1)
  else if (file ~ /^\/(dev|(private\/|var\/)?tmp)\//) return
  if (!isProtected(file, path)) return
  gsub(/[^ -~]/, "?", path)
  block("Blocked: this would change " path ", which is protected. Nothing was changed.\nReading it is allowed. Do not look for another way to change it: tell the user what change it needs.")
}

function checkRedirect(file) {
  isDeleting = 0
  checkFile(file)
}

# Sets operands[1..operandCount], and optionText to the options with spaces between. `valued` matches those with a value.
function readOperands(first, last, valued) {
  optionText = ""
  for (operandCount = 0; first <= last; first++) {
    if (words[first] ~ /^-./) optionText = optionText " " words[first]
    else if (words[first] != "") operands[++operandCount] = words[first]
    if (valued != "" && words[first] ~ valued) first++
  }
}

function checkOperands(first, last) {
  for (; first <= last; first++) checkFile(operands[first])
}

function checkDestination(    i) {
  if (operandCount < 2 || optionText ~ / (-t|--target|-[a-z]*n|--no-clobber|--dry)/) return
  if (operandCount == 2 && operands[1] ~ /\.pem$/ && isCertificate(resolve(operands[1]))) return
  checkFile(operands[operandCount])
  if (operands[operandCount] !~ /(^|\/)\.*$/) return
  for (i = 1; i < operandCount; i++) checkFile(operands[operandCount] "/" baseName(operands[i]))
}

function checkProgram(name, first, last) {
  isDeleting = name == "rm"
  readOperands(first, last, name ~ /^(sed|perl)$/ ? "^-([a-z]*e|f)$" : name ~ /^(touch|truncate)$/ ? "^-r$" : "")
  # As in `test -f .env || cp .env.example .env`. Which branch writes the file is not worked out.
  if (name ~ /^(test|\[+)$/ && mayTestForAbsence) testedFiles[resolve(words[last - (words[last] ~ /^\]+$/)])] = 1
  else if (name ~ /^(rm|unlink|shred|tee|touch|truncate|chmod|chown)$/) checkOperands(1, operandCount)
  else if (name ~ /^(cp|install|ln)$/) checkDestination()
  else if (name == "mv") { checkOperands(1, operandCount - 1); checkDestination() }
  else if (name ~ /^(sed|perl)$/ && optionText ~ / (-[Enprsz0]*i|--in-place)/) checkOperands(optionText ~ / -([a-z]*e|f)( |$)/ ? 1 : 2, operandCount)
  else if (name == "dd") for (; first <= last; first++) if (words[first] ~ /^of=/) checkFile(substr(words[first], 4))
}

function checkGit(name, first, last) {
  if (name ~ /^(rm|mv)$/ && joinWords(first, last) !~ / (--cached|-n|--dry-run)/) checkProgram(name, first, last)
}
