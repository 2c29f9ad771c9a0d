package dev.chartermcp.embedded.ignitionrag.executions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.chat.ChatEvents;
import dev.chartermcp.embedded.ignitionrag.workflows.Flow;
import dev.chartermcp.embedded.llm.ScriptedLlm;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

class StoredRunsTest {
    @Test
    void aValueThatPassesThroughARunIsStoredOnce() {
        try (TestBackend backend = TestBackend.start(Map.of())) {
            Flow flow = Flow.manual(backend.newTenant())
                    .node("text", "transform.template", "{'template':'{{a/~}}'}")
                    .node("part", "output.response", "{'key':'part'}")
                    .join("start end", "start text part");
            String text = "x".repeat(1_000_000);

            String id = flow.start("{'a/~':'" + text + "'}");

            JsonNode run = flow.await(id);
            assertThat(run.path("input").path("a/~").asString()).isEqualTo(text);
            assertThat(run.at("/output/part").asString()).isEqualTo(text);
            assertThat(run.at("/output/result")).isEqualTo(run.path("input"));
            List<JsonNode> events = flow.events(id);
            assertThat(events.get(events.size() - 1).path("output")).isEqualTo(run.path("output"));
            assertThat(backend.bean(JdbcClient.class)
                            .sql("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
                            .query(Long.class)
                            .single())
                    .isBetween(1_000_000L, 1_900_000L);
        }
    }

    @Test
    void workThatEndsWhileNothingCanBeStoredFailsAndIsStoredOnceThereIsRoom() throws Exception {
        try (ScriptedLlm model = ScriptedLlm.start();
                TestBackend backend = TestBackend.start(model.settings())) {
            TenantClient client = backend.newTenant();
            CountDownLatch full = new CountDownLatch(1);
            model.otherwise(request -> ScriptedLlm.Reply.text("Done.").after(full));
            Flow flow = Flow.through(client, "llm.chat", "{}");
            String id = flow.start("{'query':'q'}");
            String chat = "/chats/"
                    + client.post(
                                    "/agents/" + ChatEvents.newAgent(client, Map.of()) + "/chats",
                                    Map.of("query", "q", "sessionId", "s"))
                            .ok()
                            .path("chatId")
                            .asString();
            await().until(() -> model.requests().size() == 2);
            JdbcClient jdbc = backend.bean(JdbcClient.class);
            List<String> tables = List.of("executions", "traces", "chats");
            tables.forEach(table -> jdbc.sql(
                            "CREATE TRIGGER full_%1$s BEFORE UPDATE ON %1$s BEGIN SELECT RAISE(ABORT, 'full'); END"
                                    .formatted(table))
                    .update());

            full.countDown();

            assertThat(flow.await(id).path("errorCode").asString()).isEqualTo("STORAGE_FAILED");
            assertThat(flow.events(id).toString()).contains("could not be stored");
            await().until(() -> client.get(chat).ok().path("status").asString().equals("failed"));

            tables.forEach(table -> jdbc.sql("DROP TRIGGER full_" + table).update());
            await().until(() -> client.get("/traces?status=running").ok().isEmpty()
                    && client.get("/workflows")
                            .ok()
                            .at("/0/lastExecutionStatus")
                            .asString()
                            .equals("failed"));
            backend.restart();
            assertThat(flow.execution(id).path("errorCode").asString()).isEqualTo("STORAGE_FAILED");
            assertThat(flow.events(id).toString()).containsOnlyOnce("could not be stored");
        }
    }

    @Test
    void halfASurrogatePairIsKeptInARunAndRefusedWhereItCannotBe() {
        TenantClient client = TestBackend.shared().newTenant();
        Flow flow = Flow.through(client, "transform.code", "{'code':'return value.half + `🙂`.slice(0, 1) + `!`'}");

        String id = flow.start("{'half':'\\ude42'}");

        JsonNode run = flow.await(id);
        assertThat(run.at("/input/half").asString()).isEqualTo("\ude42");
        assertThat(run.at("/output/result").asString()).isEqualTo("\ude42\ud83d!");
        assertThat(flow.events(id).get(5).path("output").asString()).isEqualTo("\ude42\ud83d!");
        assertThat(client.post("/workflows", "{\"name\":\"a\\ud83d\"}").refused(400, "VALIDATION_ERROR"))
                .contains("name", "surrogate");
        Flow.of(client)
                .node("start", "trigger.manual", "{}")
                .node("keep", "output.store", "{'collectionId':'" + client.newCollection() + "'}")
                .join("start keep")
                .failure("{'half':'\\ude42'}", "VALIDATION_ERROR");
    }
}
