// Matchers and `if` rules as people write them, right and wrong.
const lines = (text) => text.trim().split(/\s*[\n·]\s*/);

export const TOOL_MATCHERS = [
  undefined,
  '',
  ' ',
  ' Bash ',
  ...lines(String.raw`
    * · .* · .+ · ^.*$ · ** · | · , · Bash · Bash| · |Bash · Bas · Bas.* · Bash* · ^Bash$ · bash · [Bb]ash · (?i)bash · /Bash/
    Edit · Write · Read · Edit|Write · Edit, Write · Edit | Write · Edit Write · Edit;Write · Edit|Write|MultiEdit · MultiEdit
    (Edit|Write) · Edit|Wri.e · Edit.* · *Edit · Bash|* · ^(?!Bash) · Bash( · Bash|Read|Agent · Bash,Wri.e
    Task · ^Task$ · Tas. · ^(?!Task) · ^(?!Agent) · Agent · task · MultiEdit.* · ^MultiEdit$
    mcp__stand-in__ping · mcp__stand-in__.* · mcp__stand-in__* · mcp__* · mcp__.* · mcp__stand-in · mcp__stand-in__ · mcp__.*__ping
    Bash(echo *) · Bash(echo:*) · Bash(*) · Bash() · Bash(.*) · Bash(git *)? · Bash(git *|) · Bash(git:*)|Write · Edit(*.php) · Write(src/**)
    Bash:* · Bash:.* · Bash .* · Bash ? · Bash\(git · Bash\(? · Bash|a:b · (Bash|a b) · Bash(?! git) · Bash[ :]* · Bash :{0} · Bash\s*
    tool == "Bash" · tool == "Bash" || tool == "Edit" · tool == "Edit" && file matches "\.(ts|js)$" · file matches "a|Read|b"
  `),
];

export const IF_RULES = [
  '',
  ...lines(`
    Bash · Bash(*) · Bash() · Bash(echo *) · Bash(echo:*) · Bash(echo hi) · Bash(git *) · Bash(git status*) · Bash(*git*) · Bash(exit *)
    Bash(git *)|Bash(echo *) · Bash(git *), Bash(echo *) · Bash(echo * · bash(echo *) · echo * · Bash|Edit · * · Monitor · Monitor(echo *)
    Write · Edit · Read · Write(*.php) · Edit(*.php) · Read(*.php) · Write(**/*.ts) · Write(src/**) · Edit(/src/**) · Write(./*.php)
    Write(//**/*.php) · Write(~/**) · Write(.env) · Write(*.{php,ts}) · Edit|Write(*.php) · MultiEdit
    Agent · Task · Agent(Explore) · mcp__stand-in__ping · mcp__stand-in · mcp__stand-in__*
  `),
];

export const OTHER_MATCHERS = [
  undefined,
  ...lines(`
    * · .* · ( · startup · startup|resume · startup, resume · start · start.* · resume · Startup · other · clear|other · ^o · logout
    general-purpose · Explore · explore · general · general.* · Explore|Plan · Bash
  `),
];
