package dev.chartermcp.app.states;

import dev.chartermcp.common.Variables;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.ignitionrag.keys.ApiKeys;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenants;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The states of IgnitionRAG's pact. Each begins with a new organisation, so none sees another's data. */
final class IgnitionRagStates implements ProviderStates {

    private static final String QUESTION = "What is the notice period?";

    private final ApiKeys keys;
    private final JdbcClient jdbc;
    private final StandIns standIns;
    private final String url;

    IgnitionRagStates(ApiKeys keys, JdbcClient jdbc, StandIns standIns, Variables variables) {
        this.keys = keys;
        this.jdbc = jdbc;
        this.standIns = standIns;
        this.url = variables.text("BACKEND_URL").orElseThrow();
    }

    @Override
    public Map<String, State> byName() {
        return Map.ofEntries(
                state("an organisation", this::organisation),
                state("a collection", this::collection),
                state("the collection col_upload", this::fixedCollection),
                state("a finished evaluation", scene -> evaluation(scene, true)),
                state("a running evaluation", scene -> evaluation(scene, false)),
                state("an agent", IgnitionRagStates::agent),
                state("a finished chat", scene -> chat(scene, true)),
                state("a running chat", scene -> chat(scene, false)),
                state("a widget", IgnitionRagStates::widget),
                state("a workflow", IgnitionRagStates::workflow),
                state("a finished run", IgnitionRagStates::finishedRun),
                state("a running run", this::runningRun),
                state("no more runs are allowed", this::runsUpToTheLimit));
    }

    private static Map.Entry<String, State> state(String name, State contents) {
        return Map.entry(name, scene -> {
            scene.give("organizationId", Ids.next("org"));
            scene.give("userId", Ids.next("user"));
            scene.give("otherOrganizationId", Ids.next("org"));
            scene.give("otherUserId", Ids.next("user"));
            scene.header(Tenants.ORGANIZATION_HEADER, scene.value("organizationId"));
            scene.header(Tenants.USER_HEADER, scene.value("userId"));
            scene.header(Tenants.SCOPE_HEADER, "organization");
            contents.setUp(scene);
        });
    }

    private void organisation(Scene scene) {
        scene.give(
                "organizationKey",
                keys.create(new Tenant(scene.value("organizationId"), scene.value("userId"), false)));
        scene.give(
                "otherUserKey",
                keys.create(new Tenant(scene.value("organizationId"), scene.value("otherUserId"), true)));
        scene.give("connectorId", SampleResources.CONNECTOR_ID);
        scene.give("sql", SampleResources.QUERY);
    }

    private void collection(Scene scene) {
        scene.give(
                "collectionId",
                scene.call("createCollection", "{\"name\": \"Contracts\"}").text("id"));
        scene.give(
                "documentId",
                scene.call("ingestDocument", """
                {"collectionId": "%s", "filename": "lease.md", "content": "The notice period is three months."}""".formatted(scene.value("collectionId")))
                        .text("documentId"));
        scene.give("pageUrl", url + StandIns.PAGE_PATH);
    }

    /** A verifier cannot put an id into a multipart body, so this one is fixed. */
    private void fixedCollection(Scene scene) {
        String made = scene.call("createCollection", "{\"name\": \"Uploads\"}").text("id");
        jdbc.sql("DELETE FROM collections WHERE id = 'col_upload'").update();
        jdbc.sql("UPDATE collections SET id = 'col_upload' WHERE id = ?")
                .param(made)
                .update();
    }

    private void evaluation(Scene scene, boolean finished) {
        collection(scene);
        if (!finished) {
            standIns.holdModel(scene);
        }
        scene.give(
                "evaluationId",
                scene.call("createEvaluation", """
                {"goldenSet": [{"query": "%s", "expectedKeywords": ["notice"]}]}""".formatted(QUESTION)).text("id"));
        if (finished) {
            scene.awaitStatus("getEvaluation", "completed");
        }
    }

    private static void agent(Scene scene) {
        scene.give("skillId", scene.call("createSkill", """
                {"name": "Cite clauses", "instructions": "Quote the clause."}""").text("id"));
        scene.give("agentId", scene.call("createAgent", "{\"name\": \"Legal\"}").text("id"));
        versions(scene, "Skill");
        versions(scene, "Agent");
    }

    private void chat(Scene scene, boolean finished) {
        agent(scene);
        if (!finished) {
            standIns.holdModel(scene);
        }
        String request = "{\"query\": \"%s\", \"sessionId\": \"session-1\"}".formatted(QUESTION);
        scene.give("chatId", scene.call("startChat", request).text("chatId"));
        if (finished) {
            scene.awaitStatus("getChat", "completed");
        }
    }

    private static void widget(Scene scene) {
        agent(scene);
        scene.give(
                "widgetId",
                scene.call("createWidget", """
                {"name": "Help desk", "agentId": "%s"}""".formatted(scene.value("agentId")))
                        .text("id"));
    }

    private static void workflow(Scene scene) {
        createWorkflow(scene, """
                "nodes": [{"id": "ask", "type": "trigger.manual"}, {"id": "answer", "type": "output.response"}],
                "edges": [{"id": "e1", "source": "ask", "sourceHandle": "input", "target": "answer", "targetHandle": "value"}]""");
        versions(scene, "Workflow");
    }

    private static void finishedRun(Scene scene) {
        workflow(scene);
        scene.give("executionId", execute(scene).text("executionId"));
        scene.awaitStatus("getExecution", "completed");
        scene.give("traceId", scene.call("listTraces", null).body().at("/0/id").stringValue());
    }

    private void runningRun(Scene scene) {
        createWorkflow(scene, """
                "nodes": [{"id": "ask", "type": "trigger.manual"}, {"id": "model", "type": "llm.chat"},
                          {"id": "answer", "type": "output.response"}],
                "edges": [{"id": "e1", "source": "ask", "sourceHandle": "input", "target": "model", "targetHandle": "query"},
                          {"id": "e2", "source": "model", "sourceHandle": "answer", "target": "answer", "targetHandle": "value"}]""");
        standIns.holdModel(scene);
        keepRunning(scene, execute(scene));
    }

    private void runsUpToTheLimit(Scene scene) {
        runningRun(scene);
        for (Scene.Reply run = execute(scene); run.status() == 202; run = execute(scene)) {
            keepRunning(scene, run);
        }
    }

    private static void keepRunning(Scene scene, Scene.Reply run) {
        scene.give("executionId", run.text("executionId"));
        scene.onTeardown(() -> {
            scene.give("executionId", run.text("executionId"));
            scene.call("cancelExecution", null);
        });
    }

    private static Scene.Reply execute(Scene scene) {
        return scene.attempt("executeWorkflow", "{\"input\": {\"query\": \"%s\"}}".formatted(QUESTION));
    }

    private static void createWorkflow(Scene scene, String graph) {
        String placed = graph.replace(
                "\"type\"",
                "\"position\": {\"x\": 0, \"y\": 0}, \"data\": {\"label\": \"Step\", \"config\": {}}, \"type\"");
        scene.give(
                "workflowId",
                scene.call("createWorkflow", "{\"name\": \"Echo\", \"graph\": {%s}}".formatted(placed))
                        .text("id"));
    }

    private static void versions(Scene scene, String kind) {
        scene.give("stale" + kind + "Version", scene.call("get" + kind, null).version());
        scene.give(
                "current" + kind + "Version",
                scene.call("update" + kind, "{\"description\": \"Changed once\"}")
                        .version());
    }
}
