package dev.chartermcp.app.states;

import dev.chartermcp.api.miadi.model.AgentEvent;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.miadi.workflow.Inboxes;
import java.util.List;
import java.util.Map;

/** The states of Miadi's pact. All share one backend, so each makes up its own keys and users. */
final class MiadiStates implements ProviderStates {
    static final String READER = "pact-reader";

    private final Inboxes inboxes;

    MiadiStates(Inboxes inboxes) {
        this.inboxes = inboxes;
    }

    @Override
    public Map<String, State> byName() {
        return Map.of(
                "a stored key", MiadiStates::storedKey,
                "a persona and a mode", MiadiStates::personaAndMode,
                "a session", MiadiStates::session,
                "a model", alwaysThere -> {},
                "an agent with an event", this::agentWithAnEvent,
                "a reader", scene -> scene.give("readerId", READER));
    }

    private static void storedKey(Scene scene) {
        scene.give("key", Ids.next("notes"));
        scene.call(
                "storeMemory",
                Json.object()
                        .put("key", scene.value("key"))
                        .put("value", "planning the release")
                        .put("ttl", 3600)
                        .toString());
    }

    private static void personaAndMode(Scene scene) {
        scene.give("userId", Ids.next("user"));
        scene.give("persona", "mia-recursive-architect");
        scene.give("mode", "walking");
        scene.give("cue", "I am going for a walk");
    }

    private static void session(Scene scene) {
        personaAndMode(scene);
        var request = Json.object();
        List.of("persona", "mode", "userId").forEach(name -> request.put(name, scene.value(name)));
        scene.give(
                "sessionId",
                scene.call("startSession", request.toString())
                        .body()
                        .at("/session/id")
                        .stringValue());
    }

    private void agentWithAnEvent(Scene scene) {
        scene.give("agentId", Ids.next("agent"));
        var request = Json.object().put("agentId", scene.value("agentId"));
        request.putArray("eventTypes").add("push");
        scene.call("registerAgent", request.toString());
        String id = Ids.next("event");
        inboxes.deliver(
                id, List.of("push"), new AgentEvent().eventId(id).type("push").payload(Json.object()));
    }
}
