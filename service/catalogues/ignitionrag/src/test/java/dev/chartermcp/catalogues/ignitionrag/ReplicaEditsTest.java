package dev.chartermcp.catalogues.ignitionrag;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestRedis;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import tools.jackson.databind.JsonNode;

/** Two replicas on one Redis, in front of one backend. */
@EnabledIfSystemProperty(named = TestRedis.PROPERTY, matches = "true")
class ReplicaEditsTest {
    private static final String EMPTY = "{\"id\":\"wf\",\"name\":\"W\",\"graph\":{\"nodes\":[],\"edges\":[]}}";
    private static final String ADD_TRIGGER = "{\"workflowId\":\"wf\",\"nodeType\":\"trigger.manual\"}";
    private static final String SKILL = "{\"id\":\"s\",\"name\":\"S\",\"description\":\"D\",\"instructions\":\"I\"}";

    private static TestRedis redis;
    private static List<TestServer> replicas;
    private static FakeBackend backend;

    @BeforeAll
    static void start() throws IOException {
        redis = new TestRedis();
        var first = new TestServer("REDIS_URL=" + redis.url());
        backend = first.backend;
        replicas = List.of(first, new TestServer("REDIS_URL=" + redis.url(), "BACKEND_URL=" + backend.url()));
    }

    @AfterAll
    static void stop() throws IOException {
        for (TestServer replica : replicas) {
            replica.close();
        }
        redis.close();
    }

    @BeforeEach
    void awaitRedis() {
        store(EMPTY, null);
        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> inParallel(2, i -> call(i, "add_node", ADD_TRIGGER)));
        backend.reset();
    }

    @Test
    void parallelEditsOfAWorkflowAreAllStored() {
        StoredResource workflow = store(EMPTY, null);

        inParallel(40, i -> call(i, "add_node", ADD_TRIGGER));

        assertThat(workflow.fields().at("/graph/nodes")).hasSize(40);
    }

    @Test
    void parallelEditsOfAnAgentAreAllStored() {
        var agent = new StoredResource(FakeBackend.AGENT, null);
        backend.answers(
                (request, response) -> (request.target().contains("/skills/") ? FakeBackend.reply(200, SKILL) : agent)
                        .answer(request, response));

        inParallel(
                32,
                i -> i < 16
                        ? call(i, "bind_skill_to_agent", "{\"agentId\":\"a\",\"skillId\":\"s" + i + "\"}")
                        : call(
                                i,
                                "attach_mcp_server_to_agent",
                                "{\"agentId\":\"a\",\"name\":\"m" + i + "\",\"url\":\"https://mcp.example\"}"));

        assertThat(agent.fields().path("skillIds")).hasSize(16);
        assertThat(agent.fields().path("mcpServers")).hasSize(16);
    }

    @Test
    void anEditOfASkillDoesNotPutBackAListThatAnotherReplicaChanged() {
        var skill = new StoredResource(SKILL.replace("}", ",\"builtinTools\":[]}"), null);
        Sinks.Empty<Void> release = holdFirstRead(skill);
        CompletableFuture<Answer> renaming = begin(0, "update_skill", "{\"skillId\":\"s\",\"description\":\"New\"}");

        CompletableFuture<Answer> other = call(
                        1, "update_skill", "{\"skillId\":\"s\",\"builtinTools\":[\"web_search\"]}")
                .toFuture();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> other.isDone()
                        || redis.run("LLEN " + redis.run("KEYS charter:turn:*")).equals("2"));
        release.tryEmitEmpty();

        renaming.join().result();
        other.join().result();
        assertThat(skill.fields().path("builtinTools")).hasSize(1);
    }

    @Test
    void anEditThatLostItsTurnReadsAgainBeforeItWrites() throws IOException {
        var workflow = new StoredResource(EMPTY, null);
        Sinks.Empty<Void> release = holdFirstRead(workflow);
        CompletableFuture<Answer> overtaken = begin(0, "add_node", ADD_TRIGGER);

        redis.run("FLUSHDB");
        call(1, "add_node", ADD_TRIGGER).block().result();
        release.tryEmitEmpty();

        overtaken.join().result();
        assertThat(workflow.fields().at("/graph/nodes")).hasSize(2);
    }

    @Test
    void withRedisDownOnlyAnEditThatTheBackendGuardsIsMade() throws IOException {
        redis.close();
        try {
            store(EMPTY, null);
            JsonNode refusal = call(0, "add_node", ADD_TRIGGER).block().toolError();
            assertThat(refusal.path("code").asString()).isEqualTo("STORE_UNAVAILABLE");
            assertThat(refusal.path("hint").asString()).contains("Nothing was changed");
            assertThat(backend.calls()).map(FakeBackend.Request::method).containsOnly("GET");

            StoredResource versioned = store(EMPTY, "\"%d\"");
            inParallel(6, i -> call(i, "add_node", ADD_TRIGGER));
            assertThat(versioned.fields().at("/graph/nodes")).hasSize(6);
        } finally {
            redis.start();
        }
    }

    /** The first read sees what is stored when it arrives, and is answered only once the result is completed. */
    private static Sinks.Empty<Void> holdFirstRead(StoredResource resource) {
        Sinks.Empty<Void> release = Sinks.empty();
        var first = new AtomicBoolean(true);
        FakeBackend.Script before = FakeBackend.reply(200, resource.fields().toString());
        backend.answers((request, response) -> first.getAndSet(false)
                ? release.asMono().then(Mono.defer(() -> before.answer(request, response)))
                : resource.answer(request, response));
        return release;
    }

    private static CompletableFuture<Answer> begin(int replica, String tool, String arguments) {
        CompletableFuture<Answer> answer = call(replica, tool, arguments).toFuture();
        await().atMost(Duration.ofMinutes(1)).until(() -> !backend.calls().isEmpty());
        return answer;
    }

    private static StoredResource store(String json, String tagFormat) {
        var resource = new StoredResource(json, tagFormat);
        backend.answers(resource);
        return resource;
    }

    private static void inParallel(int count, IntFunction<Mono<Answer>> call) {
        Flux.range(0, count).flatMap(call::apply).collectList().block().forEach(Answer::result);
    }

    private static Mono<Answer> call(int replica, String tool, String arguments) {
        return replicas.get(replica % 2).client().as("ign_acme").callLater(tool, arguments);
    }
}
