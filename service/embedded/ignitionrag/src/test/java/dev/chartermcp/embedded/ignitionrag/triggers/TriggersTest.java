package dev.chartermcp.embedded.ignitionrag.triggers;

import static dev.chartermcp.embedded.ignitionrag.workflows.Flow.assertJson;
import static dev.chartermcp.embedded.ignitionrag.workflows.Flow.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.Reply;
import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.executions.WorkflowTool;
import dev.chartermcp.embedded.ignitionrag.executions.WorkflowTools;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.ignitionrag.workflows.Flow;
import dev.chartermcp.embedded.ignitionrag.workflows.Site;
import dev.chartermcp.embedded.ignitionrag.workflows.WorkflowStore;
import dev.chartermcp.nodes.types.TriggerScheduleConfig;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class TriggersTest {
    private static final String SECRET = "first-secret-0123456789";
    private static final String OTHER_SECRET = "other-secret-0123456789";
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final TenantClient client = TestBackend.shared().newTenant();
    private final Flow hooks = Flow.of(client)
            .node("first", "trigger.webhook", "{'secret':'" + SECRET + "','defaultInput':{'via':'first'}}")
            .node("other", "trigger.webhook", "{'secret':'" + OTHER_SECRET + "','defaultInput':{'via':'other'}}")
            .node("end", "output.response", "{}")
            .join("first end", "other end");

    @Test
    void triggerManualFillsWhatTheInputLeavesOut() {
        Flow flow = Flow.of(client)
                .node("t", "trigger.manual", "{'defaultInput':{'a':1,'b':2}}")
                .node("end", "output.response", "{}");
        assertJson(flow.join("t end").result("{'a':9}"), "{'a':9,'b':2}");
    }

    @Test
    void triggerWebhookStartsARunFromItsOwnNodeAlone() throws Exception {
        JsonNode started =
                call(hooks.id(), "other", OTHER_SECRET, "{\"order\":7}").ok();

        JsonNode execution = hooks.await(started.path("executionId").asString());
        assertJson(execution.path("output"), "{'result':{'order':7,'via':'other'}}");
        assertThat(execution.path("triggeredBy").asString()).isEqualTo("webhook");
        assertThat(execution.at("/nodeStates/first/status").asString()).isEqualTo("skipped");
    }

    @Test
    void aWrongSecretAndAMissingHookGetTheSameAnswer() throws Exception {
        assertThat(List.of(
                        call(hooks.id(), "first", OTHER_SECRET, "{}"),
                        call(hooks.id(), "first", client.backend().secret(), "{}"),
                        call(hooks.id(), "end", SECRET, "{}"),
                        call("wf_none", "first", SECRET, "{}")))
                .allSatisfy(reply -> reply.refused(401, "INVALID_HOOK_SECRET"));
        assertJson(client.get("/traces").ok(), "[]");
    }

    @Test
    void aHookRefusesABadBodyOrAnInactiveWorkflow() throws Exception {
        call(hooks.id(), "first", SECRET, "").ok();
        call(hooks.id(), "first", SECRET, "{\"cut").refused(400, "VALIDATION_ERROR");
        call(hooks.id(), "first", SECRET, "[1]").refused(400, "VALIDATION_ERROR");
        call(hooks.id(), "first", SECRET, " ".repeat((1 << 20) + 1)).refused(413, "CONTENT_TOO_LARGE");
        client.patch("/workflows/" + hooks.id(), Map.of("isActive", false)).ok();
        call(hooks.id(), "first", SECRET, "{}").refused(409, "WORKFLOW_INACTIVE");
        client.patch("/workflows/" + hooks.id(), Map.of("isActive", true)).ok();
        call(hooks.id(), "first", SECRET, "{}").ok();
    }

    @Test
    void aTriggerActsWithNoWiderScopeThanItsLastEditor() {
        Tenant user = client.tenant();
        String id = Flow.of(client.backend().as(new Tenant(user.organizationId(), user.userId(), false)))
                .id();
        WorkflowStore store = client.backend().bean(WorkflowStore.class);
        assertThat(store.findForTrigger(id).orElseThrow().owner().userScoped()).isFalse();

        client.patch("/workflows/" + id, Map.of("name", "Edited")).ok();
        assertThat(store.findForTrigger(id).orElseThrow().owner()).isEqualTo(user);
    }

    @Test
    void triggerScheduleFiresAgainAndAgainWhileItsWorkflowIsActive() throws Exception {
        try (Site site = new Site()) {
            String id = Flow.of(client)
                    .node("clock", "trigger.schedule", "{'cron':'* * * * * *','defaultInput':{'tick':true}}")
                    .node("send", "output.webhook", "{'url':'" + site.url("/") + "'}")
                    .join("clock send")
                    .id();
            assertThat(List.of(site.nextRequest(), site.nextRequest()))
                    .allSatisfy(request ->
                            assertThat(request.path("body").asString()).isEqualTo("{\"tick\":true}"));

            client.patch("/workflows/" + id, Map.of("isActive", false)).ok();
            assertThat(client.backend().bean(WorkflowStore.class).scheduledVersions())
                    .doesNotContainKey(id);
        }
    }

    @Test
    void aScheduleOfFiveFieldsKeepsItsOwnTimeZone() {
        Schedule schedule =
                Schedule.of(new TriggerScheduleConfig().cron(" 30  8 * * MON ").timezone("Europe/Paris"));
        Instant due = Instant.parse("2026-07-06T06:30:00Z");
        assertThat(schedule.dueBetween(due.minusMillis(400), due)).isTrue();
        assertThat(schedule.dueBetween(due, due.plus(Duration.ofDays(6)))).isFalse();
    }

    @Test
    void triggerToolDescribesItsWorkflowAndChecksArguments() {
        String id = Flow.of(client)
                .node(
                        "t",
                        "trigger.tool",
                        "{'name':'echo','description':'Echoes.','parameters':{'type':'object','required':['n'],'properties':{'n':{'type':'integer'}}}}")
                .node("end", "output.response", "{}")
                .join("t end")
                .id();
        WorkflowTools tools = client.backend().bean(WorkflowTools.class);

        assertThat(tools.describe(client.tenant(), id)).map(WorkflowTool::name).hasValue("echo");
        assertThat(tools.describe(client.tenant(), hooks.id())).isEmpty();
        assertThat(tools.describe(client.strangers().get(0).tenant(), id)).isEmpty();
        assertJson(
                tools.call(client.tenant(), id, json("{'n':'4'}").asObject(), Assertions::fail), "{'result':{'n':4}}");
        assertThatThrownBy(() -> tools.call(client.tenant(), id, Json.object(), Assertions::fail))
                .hasMessage("n is required: an integer.");
    }

    @ParameterizedTest
    @CsvSource({"0 0 30 2 *, true", "0 0 31 4 *, true", "0 0 29 2 *, false", "0 0 29 2 MON, false"})
    void aScheduleThatNamesNoDateIsFound(String cron, boolean never) {
        JsonNode validation = Flow.of(client)
                .node("clock", "trigger.schedule", "{'cron':'" + cron + "'}")
                .node("end", "output.response", "{}")
                .join("clock end")
                .validation();

        assertThat(validation.findValuesAsString("type"))
                .isEqualTo(never ? List.of("SCHEDULE_NEVER_FIRES") : List.of());
    }

    /** In Paris, 2026 has no 02:30 on 29 March, and two on 25 October. */
    @ParameterizedTest
    @CsvSource({
        "30 2 * * *, 2026-03-28, 1",
        "30 2 * * *, 2026-10-24, 1",
        "@daily, 2026-10-24, 1",
        "30 * * * *, 2026-10-24, 24",
        "30 * * * *, 2026-03-28, 24"
    })
    void aChangeOfTheClocksNeitherSkipsNorRepeatsATime(String cron, String eve, int times) {
        Schedule schedule = Schedule.of(new TriggerScheduleConfig().cron(cron).timezone("Europe/Paris"));
        Instant noon = Instant.parse(eve + "T12:00:00Z");

        assertThat(IntStream.range(0, 24 * 60)
                        .mapToObj(minute -> noon.plus(Duration.ofMinutes(minute)))
                        .filter(from -> schedule.dueBetween(from, from.plusSeconds(60))))
                .hasSize(times);
    }

    @Test
    void aVariableSeesItsTriggersDefaultInputAndAScheduleWithoutOneIsFound() {
        Function<String, Flow> scheduled = defaults -> Flow.of(client)
                .node("clock", "trigger.schedule", "{'cron':'@yearly','defaultInput':" + defaults + "}")
                .node("say", "transform.template", "{'template':'{{vars.team}}'}")
                .node("end", "output.response", "{}")
                .join("clock say end")
                .with("variables", "[{'name':'team','type':'string','required':true}]");

        assertJson(scheduled.apply("{'team':'ops'}").result("{}"), "'ops'");
        assertThat(scheduled.apply("{'team':'ops'}").validation().path("warnings"))
                .isEmpty();
        assertThat(scheduled.apply("{}").validation().at("/warnings/0").toString())
                .contains("SCHEDULE_NEVER_FIRES", "input.team is required");
    }

    private Reply call(String workflowId, String nodeId, String secret, String body) throws Exception {
        HttpResponse<String> response = HTTP.send(
                HttpRequest.newBuilder(client.backend().url().resolve("/hooks/" + workflowId + "/" + nodeId))
                        .header("Authorization", "Bearer " + secret)
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        return new Reply(response.statusCode(), response.body(), response.headers());
    }
}
