// The settings whose wrong value makes Claude Code ignore the file. It forgives any value of those not listed.
import { isObject } from '../../system/json.ts';
import { type Expectation, FLAG, LIST, OBJECT, oneOf, orNull, TEXT, TEXT_MAP, TEXTS } from './expectation.ts';

const number = (words: string, isAllowed: (value: number) => boolean): Expectation => ({
  words,
  accepts: (value) => typeof value === 'number' && isAllowed(value),
});
const either = (first: Expectation, second: Expectation): Expectation => ({
  words: `${first.words}, or ${second.words}`,
  accepts: (value) => first.accepts(value) || second.accepts(value),
  choices: [...(first.choices ?? []), ...(second.choices ?? [])],
});
const OBJECTS: Expectation = {
  words: 'a list of objects',
  accepts: (list) => Array.isArray(list) && list.every(isObject),
};
const MODE = oneOf('default', 'manual', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions');

/** Each expectation with its key paths. `*` stands for any key, and `!` marks a key that its object must have. */
export const SETTING_TYPES: readonly (readonly [Expectation, string])[] = [
  [
    TEXT,
    `$schema model apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh gcpAuthRefresh
    processWrapper attributionProject prUrlTemplate otelHeadersHelper outputStyle language advisorModel agent
    minimumVersion requiredMinimumVersion requiredMaximumVersion downloadsMirrorUrl plansDirectory timeZone timeFormat
    autoMemoryDirectory claudeMd pluginTrustMessage fileSuggestion.command! attribution.commit attribution.pr
    statusLine.command! remote.defaultEnvironmentId sandbox.ripgrep.command!`,
  ],
  [
    FLAG,
    `respectGitignore wslInheritsWindowsSettings includeCoAuthoredBy includeGitInstructions disableAllHooks
    disableReplyCheck workflowKeywordTriggerEnabled bashEditDiffEnabled respondToBashCommands allowAllClaudeAiMcps
    allowClaudeInChromeWithManagedMcp allowNestedModelAccessUnderForceLogin forceRemoteSettingsRefresh
    spinnerTipsEnabled syntaxHighlightingDisabled terminalTitleFromRename alwaysThinkingEnabled fastMode
    promptSuggestionEnabled emojiCompletionEnabled showClearContextOnPlanAccept prefersReducedMotion autoMemoryEnabled
    autoDreamEnabled showThinkingSummaries verbose autoCompactEnabled precomputeCompactionEnabled idleCompaction
    switchModelsOnFlag autoScrollEnabled wheelScrollAccelerationEnabled showTurnDuration showMessageTimestamps
    terminalProgressBarEnabled todoFeatureEnabled inputNeededNotifEnabled agentPushNotifEnabled voiceEnabled
    awaySummaryEnabled doneMeansMerged attribution.sessionUrl permissions.blockReadsOutsideWorkingDirectories
    permissions.blockWritesOutsideWorkingDirectories permissions.denyInsteadOfPrompting
    permissions.webFetchAllowRulesSkipAsk statusLine.hideVimModeIndicator voice.enabled voice.autoSubmit
    autoMode.classifyAllShell sandbox.enabled sandbox.failIfUnavailable sandbox.autoAllowBashIfSandboxed
    sandbox.allowUnsandboxedCommands sandbox.enableWeakerNestedSandbox sandbox.allowNestedUserNamespaces
    sandbox.allowNewRepositories sandbox.enableWeakerNetworkIsolation sandbox.allowAppleEvents
    sandbox.allowManagedExcludedCommandsOnly sandbox.network.strictAllowlist sandbox.network.allowManagedDomainsOnly
    sandbox.network.allowAllUnixSockets sandbox.network.allowLocalBinding sandbox.filesystem.allowManagedReadPathsOnly
    sandbox.filesystem.disabled sandbox.credentials.allowPlaintextInject`,
  ],
  [
    orNull(FLAG),
    `syncClaudeAiSkills syncClaudeAiPlugins enforceAvailableModels enableAllProjectMcpServers disableClaudeAiConnectors
    disableBundledSkills disableAgentView disableRemoteControl disableWorkflows disableArtifact enableArtifact
    enableWorkflows disableSkillShellExecution disableWindowsBashCommandSplit allowManagedHooksOnly
    allowManagedPermissionRulesOnly allowManagedMcpServersOnly disableCommandPluginSources disableSideloadFlags
    skipWebFetchPreflight fastModePerSessionOptIn channelsEnabled skipDangerousModePermissionPrompt
    autoContinueAtUsageLimit fileCheckpointingEnabled remoteControlAtStartup isolatePeerMachines autoUploadSessions
    skipAutoPermissionPrompt useAutoModeDuringPlan skipWorkflowUsageWarning`,
  ],
  [
    OBJECT,
    `env permissions worktree remote voice autoMode breakReminder quietHours fileSuggestion statusLine spinnerVerbs
    enabledPlugins skillOverrides pluginConfigs pluginConfigs.* sandbox sandbox.network sandbox.filesystem
    sandbox.credentials sandbox.ripgrep sandbox.ignoreViolations sandbox.network.tlsTerminate sandbox.credentials.sigv4`,
  ],
  [
    TEXTS,
    `fallbackModel availableModels allowedHttpHookUrls httpHookAllowedEnvVars pluginSuggestionMarketplaces
    companyAnnouncements claudeMdExcludes permissions.additionalDirectories worktree.symlinkDirectories
    worktree.sparsePaths spinnerVerbs.verbs! autoMode.allow autoMode.soft_deny autoMode.hard_deny autoMode.environment
    sandbox.excludedCommands sandbox.ignoreViolations.* sandbox.network.allowedDomains sandbox.network.trustGitOverSsh
    sandbox.network.allowUnixSockets sandbox.network.allowMachLookup sandbox.ripgrep.args`,
  ],
  [
    either(TEXTS, TEXT),
    `enabledMcpjsonServers disabledMcpjsonServers forceLoginOrgUUID sandbox.network.deniedDomains
    sandbox.filesystem.denyWrite sandbox.filesystem.denyRead`,
  ],
  [LIST, 'permissions.allow permissions.deny permissions.ask sandbox.network.allowLocalPorts'],
  [
    { words: 'a list', accepts: (value) => typeof value !== 'string' },
    'sandbox.filesystem.allowWrite sandbox.filesystem.allowRead',
  ],
  [
    OBJECTS,
    'allowedChannelPlugins sshConfigs sandbox.credentials.files sandbox.credentials.envVars sandbox.credentials.awsPairs',
  ],
  [orNull(OBJECTS), 'strictKnownMarketplaces blockedMarketplaces'],
  [TEXT_MAP, 'modelOverrides'],
  [either(FLAG, OBJECT), 'attribution'],
  [{ ...either(FLAG, either(TEXTS, OBJECT)), words: FLAG.words }, 'enabledPlugins.*'],
  [number('a number', () => true), 'statusLine.padding sandbox.network.httpProxyPort sandbox.network.socksProxyPort'],
  [
    number('a whole number above 0', (count) => Number.isInteger(count) && count > 0),
    'cleanupPeriodDays skillListingMaxDescChars',
  ],
  [number('a whole number', (count) => Number.isInteger(count) && count >= 0), 'desktopSessionCleanupPeriodDays'],
  [number('a number above 0, and 1 at most', (share) => share > 0 && share <= 1), 'skillListingBudgetFraction'],
  [number('a number from 0 to 1', (share) => share >= 0 && share <= 1), 'feedbackSurveyRate'],
  [MODE, 'permissions.defaultMode'],
  [oneOf('command'), 'statusLine.type! fileSuggestion.type!'],
  [oneOf('disable'), 'permissions.disableBypassPermissionsMode permissions.disableAutoMode'],
  [orNull(oneOf('disable')), 'disableAutoMode'],
  [orNull(either(oneOf('disable'), FLAG)), 'disableDeepLinkRegistration'],
  [orNull(oneOf('notify', 'quiet', 'off')), 'feedbackDrafts'],
  [oneOf('on', 'name-only', 'user-invocable-only', 'off'), 'skillOverrides.*'],
  [oneOf('unrestricted', 'small', 'medium', 'large'), 'workflowSizeGuideline'],
  [oneOf('bash', 'powershell'), 'defaultShell'],
  [oneOf('first-wins', 'merge'), 'parentSettingsBehavior managedSourcesBehavior'],
  [oneOf('append', 'replace'), 'spinnerVerbs.mode!'],
  [oneOf('latest', 'stable', 'rc'), 'autoUpdatesChannel'],
  [oneOf('default', 'fullscreen'), 'tui'],
  [oneOf('transient', 'ask'), 'daemonColdStart'],
  [oneOf('chat', 'transcript'), 'defaultView'],
  [oneOf('off', 'infinite', 'fixed', 'countdown', 'padded-countdown'), 'totalTokensReminder'],
  [oneOf('fresh', 'head'), 'worktree.baseRef'],
  [oneOf('hold', 'tap'), 'voice.mode'],
  [oneOf('standard', 'none'), 'sandbox.credentials.preset'],
];
