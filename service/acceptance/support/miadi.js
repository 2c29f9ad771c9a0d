// One pass through every Miadi tool, for comparing transports and backends.
import assert from "node:assert/strict";

const varying = new Set(["timestamp", "lastModified", "startTime", "lastActivity"]);

/** Checks each answer, and returns them all without the times and ids that differ from run to run. */
export async function useEveryTool(miadi) {
  const transcript = [];
  const call = async (name, args) => {
    const result = await miadi.call(`miadi-${name}`, args);
    transcript.push({ tool: `miadi-${name}`, result });
    return result;
  };

  const key = "tour:é日本🙂";
  const value = { list: [1, null], text: "two" };
  await call("store-memory", { key, value, type: "hash", ttl: 600 });
  await call("update-memory-ttl", { key, ttl: -1 });
  assert.equal((await call("get-memory-meta", { key })).ttl, -1);
  for (const tool of ["get-memory", "view-key-content"]) assert.deepEqual((await call(tool, { key })).value, value);
  assert.deepEqual((await call("get-memory", { list: "true", pattern: "tour:*" })).keys, [key]);
  assert.deepEqual((await call("scan-keys", { regex: "^tour:.+🙂$" })).keys, [key]);
  assert.deepEqual((await call("search-cluster", { term: "TOUR" })).keys, [key]);
  assert.deepEqual((await call("gather-memory-values", { pattern: "tour:*" })).items, [{ key, value }]);
  assert.deepEqual((await call("collect-memory", { keys: [key, "tour:missing"] })).items, [{ key, value }]);

  const { personas } = await call("get-agent-info");
  const choice = { persona: personas[0].id, mode: personas[0].defaultMode };
  const { capabilities } = await call("resolve-capabilities", choice);
  const { sessionId, availableCapabilities } = await call("start-session", choice);
  assert.deepEqual(availableCapabilities, capabilities);
  const { session } = await call("get-current-session", { sessionId });
  const { suggestedAction } = await call("detect-cues", { text: "I'm going for a walk", currentSession: session });
  assert.equal((await call("switch-mode", { sessionId, newMode: suggestedAction.targetId })).session.currentMode, "walking");
  await call("switch-persona", { sessionId, newPersona: personas[1].id });
  assert.deepEqual((await call("list-sessions")).sessions.map((one) => one.activePersona), [personas[1].id]);
  assert.equal((await call("end-session", { sessionId })).success, true);

  const prompt = "Say this back, é日本🙂";
  for (const [tool, more] of [["ai-request"], ["openai-request"], ["openai-request", { stream: true }]]) {
    assert.equal((await call(tool, { prompt, ...more })).choices[0].text, prompt);
  }

  await call("register-agent", { agentId: "tour", eventTypes: ["push"] });
  assert.deepEqual((await call("get-agent-events", { agentId: "tour" })).events, []);
  const { availableTopics } = await call("get-workflow-howto");
  assert.ok((await call("get-workflow-howto", { topic: availableTopics[0] })).guide.steps.length > 0);

  await call("update-forge-state", { state: true });
  assert.equal((await call("get-forge-state")).isOpen, true);
  assert.ok(Object.keys((await call("get-glyph-map")).glyphs).length > 0);

  assert.deepEqual(new Set(transcript.map(({ tool }) => tool)), new Set(miadi.tools.map(({ name }) => name)));
  const text = JSON.stringify(transcript).replaceAll(sessionId, "the session").replace(/answer_[0-9a-f]+/g, "the answer");
  return JSON.parse(text, (name, part) => (varying.has(name) ? typeof part : part));
}
