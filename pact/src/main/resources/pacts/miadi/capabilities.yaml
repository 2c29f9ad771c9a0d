- name: resolve capabilities
  given: a persona and a mode
  operation: resolveCapabilities
  body: &pair {persona: $persona, mode: $mode}
  reply: &resolved {capabilities: [{id: voice-notes, description: Take notes aloud., source: mode, priority: 70}]}
  calls:
    - {tool: miadi-resolve-capabilities, arguments: *pair, result: *resolved}

- name: detect a cue
  given: a persona and a mode
  operation: detectCues
  body: &said {text: $cue}
  reply: &report
    detections: [&cue {type: mode, targetId: $mode, confidence: 0.9, autoSwitch: true}]
    suggestedAction: *cue
  calls:
    - {tool: miadi-detect-cues, arguments: *said, result: *report}

- name: list personas and modes
  given: a persona and a mode
  operation: getAgentInfo
  reply: &info
    personas: [{id: $persona, defaultMode: $mode}]
    modes: [{id: $mode}]
    capabilities: [{id: voice-notes, description: Take notes aloud.}]
  calls:
    - {tool: miadi-get-agent-info, result: *info}
